/* What the progress line takes for a find. */
#include "client/cli/learning/progress.h"
#include "common/learn/registry.h"
#include "common/oracle/local.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

typedef struct {
    sb_progress_line progress;
    unsigned corrections; /* counterexamples that added no state */
} follower;

/* Until the run ends, each hypothesis comes of a counterexample to the one before. */
static bool expect_find(void *context, const sb_machine *hypothesis, const sb_tally *tally) {
    follower *self = context;
    self->corrections += hypothesis->size == self->progress.size;
    sb_progress_line_note(&self->progress, hypothesis, tally);
    assert_int_equal(self->progress.found_at, sb_counts_cost(&tally->counts));
    return true;
}

static void a_counterexample_that_adds_no_state_is_a_find(void **state) {
    (void)state;
    sb_rules rules = sb_rules_default();
    unsigned corrections = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        sb_error error;
        sb_outcome outcome;
        sb_key key = sb_key_from_seed(seed);
        sb_model model = test_generated("mealy:n=60,k=3,outputs=2", seed);
        sb_target *target = sb_target_new(&model, &rules);
        sb_oracle *teacher = sb_local_oracle_new(target, &key, 1, &error);
        follower seen = {0};
        sb_plan plan = {.learner = sb_learner_find("hunch"),
                        .watch.context = &seen,
                        .on_hypothesis = expect_find};
        assert_ok(sb_learn(&plan, teacher, &outcome), &error);
        corrections += seen.corrections;
        sb_machine_free(&outcome.hypothesis);
        teacher->free(teacher);
        sb_target_free(target);
    }
    assert_true(corrections > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_counterexample_that_adds_no_state_is_a_find),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
