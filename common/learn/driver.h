/* The one learn / ask / refine loop. */
#pragma once

#include "common/learn/learner.h"
#include "common/learn/test/tester.h"
#include "common/oracle/counter.h"

typedef struct {
    const sb_learner *learner;
    void *settings; /* handed to the learner */
    uint64_t seed;
    /* Finds counterexamples in place of equivalence queries. With none chosen, a learner that is
     * refused those queries uses its own search, or failing that the default tester. */
    const sb_tester_choice *tester; /* see sb_check_tester */
    double effort; /* of a search by tests, as a multiple of the default; 0 stands for 1 */
    /* Optional, for a run that tests without end, and stops once this says so of a hypothesis. */
    bool (*until_correct)(const void *target, const sb_machine *hypothesis);
    const void *target;
    uint32_t jobs; /* words that the teacher answers side by side; 0 stands for 1 */
    bool no_cache;
    sb_narrator *narrator; /* optional, for a learner that has `show` */
    sb_watch watch;
    /* Optional: shown each hypothesis before a counterexample is sought, with watch.context.
     * Returning false ends the run as SB_END_STOPPED. */
    bool (*on_hypothesis)(void *context, const sb_machine *hypothesis, const sb_tally *tally);
} sb_plan;

typedef enum {
    SB_END_EXACT,   /* an equivalence query succeeded */
    SB_END_TESTED,  /* the tests found nothing more */
    SB_END_BUDGET,  /* the queries are spent */
    SB_END_STOPPED, /* by the plan's watch or on_hypothesis */
    SB_END_FAILED,
    SB_END_CORRECT, /* by the plan's until_correct */
} sb_ending;

typedef struct {
    sb_ending ending;
    sb_machine hypothesis; /* the last one, minimal; the caller frees it */
    bool refuted;          /* a counterexample to that very hypothesis is known */
    sb_tally tally;
    uint64_t testing;      /* the membership queries that went on finding counterexamples */
    uint64_t testing_cost; /* their resets and symbols */
    uint64_t passed;       /* of `testing`, the queries of a last search that found nothing */
    uint32_t covered;      /* that search ruled out every other target of this many states; or 0 */
    double seconds;
} sb_outcome;

const char *sb_ending_name(sb_ending ending);

/* Refuses a tester that the plan's learner or the task has no use for. */
sb_status sb_check_tester(const sb_plan *plan, const sb_task *task, sb_error *error);

/* Runs a learner against `teacher`, which it borrows and tops with a counter and a cache. A spent
 * budget is SB_OK. Whatever the status, `*outcome` is filled in. */
sb_status sb_learn(const sb_plan *plan, sb_oracle *teacher, sb_outcome *outcome);
