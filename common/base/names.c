/* Numbered strings, stored end to end and found by their hash. */
#include "common/base/names.h"

#include "common/base/hash.h"

#include <assert.h>

static size_t start_of(const sb_names *names, uint32_t id) {
    return id ? names->ends.items[id - 1] : 0;
}

const char *sb_names_at(const sb_names *names, uint32_t id) {
    return (const char *)names->bytes.items + start_of(names, id);
}

size_t sb_names_size(const sb_names *names, uint32_t id) {
    return names->ends.items[id] - start_of(names, id) - 1;
}

/* Strings whose hashes collide take the keys that follow. Leaves `key` at the last one tried. */
static uint32_t search(const sb_names *names, const void *bytes, size_t size, uint64_t *key) {
    for (*key = XXH3_64bits(bytes, size);; ++*key) {
        uint32_t id = sb_map_get(&names->by_hash, *key);
        assert(id == SB_NONE || names->ends.items);
        if (id == SB_NONE || (sb_names_size(names, id) == size &&
                              (!size || !memcmp(sb_names_at(names, id), bytes, size))))
            return id;
    }
}

uint32_t sb_names_find_bytes(const sb_names *names, const void *bytes, size_t size) {
    uint64_t key;
    return search(names, bytes, size, &key);
}

uint32_t sb_names_add_bytes(sb_names *names, const void *bytes, size_t size) {
    uint64_t key;
    uint32_t id = search(names, bytes, size, &key);
    if (id != SB_NONE)
        return id;
    sb_vec_append(&names->bytes, bytes, size);
    sb_vec_push(&names->bytes, 0);
    sb_vec_push(&names->ends, names->bytes.count);
    names->longest = SB_MAX(names->longest, size);
    *sb_map_at(&names->by_hash, key) = names->count;
    return names->count++;
}

uint32_t sb_names_find(const sb_names *names, const char *name) {
    return sb_names_find_bytes(names, name, strlen(name));
}

uint32_t sb_names_add(sb_names *names, const char *name) {
    return sb_names_add_bytes(names, name, strlen(name));
}

void sb_names_add_all(sb_names *names, const sb_names *more) {
    for (uint32_t id = 0; id < more->count; id++)
        sb_names_add_bytes(names, sb_names_at(more, id), sb_names_size(more, id));
}

const char *sb_names_first_missing(const sb_names *names, const sb_names *others) {
    for (uint32_t id = 0; id < names->count; id++)
        if (sb_names_find(others, sb_names_at(names, id)) == SB_NONE)
            return sb_names_at(names, id);
    return NULL;
}

sb_names sb_names_copy(const sb_names *names) {
    sb_names copy = {0};
    sb_names_add_all(&copy, names);
    return copy;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

sb_names sb_names_sorted(const sb_names *names) {
    const char **order = sb_alloc(names->count, sizeof *order);
    for (uint32_t id = 0; id < names->count; id++)
        order[id] = sb_names_at(names, id);
    qsort(order, names->count, sizeof *order, by_bytes);
    sb_names sorted = {0};
    for (uint32_t i = 0; i < names->count; i++)
        sb_names_add(&sorted, order[i]);
    free(order);
    return sorted;
}

void sb_names_free(sb_names *names) {
    sb_vec_free(&names->bytes);
    sb_vec_free(&names->ends);
    sb_map_free(&names->by_hash);
    *names = (sb_names){0};
}
