/* Words, and batches of them.
 *
 * An automaton's word holds one symbol a cell. An OBDD's word is a whole assignment, packed
 * sixteen variables a cell (see assignment.h), so its `length` counts cells. An answer is a word
 * too: one bit for an OBDD or a DFA, a bit for every prefix (the empty one first) for a DFA under
 * the prefix-label rule, one output a symbol for a Mealy machine, and an output for every prefix
 * for a Moore machine. */
#pragma once

#include "common/base/vec.h"

typedef uint16_t sb_symbol;

/* A borrowed view. */
typedef struct {
    const sb_symbol *symbols;
    size_t length;
} sb_word;

/* An owned word. */
typedef SB_VEC(sb_symbol) sb_symbols;

static inline sb_word sb_word_of(const sb_symbols *owned) {
    return (sb_word){owned->items, owned->count};
}

static inline sb_word sb_word_prefix(sb_word word, size_t length) {
    return (sb_word){word.symbols, length};
}

/* The word less its first `skipped` symbols. */
static inline sb_word sb_word_from(sb_word word, size_t skipped) {
    return skipped ? (sb_word){word.symbols + skipped, word.length - skipped} : word;
}

static inline bool sb_word_equal(sb_word a, sb_word b) {
    return a.length == b.length &&
           (!a.length || !memcmp(a.symbols, b.symbols, a.length * sizeof *a.symbols));
}

/* 0 for the empty word. */
sb_symbol sb_word_greatest(sb_word word);

static inline void sb_symbols_add(sb_symbols *owned, sb_word word) {
    sb_vec_append(owned, word.symbols, word.length);
}

static inline void sb_symbols_set(sb_symbols *owned, sb_word word) {
    owned->count = 0;
    sb_symbols_add(owned, word);
}

/* Words laid end to end. Zeroed is empty. Build a word by appending to `symbols`, then close it
 * with sb_words_end. */
typedef struct {
    sb_symbols symbols;
    SB_VEC(size_t) ends;
    sb_bytes continues; /* a flag a word; shorter than `ends` where the rest are false */
} sb_words;

static inline size_t sb_words_count(const sb_words *words) {
    return words->ends.count;
}

/* Lends word `index` until the batch next grows. */
static inline sb_word sb_words_at(const sb_words *words, size_t index) {
    size_t start = index ? words->ends.items[index - 1] : 0;
    return sb_word_from((sb_word){words->symbols.items, words->ends.items[index]}, start);
}

/* The last cell of a word that is not empty: of an answer, the verdict or the final output. */
static inline sb_symbol sb_words_last(const sb_words *words, size_t index) {
    return words->symbols.items[words->ends.items[index] - 1];
}

static inline void sb_words_end(sb_words *words) {
    sb_vec_push(&words->ends, words->symbols.count);
}

static inline void sb_words_add(sb_words *words, sb_word word) {
    sb_symbols_add(&words->symbols, word);
    sb_words_end(words);
}

/* Marks the newest word as going on from the query before it, with no reset. */
static inline void sb_words_mark_continued(sb_words *words) {
    sb_vec_resize(&words->continues, words->ends.count);
    sb_vec_last(&words->continues) = true;
}

static inline bool sb_words_continues(const sb_words *words, size_t index) {
    return index < words->continues.count && words->continues.items[index];
}

/* Replaces `whole` with each word from its reset. `last` is the word before the batch, and becomes
 * the batch's last. */
void sb_words_spell_out(const sb_words *words, sb_symbols *last, sb_words *whole);

static inline void sb_words_clear(sb_words *words) {
    words->symbols.count = words->ends.count = words->continues.count = 0;
}

static inline void sb_words_free(sb_words *words) {
    sb_vec_free(&words->symbols);
    sb_vec_free(&words->ends);
    sb_vec_free(&words->continues);
}
