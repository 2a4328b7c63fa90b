/* A hash table with open addressing and linear probing. Nothing is ever removed. */
#include "common/base/map.h"

#include "common/base/hash.h"
#include "common/base/memory.h"

#include <stdbool.h>

enum {
    FIRST_CAPACITY = 16 /* any power of two would do */
};

struct sb_map_slot {
    uint64_t key;
    uint32_t value;
    bool used;
};

static struct sb_map_slot *probe(const sb_map *map, uint64_t key) {
    size_t mask = map->capacity - 1;
    size_t at = XXH3_64bits(&key, sizeof key) & mask;
    while (map->slots[at].used && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static void grow(sb_map *map) {
    sb_map old = *map;
    map->capacity = SB_MAX(FIRST_CAPACITY, old.capacity * 2);
    map->slots = sb_alloc(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].used)
            *probe(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

uint32_t sb_map_get(const sb_map *map, uint64_t key) {
    const struct sb_map_slot *slot = map->count ? probe(map, key) : NULL;
    return slot && slot->used ? slot->value : SB_NONE;
}

uint32_t *sb_map_at(sb_map *map, uint64_t key) {
    if (map->count * 3 >= map->capacity * 2) /* past two thirds full, probes grow long */
        grow(map);
    struct sb_map_slot *slot = probe(map, key);
    if (!slot->used) {
        *slot = (struct sb_map_slot){key, SB_NONE, true};
        map->count++;
    }
    return &slot->value;
}

void sb_map_free(sb_map *map) {
    free(map->slots);
    *map = (sb_map){0};
}
