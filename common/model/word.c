/* The greatest symbol of a word, which checks a whole batch in one pass. */
#include "common/model/word.h"

enum {
    LANES = 32 /* a cache line of symbols, which is several vector registers */
};

/* With one running maximum, each vector instruction would wait for the one before it. */
sb_symbol sb_word_greatest(sb_word word) {
    sb_symbol most = 0;
    size_t at = 0;
    if (word.length >= LANES) {
        sb_symbol lanes[LANES] = {0};
        for (; at + LANES <= word.length; at += LANES)
            for (size_t lane = 0; lane < LANES; lane++)
                lanes[lane] = SB_MAX(lanes[lane], word.symbols[at + lane]);
        for (size_t lane = 0; lane < LANES; lane++)
            most = SB_MAX(most, lanes[lane]);
    }
    for (; at < word.length; at++)
        most = SB_MAX(most, word.symbols[at]);
    return most;
}

void sb_words_spell_out(const sb_words *words, sb_symbols *last, sb_words *whole) {
    sb_words_clear(whole);
    for (size_t i = 0; i < sb_words_count(words); i++) {
        if (!sb_words_continues(words, i))
            last->count = 0;
        sb_symbols_add(last, sb_words_at(words, i));
        sb_words_add(whole, sb_word_of(last));
    }
}
