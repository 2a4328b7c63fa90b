/* One batch on its way through a live system. The system is shared, so it cannot be left where a
 * word ended: each word goes whole, from its reset, and its answer is cut to what was asked. */
#pragma once

#include "server/play/play.h"

typedef struct {
    sb_play *play;
    size_t dealt;    /* of the play's affordable words; its `answers` has those that are back */
    uint32_t out;    /* whole words that are with the system */
    sb_symbols word; /* the last that was dealt */
    sb_status status;
} sb_errand;

/* What a whole word stands for: a word of the batch, and those that continue it. */
typedef struct {
    sb_errand *errand;
    size_t first, end;
    size_t known; /* symbols before the first of them */
} sb_chain;

/* `before` is the session's last word, from its reset. Refuses a word that is too long. */
sb_status sb_errand_new(sb_play *play, sb_word before, sb_errand **made);
void sb_errand_free(sb_errand *errand);

static inline bool sb_errand_has_words(const sb_errand *errand) {
    return errand->status == SB_OK && errand->dealt < errand->play->affordable;
}

/* Puts the next whole word in `word`. */
sb_chain sb_errand_deal(sb_errand *errand);

/* Chains come back in the order in which they were dealt. */
void sb_chain_answer(const sb_chain *chain, sb_word answer);
/* The team is told the lender's `cause`, or if that is "", the word. */
void sb_chain_fail(const sb_chain *chain, sb_word word, const char *cause);
