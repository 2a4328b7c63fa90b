/* A hash table from 64-bit keys to ids. A zeroed one is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* No state, node or id. */
#define SB_NONE UINT32_MAX

typedef struct {
    struct sb_map_slot *slots;
    size_t count, capacity;
} sb_map;

/* SB_NONE where the key is absent. */
uint32_t sb_map_get(const sb_map *map, uint64_t key);

/* The place of the key's value, holding SB_NONE if the key is new; stale after the next call. */
uint32_t *sb_map_at(sb_map *map, uint64_t key);

void sb_map_free(sb_map *map);

static inline uint64_t sb_pair(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}
