#include "common/base/limits.h"
#include "common/teacher/scoring.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

static sb_target *host(sb_model model, sb_policy policy) {
    sb_rules rules = sb_rules_default();
    rules.counterexamples = policy;
    return sb_target_new(&model, &rules);
}

/* The caller frees the verdict. */
static sb_verdict examine(const sb_target *target, const sb_machine *hypothesis, uint64_t seed) {
    sb_key key = sb_key_from_seed(0);
    sb_equivalence_state equivalence = sb_equivalence_state_new(&key, seed);
    assert_true(sb_teacher_compare(target, &equivalence, hypothesis, NULL, UINT64_MAX));
    sb_verdict verdict = equivalence.last;
    equivalence.last = (sb_verdict){0};
    sb_equivalence_state_free(&equivalence);
    return verdict;
}

static void expect_sound(const sb_target *target, const sb_machine *guess, const sb_verdict *got) {
    sb_symbols least = {0};
    sb_word word = sb_word_of(&got->counterexample), answer = sb_word_of(&got->answer);
    assert_int_equal(got->equal, !test_least_difference(&target->machine, guess, &least));
    if (!got->equal) {
        assert_true(sb_machine_agrees(&target->machine, word, answer));
        assert_false(sb_machine_agrees(guess, word, answer));
        if (target->task.rules.counterexamples == SB_POLICY_SHORTEST)
            assert_true(sb_word_equal(word, sb_word_of(&least)));
    }
    sb_vec_free(&least);
}

static void counterexamples_are_true_and_ignore_numbering(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    for (uint32_t round = 0; round < 4500; round++) {
        sb_kind kind = (sb_kind)(round % 3);
        sb_machine machine = test_random_machine(kind, 1 + round % 20, 1 + round % 4, &random);
        sb_machine guess = test_disguised(&machine, &random);
        sb_vec_last(&guess.next) = 0;
        sb_machine renumbered = test_disguised(&guess, &random);
        sb_target *target = host(test_named(machine), (sb_policy)(round / 3 % 3));
        sb_verdict first = examine(target, &guess, round);
        sb_verdict second = examine(target, &renumbered, round);
        expect_sound(target, &guess, &first);
        assert_true(
            sb_word_equal(sb_word_of(&first.counterexample), sb_word_of(&second.counterexample)));
        sb_verdict_free(&first);
        sb_verdict_free(&second);
        sb_machine_free(&guess);
        sb_machine_free(&renumbered);
        sb_target_free(target);
    }
}

static void the_empty_word_can_be_the_counterexample(void **state) {
    (void)state;
    for (sb_policy policy = SB_POLICY_RANDOM; policy <= SB_POLICY_LONG; policy++) {
        sb_target *target = host(test_model("{'kind': 'dfa', 'alphabet': ['a'], 'initial': 0,"
                                            " 'accepting': [0], 'transitions': [[1], [1]]}"),
                                 policy);
        sb_machine nothing = sb_machine_new(SB_DFA, 1);
        sb_machine_add(&nothing);
        sb_verdict verdict = examine(target, &nothing, 1);
        assert_false(verdict.equal);
        assert_int_equal(verdict.counterexample.count, 0);
        sb_verdict_free(&verdict);
        sb_machine_free(&nothing);
        sb_target_free(target);
    }
}

static void policies_differ_in_length_and_variety(void **state) {
    (void)state;
    sb_model guess = test_generated("dfa:n=50,k=3", 2);
    sb_target *drawn = host(test_generated("dfa:n=50,k=3", 1), SB_POLICY_RANDOM);
    sb_target *lengthy = host(test_generated("dfa:n=50,k=3", 1), SB_POLICY_LONG);
    sb_names seen = {0};
    for (uint64_t seed = 0; seed < 40; seed++) {
        sb_verdict any = examine(drawn, &guess.machine, seed);
        sb_verdict extended = examine(lengthy, &guess.machine, seed);
        sb_names_add_bytes(&seen, any.counterexample.items, any.counterexample.count * 2);
        assert_in_range(extended.counterexample.count, 128, 256);
        sb_verdict_free(&any);
        sb_verdict_free(&extended);
    }
    assert_in_range(seen.count, 10, 40);
    sb_names_free(&seen);
    sb_model_free(&guess);
    sb_target_free(drawn);
    sb_target_free(lengthy);
}

static void a_query_that_runs_out_of_work_changes_nothing(void **state) {
    (void)state;
    for (sb_policy policy = SB_POLICY_RANDOM; policy <= SB_POLICY_LONG; policy++) {
        sb_target *target = host(test_generated("dfa:n=500,k=2", 1), policy);
        sb_machine guess = sb_machine_copy(&target->machine);
        sb_vec_last(&guess.labels) ^= 1;
        sb_key key = sb_key_from_seed(0);
        sb_equivalence_state equivalence = sb_equivalence_state_new(&key, 7);
        assert_false(sb_teacher_compare(target, &equivalence, &guess, NULL, 3));
        assert_true(sb_teacher_compare(target, &equivalence, &guess, NULL, UINT64_MAX));
        sb_verdict direct = examine(target, &guess, 7);
        assert_true(sb_word_equal(sb_word_of(&direct.counterexample),
                                  sb_word_of(&equivalence.last.counterexample)));
        sb_verdict_free(&direct);
        sb_equivalence_state_free(&equivalence);
        sb_machine_free(&guess);
        sb_target_free(target);
    }
}

static void telling_the_changes_alters_no_counterexample(void **state) {
    (void)state;
    for (sb_policy policy = SB_POLICY_RANDOM; policy <= SB_POLICY_LONG; policy++) {
        sb_target *target = host(test_generated("dfa:n=20000,k=2", 1), policy);
        sb_machine guess = sb_machine_copy(&target->machine);
        sb_key key = sb_key_from_seed(0);
        sb_random random = sb_random_from(key);
        sb_equivalence_state told = sb_equivalence_state_new(&key, 1),
                             untold = sb_equivalence_state_new(&key, 1);
        uint32_t rows[2] = {0, 0};
        for (int round = 0; round < 60; round++) { /* each mends one fault and makes another */
            rows[0] = rows[1];
            rows[1] = (uint32_t)sb_random_below(&random, guess.size);
            sb_machine_next(&guess, rows[0])[0] = sb_machine_next(&target->machine, rows[0])[0];
            sb_machine_next(&guess, rows[1])[0] = 0;
            assert_true(sb_teacher_compare(target, &told, &guess, &(sb_ids){rows, 2}, UINT64_MAX));
            assert_true(sb_teacher_compare(target, &untold, &guess, NULL, UINT64_MAX));
            assert_false(told.last.equal);
            assert_true(sb_word_equal(sb_word_of(&told.last.counterexample),
                                      sb_word_of(&untold.last.counterexample)));
        }
        sb_equivalence_state_free(&told);
        sb_equivalence_state_free(&untold);
        sb_machine_free(&guess);
        sb_target_free(target);
    }
}

static void continued_queries_cost_bits_but_not_resets(void **state) {
    (void)state;
    sb_words words = {0};
    for (int i = 0; i < 5; i++) { /* all but the fourth are marked as continued */
        sb_words_add(&words, (sb_word){(sb_symbol[]){0, 1}, 2});
        if (i != 3)
            sb_words_mark_continued(&words);
    }
    sb_task dfa = {{SB_DFA, 2}, {.budget = 1, .cost_budget = SB_UNLIMITED}},
            mealy = {{SB_MEALY, 2}, {.budget = 1, .cost_budget = SB_UNLIMITED}};
    sb_counts bits = {0}, traces = {0};
    assert_int_equal(sb_counts_afford(&bits, &dfa, &words), 1);
    assert_int_equal(sb_counts_afford(&traces, &mealy, &words), 3);
    sb_counts_charge(&bits, &dfa, &words, 5);
    sb_counts_charge(&traces, &mealy, &words, 5);
    assert_memory_equal(&bits, (&(sb_counts){5, 2, 10}), sizeof bits);
    assert_memory_equal(&traces, (&(sb_counts){2, 2, 10}), sizeof traces);
    sb_error error;
    assert_int_equal(sb_teacher_check(&mealy, &(sb_cursor){0, SB_MAX_WORD - 3}, &words, &error),
                     SB_LIMIT);
    assert_contains(error.message, "word 2");
    sb_words_free(&words);
}

static bool is_short(const void *context, sb_word word) {
    (void)context;
    return word.length < 3;
}

static void test_words_follow_the_formula_and_skip_asked_ones(void **state) {
    (void)state;
    sb_target *target = host(test_generated("dfa:n=100,k=5", 1), SB_POLICY_RANDOM);
    sb_key key = sb_key_from_seed(1);
    sb_words words = {0};
    sb_teacher_test_words(target, &key, &(sb_exclusion){is_short}, SB_TEST_WORDS, &words);
    size_t span = sb_machine_depth(&target->machine) + 6, longest = 0;
    for (size_t i = 0; i < SB_TEST_WORDS; i++) {
        assert_in_range(sb_words_at(&words, i).length, 3, span - 1);
        longest += sb_words_at(&words, i).length == span - 1;
    }
    size_t expected = SB_TEST_WORDS * (2 * span - 2) / (span * span - 10);
    assert_in_range(longest, expected * 8 / 10, expected * 12 / 10);
    assert_int_equal(sb_teacher_score(target, &words, &target->machine), SB_TEST_WORDS);
    sb_words_free(&words);
    sb_target_free(target);
}

static void a_constant_scores_half_on_any_obdd(void **state) {
    (void)state;
    sb_machine all = sb_machine_new(SB_OBDD, 5000), zero = sb_machine_new(SB_OBDD, 5000);
    all.start = 1;
    for (uint32_t v = 5000; v-- > 0;)
        all.start = sb_obdd_add(&all, v, 0, all.start);
    sb_target *target = host(test_named(all), SB_POLICY_RANDOM);
    sb_key key = sb_key_from_seed(1);
    sb_words words = {0};
    sb_teacher_test_words(target, &key, NULL, 200, &words);
    assert_int_equal(sb_teacher_score(target, &words, &zero), 100);
    sb_words_free(&words);
    sb_machine_free(&zero);
    sb_target_free(target);
}

/* Against charging word by word until a budget is passed. */
static void a_batch_is_cut_at_the_first_word_past_either_budget(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    for (int trial = 0; trial < 3000; trial++) {
        sb_task task = {{(sb_kind)(trial % 3), 3}, sb_rules_default()};
        task.rules.budget = sb_random_below(&random, 10);
        task.rules.cost_budget = sb_random_below(&random, 30);
        sb_words words = {0};
        for (int i = 0; i < 8; i++) {
            bool obdd = task.signature.kind == SB_OBDD;
            sb_words_add(&words,
                         (sb_word){(sb_symbol[4]){0}, obdd ? 1 : sb_random_below(&random, 5)});
            if (!obdd && sb_random_below(&random, 2))
                sb_words_mark_continued(&words);
        }
        size_t covered = 0;
        for (; covered < sb_words_count(&words); covered++) {
            sb_counts counts = {0};
            sb_counts_charge(&counts, &task, &words, covered + 1);
            if (counts.membership > task.rules.budget ||
                counts.resets + counts.symbols > task.rules.cost_budget)
                break;
        }
        assert_int_equal(sb_counts_afford(&(sb_counts){0}, &task, &words), covered);
        sb_words_free(&words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_is_cut_at_the_first_word_past_either_budget),
        cmocka_unit_test(counterexamples_are_true_and_ignore_numbering),
        cmocka_unit_test(the_empty_word_can_be_the_counterexample),
        cmocka_unit_test(policies_differ_in_length_and_variety),
        cmocka_unit_test(a_query_that_runs_out_of_work_changes_nothing),
        cmocka_unit_test(telling_the_changes_alters_no_counterexample),
        cmocka_unit_test(continued_queries_cost_bits_but_not_resets),
        cmocka_unit_test(test_words_follow_the_formula_and_skip_asked_ones),
        cmocka_unit_test(a_constant_scores_half_on_any_obdd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
