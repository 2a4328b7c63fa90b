/* What an equivalence query gives, apart from the teacher so that learners can include it. */
#pragma once

#include "common/model/word.h"

/* The outcome of an equivalence query. Zeroed is empty. */
typedef struct {
    bool equal;
    sb_symbols counterexample;
    sb_symbols answer; /* the target's, as a membership query would give it */
} sb_verdict;

static inline void sb_verdict_free(sb_verdict *verdict) {
    sb_vec_free(&verdict->counterexample);
    sb_vec_free(&verdict->answer);
}
