/* The learners behind `auto` for DFAs, against the counts that they must not pass. */
#include "common/learn/own/dfa/row_index.h"
#include "common/learn/registry.h"
#include "common/oracle/cache.h"
#include "common/oracle/local.h"
#include "tests/support/dfa_shapes.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

static const char *const both[] = {"wide", "frugal"};

static sb_rules zulu_rules(uint64_t budget) {
    sb_rules rules = sb_rules_default();
    rules.budget = budget;
    rules.equivalence_budget = 0;
    return rules;
}

/* Takes over the machine. */
static sb_tally learn_exactly(sb_machine machine, sb_rules rules, const char *algorithm,
                              uint64_t seed) {
    sb_target *target = dfa_target(machine, &rules);
    sb_outcome outcome = learn_dfa(target, algorithm, seed);
    assert_true(sb_machine_identical(&outcome.hypothesis, &target->machine));
    sb_machine_free(&outcome.hypothesis);
    sb_target_free(target);
    return outcome.tally;
}

static void wide_asks_few_equivalence_queries_at_little_cost(void **state) {
    (void)state;
    /* The counts are the means of LearnLib's KV on these very targets. */
    static const struct {
        uint32_t states, inputs;
        double membership, equivalence, round_trips;
    } marks[] = {
        {100, 5, 1.15 * 2864, 99 / 8.0, 200},
        {1000, 2, 1.2 * 8655, 778 / 6.0, 2000},
        {1000, 10, 1.1 * 93172, 999 / 10.0, 93172 / 100.0},
    };
    for (size_t i = 0; i < SB_COUNT(marks); i++) {
        uint64_t membership = 0, equivalence = 0, round_trips = 0;
        for (uint64_t seed = 1; seed <= 5; seed++) {
            sb_tally tally = learn_exactly(splitmix_dfa(marks[i].states, marks[i].inputs, seed),
                                           test_rules(SB_POLICY_SHORTEST), "auto", seed);
            membership += tally.counts.membership;
            equivalence += tally.counts.equivalence;
            round_trips += tally.round_trips;
        }
        assert_in_range(membership / 5, 0, marks[i].membership);
        assert_in_range(equivalence / 5, 0, marks[i].equivalence);
        assert_in_range(round_trips / 5, 0, marks[i].round_trips);
    }
}

static void expect_close_to_kv(const dfa_shape *shape, uint32_t states, uint32_t inputs,
                               uint64_t seed) {
    for (sb_policy policy = SB_POLICY_RANDOM; policy <= SB_POLICY_LONG; policy++) {
        sb_rules rules = test_rules(policy);
        sb_counts own =
            learn_exactly(shape->make(states, inputs, seed), rules, "auto", seed).counts;
        sb_counts kv = learn_exactly(shape->make(states, inputs, seed), rules, "kv", seed).counts;
        if (2 * (own.membership + own.equivalence) > 3 * (kv.membership + kv.equivalence))
            fail_msg("%s (%u, %u), seed %u, %s: over 1.5 times kv's queries", shape->name, states,
                     inputs, (unsigned)seed, sb_policy_name(policy));
    }
}

static void wide_stays_close_to_kv_on_other_shapes(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{3, 2}, {8, 3}, {20, 2}, {20, 10}, {60, 1}, {90, 4}};
    for (const dfa_shape *shape = odd_dfa_shapes; shape->name; shape++)
        for (size_t i = 0; i < SB_COUNT(sizes); i++)
            for (uint64_t seed = 1000; seed < 1004; seed++)
                expect_close_to_kv(shape, sizes[i][0], sizes[i][1], seed);
}

static void prefix_labels_save_most_queries(void **state) {
    (void)state;
    sb_rules rules = sb_rules_default();
    for (size_t i = 0; i < SB_COUNT(both); i++) {
        rules.prefix_labels = false;
        sb_tally plain = learn_exactly(splitmix_dfa(100, 5, 1), rules, both[i], 1);
        rules.prefix_labels = true;
        sb_tally labelled = learn_exactly(splitmix_dfa(100, 5, 1), rules, both[i], 1);
        assert_in_range(labelled.counts.membership, 1, plain.counts.membership / 3);
    }
}

static void more_symbols_than_short_suffixes(void **state) {
    (void)state;
    for (size_t i = 0; i < SB_COUNT(both); i++) {
        learn_exactly(splitmix_dfa(12, 200, 1), sb_rules_default(), both[i], 1);
        for (const dfa_shape *shape = odd_dfa_shapes; shape->name; shape++)
            learn_exactly(shape->make(5, 100, 99), sb_rules_default(), both[i], 1);
    }
}

static void frugal_wastes_little_on_a_large_alphabet(void **state) {
    (void)state;
    sb_machine target = splitmix_dfa(8, 300, 1); /* 2,400 rows of three bits each */
    learn_exactly(target, zulu_rules(2400 * 7 / 2), "auto", 1);
}

static double median_accuracy(const char *algorithm, uint32_t inputs, uint64_t budget, bool zulu) {
    double scores[5];
    sb_rules rules = zulu_rules(budget);
    for (size_t i = 0; i < SB_COUNT(scores); i++) {
        sb_target *target = dfa_target(splitmix_dfa(100, inputs, i + 1), &rules);
        sb_outcome outcome = learn_dfa(target, algorithm, i + 1);
        scores[i] = dfa_accuracy(target, &outcome.hypothesis, zulu, 1800);
        sb_machine_free(&outcome.hypothesis);
        sb_target_free(target);
    }
    return median_of(scores, SB_COUNT(scores));
}

/* The budgets are those at which LearnLib's TTT with random Wp reaches 90% and 99%. */
static void frugal_halves_the_error_of_ttt(void **state) {
    (void)state;
    static const uint32_t marks[][3] = {{2, 726, 930}, {5, 3062, 3277}, {15, 9941, 10242}};
    for (size_t i = 0; i < SB_COUNT(marks); i++) {
        assert_true(median_accuracy("auto", marks[i][0], marks[i][1], false) >= 0.95);
        assert_true(median_accuracy("auto", marks[i][0], marks[i][2], false) >= 0.995);
    }
}

static void frugal_asks_many_queries_a_round_trip(void **state) {
    (void)state;
    static const uint32_t tasks[][3] = {{100, 5, 2800}, {400, 3, 6800}, {200, 15, 21000}};
    for (size_t i = 0; i < SB_COUNT(tasks); i++) {
        sb_rules rules = zulu_rules(tasks[i][2]);
        sb_target *target = dfa_target(splitmix_dfa(tasks[i][0], tasks[i][1], 1), &rules);
        sb_outcome outcome = learn_dfa(target, "frugal", 1);
        assert_in_range(outcome.tally.round_trips, 1, SB_MIN(tasks[i][2] / 5, 1000));
        assert_true(dfa_accuracy(target, &outcome.hypothesis, true, 1800) > 0.8);
        sb_machine_free(&outcome.hypothesis);
        sb_target_free(target);
    }
}

static void frugal_leads_on_a_short_budget(void **state) {
    (void)state;
    assert_true(median_accuracy("auto", 2, 350, true) > median_accuracy("ttt", 2, 350, true) + .03);
    assert_true(median_accuracy("auto", 5, 1750, true) >
                median_accuracy("ttt", 5, 1750, true) + .03);
}

static void frugal_ends_by_itself_and_sooner_at_a_size_bound(void **state) {
    (void)state;
    sb_rules rules = zulu_rules(SB_UNLIMITED);
    sb_machine drawn = splitmix_dfa(40, 4, 1), minimal = sb_machine_minimal(&drawn);
    uint64_t unbounded = learn_exactly(drawn, rules, "auto", 1).counts.membership;
    rules.size_bound = minimal.size;
    assert_in_range(learn_exactly(minimal, rules, "auto", 1).counts.membership, 1, unbounded / 2);
}

/* Counts what the learner asks above a cache, and what gets through it. */
static void expect_no_repeats(const char *algorithm, sb_machine machine, sb_rules rules) {
    sb_error error;
    sb_key key = sb_key_from_seed(1);
    sb_tally distinct = {0};
    sb_outcome outcome;
    sb_target *target = dfa_target(machine, &rules);
    sb_oracle *teacher = sb_local_oracle_new(target, &key, 1, &error);
    sb_oracle *counter = sb_counter_new(teacher, &distinct, NULL), *cache = sb_cache_new(counter);
    assert_ok(sb_learn(&(sb_plan){.learner = sb_learner_find(algorithm)}, cache, &outcome), &error);
    assert_int_equal(outcome.tally.counts.membership, distinct.counts.membership);
    sb_machine_free(&outcome.hypothesis);
    cache->free(cache);
    counter->free(counter);
    teacher->free(teacher);
    sb_target_free(target);
}

static void no_word_is_asked_twice(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; seed++) {
        sb_rules rules = test_rules((sb_policy)(seed % 3));
        for (size_t i = 0; i < SB_COUNT(both); i++) {
            expect_no_repeats(both[i], splitmix_dfa(150, 1 + seed % 4, seed), rules);
            for (const dfa_shape *shape = odd_dfa_shapes; shape->name; shape++)
                expect_no_repeats(both[i], shape->make(14, 1 + seed % 4, seed), rules);
        }
        expect_no_repeats("frugal", splitmix_dfa(30, 1 + seed % 4, seed), zulu_rules(1500));
    }
}

/* Past one block of the index, a row's candidates are listed only as they are needed. */
static void frugal_finds_each_state_of_a_large_target_once(void **state) {
    (void)state;
    sb_rules rules = zulu_rules(SB_UNLIMITED);
    sb_target *target = dfa_target(splitmix_dfa(1500, 2, 1), &rules);
    rules.size_bound = target->machine.size; /* a state found twice would end the run too soon */
    assert_true(rules.size_bound > 2 * SB_INDEX_BLOCK);
    learn_exactly(sb_machine_copy(&target->machine), rules, "frugal", 1);
    sb_target_free(target);
}

static bool until_well_scored(void *target, const sb_machine *hypothesis, const sb_tally *tally) {
    (void)tally;
    return dfa_accuracy(target, hypothesis, true, 300) < 0.8;
}

static void frugal_can_be_followed_and_stopped_part_way(void **state) {
    (void)state;
    sb_error error;
    sb_outcome outcome;
    sb_key key = sb_key_from_seed(1);
    sb_rules rules = zulu_rules(SB_UNLIMITED);
    sb_target *target = dfa_target(splitmix_dfa(60, 4, 1), &rules);
    sb_oracle *teacher = sb_local_oracle_new(target, &key, 1, &error);
    sb_plan plan = {.learner = sb_learner_find("frugal"),
                    .watch.context = target,
                    .on_hypothesis = until_well_scored};
    assert_ok(sb_learn(&plan, teacher, &outcome), &error);
    assert_int_equal(outcome.ending, SB_END_STOPPED);
    assert_in_range(100 * dfa_accuracy(target, &outcome.hypothesis, true, 300), 80, 85);
    sb_machine_free(&outcome.hypothesis);
    teacher->free(teacher);
    sb_target_free(target);
}

static void one_counterexample_is_used_to_the_full(void **state) {
    (void)state;
    for (size_t i = 0; i < SB_COUNT(both); i++) {
        sb_machine lock = odd_dfa_shapes[0].make(40, 2, 1);
        sb_tally tally = learn_exactly(lock, test_rules(SB_POLICY_SHORTEST), both[i], 1);
        assert_in_range(tally.counts.equivalence, 2, 5);
    }
}

static sb_status reject_all(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    (void)oracle;
    sb_words_clear(answers);
    for (size_t i = 0; i < sb_words_count(words); i++)
        sb_words_add(answers, (sb_word){&(sb_symbol){0}, 1});
    return SB_OK;
}

static sb_status accept_first_symbol(sb_oracle *oracle, const sb_hypothesis *hypothesis,
                                     sb_verdict *verdict) {
    (void)oracle, (void)hypothesis;
    verdict->equal = false;
    sb_symbols_set(&verdict->counterexample, (sb_word){&(sb_symbol){0}, 1});
    sb_symbols_set(&verdict->answer, (sb_word){&(sb_symbol){1}, 1});
    return SB_OK;
}

static void a_teacher_that_contradicts_itself_is_reported(void **state) {
    (void)state;
    sb_error error;
    sb_task task = {{.kind = SB_DFA, .inputs = 2}, sb_rules_default()};
    sb_oracle liar = {&task, &error, NULL, reject_all, accept_first_symbol};
    for (size_t i = 0; i < SB_COUNT(both); i++) {
        sb_outcome outcome;
        sb_plan plan = {.learner = sb_learner_find(both[i])};
        assert_int_equal(sb_learn(&plan, &liar, &outcome), SB_INVALID);
        assert_contains(error.message, "contradict");
        sb_machine_free(&outcome.hypothesis);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wide_asks_few_equivalence_queries_at_little_cost),
        cmocka_unit_test(wide_stays_close_to_kv_on_other_shapes),
        cmocka_unit_test(prefix_labels_save_most_queries),
        cmocka_unit_test(more_symbols_than_short_suffixes),
        cmocka_unit_test(frugal_wastes_little_on_a_large_alphabet),
        cmocka_unit_test(frugal_halves_the_error_of_ttt),
        cmocka_unit_test(frugal_asks_many_queries_a_round_trip),
        cmocka_unit_test(frugal_leads_on_a_short_budget),
        cmocka_unit_test(frugal_ends_by_itself_and_sooner_at_a_size_bound),
        cmocka_unit_test(frugal_finds_each_state_of_a_large_target_once),
        cmocka_unit_test(frugal_can_be_followed_and_stopped_part_way),
        cmocka_unit_test(one_counterexample_is_used_to_the_full),
        cmocka_unit_test(no_word_is_asked_twice),
        cmocka_unit_test(a_teacher_that_contradicts_itself_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
