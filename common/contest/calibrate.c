/* Runs the baseline learner on a target, to set that target's budget. */
#include "common/contest/calibrate.h"

#include "common/learn/driver.h"
#include "common/learn/registry.h"
#include "common/oracle/local.h"
#include "common/teacher/scoring.h"

#include <math.h>

typedef struct {
    const sb_target *target;
    sb_words test;
} calibration;

static bool still_poor(void *context, const sb_machine *hypothesis, const sb_tally *tally) {
    (void)tally;
    const calibration *run = context;
    size_t right = sb_teacher_score(run->target, &run->test, hypothesis);
    return 100 * right <= SB_CALIBRATION_PERCENT * sb_words_count(&run->test);
}

sb_status sb_calibrate(const sb_target *target, const sb_key *key, sb_spending unit, sb_stop *stop,
                       uint64_t *budget, sb_error *error) {
    sb_target plain = *target; /* borrows the machine */
    plain.task.rules = sb_rules_default();
    plain.task.rules.test = target->task.rules.test;
    plain.task.rules.budget = SB_MAX_CALIBRATION;
    plain.task.rules.equivalence_budget = 0;

    calibration run = {.target = &plain};
    sb_key test_key = sb_key_derive(key, "calibration test", 0);
    sb_random seeds = sb_random_from(sb_key_derive(key, "calibration run", 0));
    sb_plan plan = {
        .seed = sb_random_bits(&seeds),
        .watch = {.stop = stop, .context = &run},
        .on_hypothesis = still_poor,
    };
    SB_TRY(sb_learner_choose("zulu-baseline", &plain.task, &plan.learner, error));
    sb_teacher_test_words(&plain, &test_key, NULL, SB_TEST_WORDS, &run.test);

    sb_outcome outcome;
    sb_oracle *oracle = sb_local_oracle_new(&plain, key, 0, error);
    sb_status status = sb_learn(&plan, oracle, &outcome);
    const sb_counts *spent = &outcome.tally.counts;
    *budget = unit == SB_IN_COST
                  ? SB_MAX(sb_counts_cost(spent), (uint64_t)SB_BUDGET_FLOOR * SB_TYPICAL_QUERY_COST)
                  : SB_MAX(spent->membership, SB_BUDGET_FLOOR);
    oracle->free(oracle);
    sb_machine_free(&outcome.hypothesis);
    sb_words_free(&run.test);
    return sb_stop_is_set(stop) ? sb_interrupted(error) : status;
}

/* In hundredths, so that an audit on other hardware finds the same budget. */
uint64_t sb_budget_times(uint64_t calibrated, double multiple) {
    return (calibrated * (uint64_t)llround(multiple * 100) + 99) / 100;
}
