/* What a learner provides. The driver owns the loop:
 *
 *     create, start, then { find a counterexample, refine } until there is none, then finish.
 *
 * A learner asks membership queries through its oracle and passes on any status but SB_OK. After
 * one, the driver calls only `hypothesis` and `free`. To add a learner, define
 * `const sb_learner sb_learner_NAME` and add NAME to `learners` in its folder's meson.build. */
#pragma once

#include "common/base/random.h"
#include "common/oracle/oracle.h"

typedef struct {
    sb_oracle *oracle; /* with a cache, so a word asked again is free */
    /* In its place, for a learner that keeps its own answers, or must pay for repeats. It skips the
     * cache, unless a tester needs to find the learner's words there. */
    sb_oracle *uncached;
    sb_key key;               /* for every random choice */
    bool equivalence;         /* whether counterexamples will come from equivalence queries */
    struct sb_tester *tester; /* where they come from otherwise; a learner may give it hints */
    void *settings; /* a learner's own, from whoever chose it; NULL for the listed learners */
    /* Optional. A learner that improves with no counterexample calls it now and then, so that the
     * hypothesis is looked at, and passes on any status but SB_OK. */
    sb_status (*checkpoint)(void *context);
    void *context;
} sb_learner_setup;

typedef struct {
    const char *name;
    const char *summary, *bounds, *source; /* for `sibyl algorithms` */
    unsigned kinds;                        /* SB_FOR bits */
    bool tests_itself; /* its `search` is part of it: no equivalence queries, and no tester */

    /* Asks nothing. */
    void *(*create)(const sb_learner_setup *setup);
    sb_status (*start)(void *learner);
    /* The hypothesis is wrong on the word, which ends at the first wrong output, if it has any.
     * The hypothesis must move forward, but may still be wrong on this word. */
    sb_status (*refine)(void *learner, sb_word counterexample, sb_word answer);
    /* Optional. Stands in for an equivalence query, using membership queries; `equal` gives up. */
    sb_status (*search)(void *learner, sb_verdict *verdict);
    /* Optional, for a learner that drives itself: whether it has given its last word. Such a
     * learner asks for every equivalence query, so the driver adds none. */
    bool (*concluded)(void *learner);
    /* Optional. Called once no counterexample is found. */
    sb_status (*finish)(void *learner);
    /* Lends the best guess. It asks nothing, and is valid and complete at any moment after
     * `create`, even when the budget ran out in the middle of a step. */
    sb_hypothesis *(*hypothesis)(void *learner);
    /* Optional, for a learner that explains its steps: shows its structures (narration.h). */
    void (*show)(void *learner, sb_narrator *narrator);
    void (*free)(void *learner);
} sb_learner;
