/* Turns what a learner tells into steps, each a JSON object (docs/reference/runs.md). */
#pragma once

#include "common/learn/learner.h"
#include "common/oracle/counter.h"

enum {
    /* Limit (replays): the states or nodes of a hypothesis that a step shows; a larger one is left
     * out, with its table and trees. */
    SB_MAX_SHOWN_SIZE = 64,
    /* Limit (replays): the transitions of a hypothesis that a step shows. */
    SB_MAX_SHOWN_CELLS = 4096,
    /* Limit (replays): the queries that a step lists; it counts the rest. */
    SB_MAX_SHOWN_QUERIES = 64
};

typedef struct json_t json_t; /* so that the driver need not include jansson */

/* Takes over each step. */
typedef void sb_step_reader(void *context, json_t *step);

/* Borrows `target`, a minimal machine or NULL, to tell whether the last hypothesis is right. The
 * learner hears nothing of it. */
sb_narrator *sb_narrator_new(const sb_machine *target, sb_step_reader *reader, void *context);
void sb_narrator_free(sb_narrator *narrator);

/* For the driver: each lends a filter. Through the first, which goes below the cache, the narrator
 * hears which queries are paid for; through the second, all that the learner asks. */
sb_oracle *sb_narrator_meter(sb_narrator *narrator, sb_oracle *below);
sb_oracle *sb_narrator_listen(sb_narrator *narrator, sb_oracle *below, const sb_tally *tally);
void sb_narrator_watch(sb_narrator *narrator, const sb_learner *learner, void *state);

/* Ends the step in which a counterexample was sought. */
void sb_explain_verdict(sb_narrator *narrator, const sb_verdict *verdict, bool by_equivalence);
