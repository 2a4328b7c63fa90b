/* Thrifty never holds two nodes for one of the target's, even once its trees have been balanced. */
#include "common/learn/own/obdd/thrifty.h"

#include "common/learn/driver.h"
#include "common/oracle/local.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

enum {
    VARIABLES = 14,
    SUMS = 160
};

/* Whether a weighted sum passes a threshold, with a few other sums true as well. Its levels are
 * wide, and each twin test knows few nodes. */
static sb_model threshold(sb_random *random) {
    sb_model model = {{SB_OBDD, VARIABLES}, sb_machine_new(SB_OBDD, VARIABLES)};
    uint32_t nodes[SUMS];
    for (uint32_t sum = 0; sum < SUMS; sum++)
        nodes[sum] = sum > SUMS / 2 || !sb_random_below(random, 40);
    for (uint32_t variable = VARIABLES; variable--;) {
        uint32_t weight = 1 + (uint32_t)sb_random_below(random, 2 * SUMS / VARIABLES);
        for (uint32_t sum = 0; sum < SUMS; sum++)
            nodes[sum] = sb_obdd_add(&model.machine, variable, nodes[sum],
                                     nodes[SB_MIN(sum + weight, SUMS - 1)]);
    }
    model.machine.start = nodes[0];
    return model;
}

static bool note_size(void *context, const sb_machine *hypothesis, const sb_tally *tally) {
    (void)tally;
    *(uint32_t *)context = hypothesis->size;
    return true;
}

static void finds_each_node_once(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 45; seed++) {
        sb_key key = sb_key_from_seed(seed);
        sb_random random = sb_random_from(key);
        sb_model model = threshold(&random);
        sb_rules rules = test_rules((sb_policy)(seed % 3));
        sb_target *target = sb_target_new(&model, &rules);
        sb_error error;
        sb_oracle *teacher = sb_local_oracle_new(target, &key, seed, &error);
        uint32_t rows = 0;
        sb_plan plan = {&sb_learner_thrifty, .watch.context = &rows, note_size};
        sb_outcome outcome;
        assert_ok(sb_learn(&plan, teacher, &outcome), &error);
        assert_true(sb_machine_identical(&outcome.hypothesis, &target->machine));
        assert_int_equal(rows, target->machine.size);
        sb_machine_free(&outcome.hypothesis);
        teacher->free(teacher);
        sb_target_free(target);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_each_node_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
