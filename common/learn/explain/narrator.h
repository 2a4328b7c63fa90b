/* Turns what a learner tells into steps: the `steps` of `learn --explain --json`, and of a replay.
 * Each is a JSON object, in which words and answers are text.
 *
 *   why             the sentence
 *   queries         the first of the step's queries, each with `word`, `answer` and `new`. One
 *                   that is not `new` was free, as another query answers it
 *   asked           how many there were
 *   membership, equivalence, size
 *                   the counts so far, and the hypothesis's rows
 *   counterexample  in a step that sought one: the word, or null
 *   correct         in a step that found none: whether the hypothesis is right, or null if unknown
 *   difference      if it is not: a shortest word on which it is wrong
 *
 * The rest are left out where the hypothesis is past the limits below. An edge is [row, column].
 *
 *   hypothesis      model JSON
 *   access          each row's access string, or null
 *   changed         the rows `added`, and the `edges` that differ from the step before
 *   sifted          the edges that the step took one level down the tree
 *   pending         those not yet at a leaf, whose targets are guesses
 *   columns, rows   an observation table. Each has `word` and `new`; a row also `in_s` and `cells`
 *   trees           each has a `level` (null for an automaton) and `nodes`. A node has a `kind`
 *                   (test, twin-test, leaf or mu), `label`, `parent`, `edge`, a leaf's `row`, and
 *                   `new`. `parent` is a place in `nodes`, and `edge` the outcome from it */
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
