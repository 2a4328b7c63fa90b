/* Zulu's distribution of words, which its tests and its baseline learner both draw from. */
#pragma once

#include "common/base/random.h"
#include "common/model/word.h"

#include <math.h>

enum {
    SB_ZULU_MARGIN = 6 /* every word is shorter than the depth plus this */
};

/* Appends a word of uniform letters and length floor(sqrt(U * (depth + 6)^2 - 1)). */
static inline void sb_zulu_word(sb_random *random, uint32_t inputs, uint32_t depth,
                                sb_symbols *word) {
    double span = (double)depth + SB_ZULU_MARGIN, square = sb_random_unit(random) * span * span - 1;
    for (size_t left = square < 0 ? 0 : (size_t)sqrt(square); left; left--)
        sb_vec_push(word, (sb_symbol)sb_random_below(random, inputs));
}
