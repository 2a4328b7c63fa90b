/* What every listed learner must do, for each kind that it learns. An argument picks tests by
 * pattern; they are named LEARNER/KIND/DUTY. */
#include "common/base/text.h"
#include "common/learn/driver.h"
#include "common/learn/registry.h"
#include "common/oracle/local.h"
#include "tests/contract/bounds.h"
#include "tests/contract/spy.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

#include <inttypes.h>

enum {
    TARGETS = 1000,       /* each under three policies */
    TESTED_TARGETS = 100, /* where the learner must find its own counterexamples */
    TESTING_BUDGET = 3000,
    BUDGET_TARGETS = 8,
    MOST_BUDGETS = 120,
    LIED_TARGETS = 120,
    LIED_BUDGET = 400,
    ANSWERS_A_LIE = 40
};

/* The targets are tiny, and most of a run at full effort would be its last search. */
static const double TESTING_EFFORT = 0.1;

typedef struct {
    const sb_learner *learner;
    sb_kind kind;
} subject;

typedef struct {
    sb_outcome outcome; /* its hypothesis is freed already */
    run_facts facts;
    uint64_t digest;
    bool exact;
} result;

static sb_model small_target(sb_kind kind, uint64_t seed) {
    sb_random random = sb_random_from(sb_key_from_seed(seed));
    uint32_t size = 1 + (uint32_t)sb_random_below(&random, kind == SB_OBDD ? 30 : 14);
    uint32_t inputs = 1 + (uint32_t)sb_random_below(&random, kind == SB_OBDD ? 9 : 3);
    return test_named(test_random_machine(kind, size, inputs, &random));
}

static bool check_valid(void *context, const sb_machine *hypothesis, const sb_tally *tally) {
    (void)tally;
    sb_error error;
    assert_ok(sb_signature_check_machine(context, hypothesis, &error), &error);
    return true;
}

static void judge(const sb_target *target, result *r) {
    sb_symbols word = {0};
    check_valid((void *)&target->task.signature, &r->outcome.hypothesis, NULL);
    r->exact = !test_least_difference(&target->machine, &r->outcome.hypothesis, &word);
    r->facts.size = test_minimal_size(&target->machine);
    assert_true(r->outcome.tally.counts.membership <= target->task.rules.budget);
    assert_true(r->outcome.tally.counts.equivalence <= target->task.rules.equivalence_budget);
    assert_true(r->exact ? !r->outcome.refuted : r->outcome.ending != SB_END_EXACT);
    if (r->exact)
        assert_int_equal(sb_machine_count(&r->outcome.hypothesis), r->facts.size);
    sb_vec_free(&word);
    sb_machine_free(&r->outcome.hypothesis);
}

/* Takes over the model. */
static result learn(const sb_learner *learner, sb_model model, sb_rules rules, uint64_t seed) {
    sb_error error;
    sb_key key = sb_key_from_seed(seed);
    sb_target *target = sb_target_new(&model, &rules);
    sb_oracle *teacher = sb_local_oracle_new(target, &key, seed, &error);
    spy watcher = spy_over(teacher);
    sb_plan plan = {.learner = learner,
                    .seed = seed,
                    .watch.context = &target->task.signature,
                    .effort = TESTING_EFFORT,
                    .on_hypothesis = check_valid};
    result r;
    assert_ok(sb_learn(&plan, &watcher.oracle, &r.outcome), &error);
    r.facts = (run_facts){target->machine.kind, 0, target->machine.inputs, watcher.longest};
    r.digest = watcher.digest;
    judge(target, &r);
    watcher.oracle.free(&watcher.oracle);
    teacher->free(teacher);
    sb_target_free(target);
    return r;
}

static const learner_bounds *bounds_of(const sb_learner *learner) {
    const learner_bounds *tables[] = {automaton_bounds, obdd_bounds, best_bounds};
    for (size_t i = 0; i < SB_COUNT(tables); i++)
        for (const learner_bounds *row = tables[i]; row->learner; row++)
            if (!strcmp(row->learner, learner->name))
                return row;
    return NULL;
}

static void expect_exact(const sb_learner *learner, result r, uint64_t seed) {
    const learner_bounds *bounds = bounds_of(learner);
    const sb_counts *counts = &r.outcome.tally.counts;
    if (!r.exact || r.outcome.ending != SB_END_EXACT)
        fail_msg("seed %" PRIu64 ": not exact", seed);
    if (!bounds)
        fail_msg("%s has no row of bounds", learner->name);
    else if (counts->membership > bounds->membership(&r.facts) ||
             counts->equivalence > bounds->equivalence(&r.facts))
        fail_msg("seed %" PRIu64 ": %" PRIu64 " membership and %" PRIu64
                 " equivalence queries pass the bounds at size %" PRIu64,
                 seed, counts->membership, counts->equivalence, r.facts.size);
}

static void learns_exactly_within_its_bounds(void **state) {
    const subject *s = *state;
    for (uint64_t seed = 0; seed < TARGETS; seed++)
        for (sb_policy policy = SB_POLICY_RANDOM; policy <= SB_POLICY_LONG; policy++) {
            sb_rules rules = test_rules(policy);
            rules.prefix_labels = s->kind == SB_DFA && seed % 8 == 0;
            expect_exact(s->learner, learn(s->learner, small_target(s->kind, seed), rules, seed),
                         seed);
        }
}

static void learns_the_edge_cases(void **state) {
    static const char *const models[] = {
        "{'kind': 'obdd', 'variables': 5, 'root': 0, 'nodes': []}",
        "{'kind': 'obdd', 'variables': 5, 'root': 1, 'nodes': []}",
        "{'kind': 'obdd', 'variables': 1, 'root': 1, 'nodes': []}",
        "{'kind': 'obdd', 'variables': 1, 'root': 2, 'nodes': [[0, 1, 0]]}",
        "{'kind': 'obdd', 'variables': 16, 'root': 2, 'nodes': [[15, 0, 1]]}",
        "{'kind': 'obdd', 'variables': 17, 'root': 2, 'nodes': [[16, 1, 0]]}",
        "{'kind': 'dfa', 'alphabet': ['a', 'b'], 'initial': 0, 'accepting': [],"
        " 'transitions': [[0, 0]]}",
        "{'kind': 'dfa', 'alphabet': ['a'], 'initial': 0, 'accepting': [0], 'transitions': [[0]]}",
        "{'kind': 'dfa', 'alphabet': ['a', 'b'], 'initial': 0, 'accepting': [0],"
        " 'transitions': [[1, 1], [1, 1]]}",
        "{'kind': 'dfa', 'alphabet': ['a', 'b'], 'initial': 0, 'accepting': [1],"
        " 'transitions': [[1, 1], [1, 1]]}",
        "{'kind': 'dfa', 'alphabet': ['a'], 'initial': 0, 'accepting': [3],"
        " 'transitions': [[1], [2], [3], [1]]}",
        "{'kind': 'mealy', 'alphabet': ['a'], 'initial': 0, 'transitions': [[0]],"
        " 'outputs': [['x']]}",
        "{'kind': 'mealy', 'alphabet': ['a'], 'initial': 0, 'transitions': [[1], [2], [0]],"
        " 'outputs': [['x'], ['x'], ['y']]}",
        "{'kind': 'moore', 'alphabet': ['a'], 'initial': 0, 'transitions': [[0]], 'outputs': "
        "['x']}",
        "{'kind': 'moore', 'alphabet': ['a', 'b'], 'initial': 0, 'transitions': [[1, 1], [1, 1]],"
        " 'outputs': ['y', 'x']}",
        "{'kind': 'moore', 'alphabet': ['a', 'b'], 'initial': 0,"
        " 'transitions': [[1, 2], [1, 2], [1, 2]], 'outputs': ['z', 'x', 'y']}",
    };
    const subject *s = *state;
    for (size_t i = 0; i < SB_COUNT(models); i++)
        for (sb_policy policy = SB_POLICY_RANDOM; policy <= SB_POLICY_LONG; policy++) {
            sb_model model = test_model(models[i]);
            if (model.machine.kind != s->kind)
                sb_model_free(&model);
            else if (!learn(s->learner, model, test_rules(policy), i).exact)
                fail_msg("%s was not learned", models[i]);
        }
}

static void hands_back_a_hypothesis_at_any_budget(void **state) {
    const subject *s = *state;
    for (uint64_t seed = 0; seed < BUDGET_TARGETS; seed++) {
        sb_rules rules = sb_rules_default();
        bool can_test = s->kind != SB_OBDD || s->learner->search;
        rules.equivalence_budget = can_test && seed % 2 ? seed / 2 : SB_UNLIMITED;
        for (rules.budget = 0; rules.budget < MOST_BUDGETS; rules.budget++)
            if (learn(s->learner, small_target(s->kind, seed), rules, seed).outcome.ending !=
                SB_END_BUDGET)
                break;
    }
}

static void learns_most_targets_by_testing(void **state) {
    const subject *s = *state;
    sb_rules rules = sb_rules_default();
    rules.equivalence_budget = 0;
    unsigned exact = 0;
    for (uint64_t seed = 0; seed < TESTED_TARGETS; seed++) {
        rules.budget = seed % 10 ? TESTING_BUDGET : SB_UNLIMITED; /* it must also end by itself */
        exact += learn(s->learner, small_target(s->kind, seed), rules, seed).exact;
    }
    assert_in_range(exact, TESTED_TARGETS * 9 / 10, TESTED_TARGETS);
}

static void repeats_itself_under_one_seed(void **state) {
    const subject *s = *state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        result first = learn(s->learner, small_target(s->kind, seed), sb_rules_default(), seed);
        result again = learn(s->learner, small_target(s->kind, seed), sb_rules_default(), seed);
        assert_int_equal(first.digest, again.digest);
        assert_memory_equal(&first.outcome.tally.counts, &again.outcome.tally.counts,
                            sizeof(sb_counts));
    }
}

static void shows_its_hypothesis_for_free(void **state) {
    const subject *s = *state;
    sb_error error;
    sb_model model = small_target(s->kind, 1);
    sb_rules rules = sb_rules_default();
    sb_key key = sb_key_from_seed(1);
    sb_target *target = sb_target_new(&model, &rules);
    sb_oracle *teacher = sb_local_oracle_new(target, &key, 1, &error);
    sb_tally tally = {0};
    sb_oracle *counter = sb_counter_new(teacher, &tally, NULL);
    sb_tester *tester = sb_tester_new(NULL, counter, key);
    void *learner = s->learner->create(&(sb_learner_setup){counter, counter, key, true, tester});
    check_valid(&target->task.signature, &s->learner->hypothesis(learner)->machine, NULL);
    assert_int_equal(tally.round_trips, 0);
    assert_ok(s->learner->start(learner), &error);
    uint64_t spent = tally.round_trips;
    sb_machine first = sb_machine_copy(&s->learner->hypothesis(learner)->machine);
    assert_true(sb_machine_identical(&first, &s->learner->hypothesis(learner)->machine));
    assert_int_equal(tally.round_trips, spent);
    sb_machine_free(&first);
    s->learner->free(learner);
    sb_tester_free(tester);
    counter->free(counter);
    teacher->free(teacher);
    sb_target_free(target);
}

typedef struct {
    sb_oracle oracle;
    sb_random random;
} liar;

static sb_status answer_carelessly(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_status status = sb_oracle_ask(oracle->below, words, answers);
    for (size_t i = 0; i < answers->symbols.count; i++)
        if (!sb_random_below(&((liar *)oracle)->random, ANSWERS_A_LIE))
            answers->symbols.items[i] = !answers->symbols.items[i];
    return status;
}

/* A real system behind an adapter need not be deterministic. */
static void ends_cleanly_when_the_teacher_errs(void **state) {
    const subject *s = *state;
    for (uint64_t seed = 0; seed < LIED_TARGETS; seed++) {
        sb_error error;
        sb_key key = sb_key_from_seed(seed);
        sb_model model = small_target(s->kind, seed);
        sb_rules rules = test_rules((sb_policy)(seed % 3));
        rules.budget = LIED_BUDGET;
        rules.equivalence_budget = seed % 4 ? SB_UNLIMITED : 0;
        rules.prefix_labels = s->kind == SB_DFA && seed % 5 == 0;
        sb_target *target = sb_target_new(&model, &rules);
        sb_oracle *teacher = sb_local_oracle_new(target, &key, seed, &error);
        liar top = {sb_oracle_filter(teacher, answer_carelessly, sb_oracle_pass_equivalence, NULL),
                    sb_random_from(key)};
        sb_outcome outcome;
        if (sb_learn(&(sb_plan){s->learner, .seed = seed}, &top.oracle, &outcome) != SB_OK)
            assert_contains(error.message, "contradict");
        check_valid(&target->task.signature, &outcome.hypothesis, NULL);
        sb_machine_free(&outcome.hypothesis);
        teacher->free(teacher);
        sb_target_free(target);
    }
}

typedef SB_VEC(struct CMUnitTest) test_list;

static void add_tests(test_list *tests, subject s) {
    const struct {
        struct CMUnitTest test;
        bool applies;
    } duties[] = {
        {cmocka_unit_test(learns_exactly_within_its_bounds), !s.learner->tests_itself},
        {cmocka_unit_test(learns_the_edge_cases), true},
        {cmocka_unit_test(hands_back_a_hypothesis_at_any_budget), true},
        {cmocka_unit_test(learns_most_targets_by_testing), s.kind != SB_OBDD || s.learner->search},
        {cmocka_unit_test(ends_cleanly_when_the_teacher_errs), true},
        {cmocka_unit_test(repeats_itself_under_one_seed), true},
        {cmocka_unit_test(shows_its_hypothesis_for_free), true},
    };
    for (size_t i = 0; i < SB_COUNT(duties); i++) {
        if (!duties[i].applies)
            continue;
        struct CMUnitTest test = duties[i].test;
        test.name = sb_format("%s/%s/%s", s.learner->name, sb_kind_name(s.kind), test.name);
        test.initial_state = sb_duplicate(&s, 1, sizeof s);
        sb_vec_push(tests, test);
    }
}

int main(int argc, char **argv) {
    test_list tests = {0};
    for (const sb_learner *const *learner = sb_learners(); *learner; learner++)
        for (sb_kind kind = 0; kind < SB_KIND_COUNT; kind++)
            if ((*learner)->kinds & SB_FOR(kind))
                add_tests(&tests, (subject){*learner, kind});
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    int failed = _cmocka_run_group_tests("contract", tests.items, tests.count, NULL, NULL);
    for (size_t i = 0; i < tests.count; i++) {
        free((char *)tests.items[i].name);
        free(tests.items[i].initial_state);
    }
    sb_vec_free(&tests);
    return failed != 0;
}
