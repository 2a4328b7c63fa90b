/* A store of words that grow at the end, such as access strings. Words share their beginnings in
 * pieces, so one costs a few bytes however long it is, and is written out in a few copies. */
#pragma once

#include "common/model/word.h"

enum {
    SB_EMPTY_PREFIX = 0
};

typedef struct {
    SB_VEC(struct sb_prefix {
        uint32_t length;
        uint32_t base; /* the word before the last piece */
        size_t piece;  /* where the last piece starts in `pieces` */
    })
    words;
    sb_symbols pieces;
} sb_prefixes;

/* Holds the empty word alone. */
sb_prefixes sb_prefixes_new(void);
void sb_prefixes_free(sb_prefixes *prefixes);

/* Adds the word `id` followed by `tail`, and gives its id. Ids count up from 0. */
uint32_t sb_prefixes_extend(sb_prefixes *prefixes, uint32_t id, sb_word tail);

/* Appends the word to `to`. */
void sb_prefixes_write(const sb_prefixes *prefixes, uint32_t id, sb_symbols *to);

static inline size_t sb_prefixes_length(const sb_prefixes *prefixes, uint32_t id) {
    return prefixes->words.items[id].length;
}
