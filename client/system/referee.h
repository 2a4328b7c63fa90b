/* The oracle that a learner of a live system sees. It answers from the votes where it can, and asks
 * again only what conflicts or surprises.
 *
 * A system is trusted until two of its replies conflict. From then on, a label that the latest
 * hypothesis does not predict, or predicts only by luck, is confirmed before the learner sees it.
 * If one that the learner has seen is outvoted, the learner has to start again; the votes then
 * answer it for nothing. That is from Ferreira, Henry, da Silva and Silva, "Conflict-aware active
 * automata learning" (2023). */
#pragma once

#include "client/system/asker.h"

typedef struct {
    sb_oracle oracle; /* its `free` is NULL */
    sb_asker *asker;
    bool asks_all;         /* even a word whose answer is known */
    bool must_restart;     /* why a call gave SB_CONFLICT, unless the votes are split or changed */
    bool is_wary;          /* noise had been seen when the learner started */
    sb_machine hypothesis; /* of size 0 until there is one */
    uint64_t shown;        /* labels that the learner has seen */
    uint64_t streak;       /* the latest of them that were all predicted */
    uint64_t spot_checks;  /* repeats, while the system was trusted */
    uint64_t reused;       /* the learner's words that earlier runs had answered */

    uint32_t round;
    sb_symbols last_word, predicted;
    sb_words whole, wanted;
    sb_ids nodes; /* of the answers to `whole`, end to end */
    SB_VEC(size_t)
    starts, skipped; /* of each word in `nodes`; and its cells before a continuation */
} sb_referee;

sb_referee sb_referee_new(sb_asker *asker, bool asks_all);
void sb_referee_free(sb_referee *referee);

/* Before each start of the learner. */
void sb_referee_begin(sb_referee *referee);

void sb_referee_expect(sb_referee *referee, const sb_machine *hypothesis);

/* Asks whole words until each has this many votes and no dispute. SB_CONFLICT if the votes are
 * split or changed. */
sb_status sb_referee_settle(sb_referee *referee, const sb_words *words, uint32_t votes);

/* Appends the answers to the words that have just been settled. */
void sb_referee_show(sb_referee *referee, sb_words *answers);

/* Settles words that the learner has seen. SB_CONFLICT as for a query. */
sb_status sb_referee_confirm(sb_referee *referee, const sb_words *words, uint32_t votes);

/* Asks whole words once more, and then as far as that starts a dispute. */
sb_status sb_referee_repeat(sb_referee *referee, const sb_words *words);
