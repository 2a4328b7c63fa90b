/* Stores each word as an earlier word and one more piece. */
#include "common/learn/parts/prefixes.h"

enum {
    PIECE =
        64 /* symbols: a shorter last piece is copied, since many small ones are slow to write */
};

sb_prefixes sb_prefixes_new(void) {
    sb_prefixes prefixes = {0};
    sb_vec_resize(&prefixes.words, 1);
    sb_vec_reserve(&prefixes.pieces, PIECE);
    return prefixes;
}

void sb_prefixes_free(sb_prefixes *prefixes) {
    sb_vec_free(&prefixes->words);
    sb_vec_free(&prefixes->pieces);
}

uint32_t sb_prefixes_extend(sb_prefixes *prefixes, uint32_t id, sb_word tail) {
    struct sb_prefix old = prefixes->words.items[id];
    struct sb_prefix word = {old.length + (uint32_t)tail.length, id, prefixes->pieces.count};
    size_t last = old.length - sb_prefixes_length(prefixes, old.base);
    if (last < PIECE) {
        word.base = old.base;
        sb_symbol *copy = sb_vec_extend(&prefixes->pieces, last);
        memcpy(copy, prefixes->pieces.items + old.piece, last * sizeof *copy);
    }
    sb_symbols_add(&prefixes->pieces, tail);
    sb_vec_push(&prefixes->words, word);
    return (uint32_t)prefixes->words.count - 1;
}

void sb_prefixes_write(const sb_prefixes *prefixes, uint32_t id, sb_symbols *to) {
    const struct sb_prefix *word = &prefixes->words.items[id];
    sb_symbol *start = sb_vec_extend(to, word->length);
    while (word->length) {
        const struct sb_prefix *base = &prefixes->words.items[word->base];
        memcpy(start + base->length, prefixes->pieces.items + word->piece,
               (word->length - base->length) * sizeof *start);
        word = base;
    }
}
