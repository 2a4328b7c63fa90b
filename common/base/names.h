/* A set of byte strings, numbered from 0 in the order in which they were added: symbol names, or
 * any keys that need dense ids. A zeroed one is empty. */
#pragma once

#include "common/base/map.h"
#include "common/base/vec.h"

typedef struct {
    uint32_t count;
    size_t longest;      /* in bytes */
    sb_bytes bytes;      /* each string, then a NUL */
    SB_VEC(size_t) ends; /* just past each NUL */
    sb_map by_hash;
} sb_names;

/* The string's id, which is the old count if it is new. */
uint32_t sb_names_add(sb_names *names, const char *name);
uint32_t sb_names_add_bytes(sb_names *names, const void *bytes, size_t size);
void sb_names_add_all(sb_names *names, const sb_names *more);

/* SB_NONE where the string is absent. */
uint32_t sb_names_find(const sb_names *names, const char *name);
uint32_t sb_names_find_bytes(const sb_names *names, const void *bytes, size_t size);
/* Lends the first of `names` that `others` lacks, or gives NULL. */
const char *sb_names_first_missing(const sb_names *names, const sb_names *others);

/* Lends the string, NUL-terminated and unaligned, until the next one is added. */
const char *sb_names_at(const sb_names *names, uint32_t id);
size_t sb_names_size(const sb_names *names, uint32_t id);

sb_names sb_names_copy(const sb_names *names);
/* A copy in bytewise order. */
sb_names sb_names_sorted(const sb_names *names);
void sb_names_free(sb_names *names);
