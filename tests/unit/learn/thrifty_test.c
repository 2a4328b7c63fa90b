/* Thrifty never holds two nodes for one of the target's, even once its trees have been balanced.
 * Working side by side saves it round trips for few queries, under any teacher. */
#include "common/learn/own/obdd/thrifty.h"

#include "common/generate/family.h"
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

/* A stopgap leaves rows behind, which lead only to the sink 0. */
static bool note_size(void *context, const sb_machine *hypothesis, const sb_tally *tally) {
    (void)tally;
    uint32_t rows = hypothesis->size;
    while (rows > SB_SINKS && !sb_machine_next(hypothesis, rows - 1)[0] &&
           !sb_machine_next(hypothesis, rows - 1)[1])
        rows--;
    *(uint32_t *)context = rows;
    return true;
}

/* Takes over the model, and must learn it. `rows` gets the size of the last hypothesis. */
static sb_tally learn(sb_model model, sb_rules rules, uint64_t seed, uint32_t *rows) {
    sb_key key = sb_key_from_seed(seed);
    sb_target *target = sb_target_new(&model, &rules);
    sb_error error;
    sb_oracle *teacher = sb_local_oracle_new(target, &key, seed, &error);
    sb_plan plan = {&sb_learner_thrifty, .watch.context = rows, rows ? note_size : NULL};
    sb_outcome outcome;
    assert_ok(sb_learn(&plan, teacher, &outcome), &error);
    assert_true(sb_machine_identical(&outcome.hypothesis, &target->machine));
    sb_machine_free(&outcome.hypothesis);
    teacher->free(teacher);
    sb_target_free(target);
    return outcome.tally;
}

static void finds_each_node_once(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 45; seed++) {
        sb_random random = sb_random_from(sb_key_from_seed(seed));
        sb_model model = threshold(&random);
        sb_machine minimal = sb_machine_minimal(&model.machine);
        uint32_t rows = 0;
        learn(model, test_rules((sb_policy)(seed % 3)), seed, &rows);
        assert_int_equal(rows, minimal.size);
        sb_machine_free(&minimal);
    }
}

typedef struct {
    uint64_t queries, round_trips;
} totals;

/* Over random targets of 100 nodes and 1,000 variables. */
static totals learn_random(sb_rules rules) {
    totals sum = {0};
    for (uint64_t seed = 0; seed < 10; seed++) {
        sb_random random = sb_random_from(sb_key_from_seed(seed));
        sb_model model = {{SB_OBDD, 1000}};
        sb_random_obdd(&(sb_shape){.size = 100, .inputs = 1000}, &random, &model.machine);
        sb_tally tally = learn(model, rules, seed, NULL);
        sum.queries += tally.counts.membership + tally.counts.equivalence;
        sum.round_trips += tally.round_trips;
    }
    return sum;
}

/* With equivalence queries rationed, it asks none early, and so works nearly one fault at a time.
 */
static void trades_few_queries_for_round_trips(void **state) {
    (void)state;
    sb_rules rules = sb_rules_default();
    totals together = learn_random(rules);
    rules.equivalence_budget = 1000;
    totals apart = learn_random(rules);
    assert_in_range(together.round_trips, 1, apart.round_trips * 6 / 10);
    assert_in_range(together.queries, 1, apart.queries * 9 / 8);
}

static void spares_a_tight_budget(void **state) {
    (void)state;
    sb_rules rules = sb_rules_default();
    rules.budget = 2000;
    totals together = learn_random(rules);
    rules.equivalence_budget = 1000;
    assert_in_range(together.queries, 1, learn_random(rules).queries * 104 / 100);
}

static void probes_beside_its_repairs(void **state) {
    (void)state;
    sb_rules rules = sb_rules_default();
    rules.equivalence_budget = 0;
    totals sum = learn_random(rules);
    assert_in_range(sum.round_trips, 1, sum.queries / 15);
}

/* Over so many variables: their parity, or their conjunction. */
static sb_model chain(uint32_t variables, bool is_parity) {
    sb_model model = {{SB_OBDD, variables}, sb_machine_new(SB_OBDD, variables)};
    uint32_t function = 1, other = 0;
    for (uint32_t variable = variables; variable--;) {
        uint32_t node = sb_obdd_add(&model.machine, variable, other, function);
        other = is_parity ? sb_obdd_add(&model.machine, variable, function, other) : 0;
        function = node;
    }
    model.machine.start = function;
    return model;
}

/* The least counterexamples to a parity need no query to repair, and there can be n^2 of them. */
static void scans_even_while_counterexamples_are_free(void **state) {
    (void)state;
    sb_counts counts = learn(chain(64, true), test_rules(SB_POLICY_SHORTEST), 1, NULL).counts;
    assert_in_range(counts.membership + counts.equivalence, 1, 5 * 64);
}

static void learns_where_a_conjunction_goes_wrong(void **state) {
    (void)state;
    sb_counts counts = learn(chain(256, false), sb_rules_default(), 1, NULL).counts;
    assert_in_range(counts.membership, 1, 2 * 256);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_each_node_once),
        cmocka_unit_test(trades_few_queries_for_round_trips),
        cmocka_unit_test(spares_a_tight_budget),
        cmocka_unit_test(probes_beside_its_repairs),
        cmocka_unit_test(scans_even_while_counterexamples_are_free),
        cmocka_unit_test(learns_where_a_conjunction_goes_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
