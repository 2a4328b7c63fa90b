/* Suffixes, each numbered once. Every tail of a numbered suffix is numbered too.
 *
 * The first few, at most 64, are the short suffixes: those that a learner may pick for itself. A
 * set of them fits in one machine word. They are the shortest words or, where an answer labels
 * every prefix, the prefixes of a few longer ones. */
#pragma once

#include "common/rules/rules.h"

enum {
    SB_EMPTY_SUFFIX = 0,
    SB_SHORT_SUFFIXES = 64,
    /* Under the prefix-label rule they come in runs of this many, each suffix of a run one
     * symbol longer than the one before. */
    SB_SUFFIX_RUN = 16,
    SB_CHUNK = 16, /* symbols that may be read past the end of any suffix */
};

typedef struct {
    size_t offset; /* in `symbols` */
    uint32_t length;
    uint32_t tail; /* the suffix less its first symbol */
} sb_suffix;

typedef struct {
    SB_VEC(sb_suffix) list;
    sb_symbols symbols;
    sb_map ids; /* by first symbol and tail */
    uint32_t short_count;
    /* By tail and first symbol, a short suffix; 0 where that word is not one. */
    uint8_t longer[SB_SHORT_SUFFIXES][SB_SHORT_SUFFIXES];
} sb_suffixes;

void sb_suffixes_init(sb_suffixes *suffixes, const sb_task *task);
void sb_suffixes_free(sb_suffixes *suffixes);

/* The word's number, new if need be. */
uint32_t sb_suffixes_number(sb_suffixes *suffixes, sb_word word);

/* Lends the word until the next one is numbered. */
static inline sb_word sb_suffix_word(const sb_suffixes *suffixes, uint32_t suffix) {
    const sb_suffix *entry = &suffixes->list.items[suffix];
    return (sb_word){suffixes->symbols.items + entry->offset, entry->length};
}

/* Of a suffix that is not empty. */
static inline sb_symbol sb_suffix_head(const sb_suffixes *suffixes, uint32_t suffix) {
    return suffixes->symbols.items[suffixes->list.items[suffix].offset];
}

static inline uint32_t sb_suffix_tail(const sb_suffixes *suffixes, uint32_t suffix) {
    return suffixes->list.items[suffix].tail;
}

/* Sets of short suffixes. */

static inline uint64_t sb_suffix_set_only(uint32_t suffix) {
    return UINT64_C(1) << suffix;
}

static inline uint32_t sb_suffix_set_count(uint64_t set) {
    return (uint32_t)__builtin_popcountll(set);
}

/* Of a set that is not empty. */
static inline uint32_t sb_suffix_set_first(uint64_t set) {
    return (uint32_t)__builtin_ctzll(set);
}
