/* Growable arrays. A zeroed one is empty; growing makes pointers into it stale. The macros evaluate
 * `vec` and their counts more than once. */
#pragma once

#include "common/base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define SB_VEC(type)                                                                               \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

typedef SB_VEC(uint8_t) sb_bytes;
typedef SB_VEC(uint32_t) sb_ids;

__attribute__((returns_nonnull)) void *sb_vec_regrow(void *items, size_t *capacity, size_t wanted,
                                                     size_t size);

/* Makes room for `wanted` items in all. Afterwards `items` is never NULL. */
#define sb_vec_reserve(vec, wanted)                                                                \
    ((vec)->items && (size_t)(wanted) <= (vec)->capacity                                           \
         ? (void)0                                                                                 \
         : (void)((vec)->items = sb_vec_regrow((vec)->items, &(vec)->capacity, wanted,             \
                                               sizeof *(vec)->items)))

/* Appends `extra` uninitialised items and gives the first. */
#define sb_vec_extend(vec, extra)                                                                  \
    (sb_vec_reserve(vec, (vec)->count + (extra)), (vec)->count += (extra),                         \
     (vec)->items + (vec)->count - (extra))

/* The value is computed first, so it may read the vector. */
#define sb_vec_push(vec, ...)                                                                      \
    do {                                                                                           \
        __typeof__(*(vec)->items) sb_pushed = __VA_ARGS__;                                         \
        *sb_vec_extend(vec, 1) = sb_pushed;                                                        \
    } while (0)

/* `from` must not point into the vector. */
#define sb_vec_append(vec, from, extra)                                                            \
    do {                                                                                           \
        size_t sb_extra = (extra);                                                                 \
        if (sb_extra)                                                                              \
            memcpy(sb_vec_extend(vec, sb_extra), from, sb_extra * sizeof *(vec)->items);           \
    } while (0)

/* Sets the count; added items are zeroed. */
#define sb_vec_resize(vec, wanted)                                                                 \
    do {                                                                                           \
        size_t sb_wanted = (wanted);                                                               \
        sb_vec_reserve(vec, sb_wanted);                                                            \
        if (sb_wanted > (vec)->count)                                                              \
            memset((vec)->items + (vec)->count, 0,                                                 \
                   (sb_wanted - (vec)->count) * sizeof *(vec)->items);                             \
        (vec)->count = sb_wanted;                                                                  \
    } while (0)

#define sb_vec_pop(vec) ((vec)->items[--(vec)->count])
#define sb_vec_last(vec) ((vec)->items[(vec)->count - 1])
#define sb_vec_free(vec)                                                                           \
    (free((vec)->items), (vec)->items = NULL, (void)((vec)->count = (vec)->capacity = 0))
