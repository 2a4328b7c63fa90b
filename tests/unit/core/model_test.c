#include "common/model/assignment.h"
#include "common/model/compare.h"
#include "common/model/model_json.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

#include <gmp.h>

enum {
    ROUNDS = 3000
};

static sb_machine small_machine(int round, sb_random *random) {
    sb_kind kind = (sb_kind)(round % 3);
    uint32_t inputs = 1 + (uint32_t)round / 3 % (kind == SB_OBDD ? 7 : 3);
    return test_random_machine(kind, 1 + (uint32_t)sb_random_below(random, 16), inputs, random);
}

static void minimal_machines_are_least_equal_and_canonical(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    sb_symbols word = {0};
    for (int round = 0; round < ROUNDS; round++) {
        sb_machine machine = small_machine(round, &random), minimal = sb_machine_minimal(&machine);
        sb_machine other = test_disguised(&machine, &random), again = sb_machine_minimal(&other);
        assert_int_equal(sb_machine_count(&minimal), test_minimal_size(&machine));
        assert_false(test_least_difference(&machine, &minimal, &word));
        assert_true(sb_machine_identical(&minimal, &again));
        sb_machine_free(&machine);
        sb_machine_free(&minimal);
        sb_machine_free(&other);
        sb_machine_free(&again);
    }
    sb_vec_free(&word);
}

static void expect_least_difference(const sb_machine *a, const sb_machine *b) {
    sb_symbols found = {0}, wanted = {0};
    bool differ = test_least_difference(a, b, &wanted);
    assert_int_equal(sb_machines_differ(a, b, &found), differ);
    assert_true(!differ || sb_word_equal(sb_word_of(&found), sb_word_of(&wanted)));
    sb_vec_free(&found);
    sb_vec_free(&wanted);
}

static void comparison_finds_the_least_difference_in_both_orders(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(2));
    for (int round = 0; round < ROUNDS; round++) {
        sb_machine a = small_machine(round, &random), unrelated = small_machine(round, &random);
        sb_machine near = test_disguised(&a, &random);
        if (near.kind != SB_OBDD)
            near.next.items[sb_random_below(&random, near.next.count)] = 0;
        else
            sb_vec_last(&near.next) = 0;
        expect_least_difference(&a, &unrelated);
        expect_least_difference(&unrelated, &a);
        expect_least_difference(&a, &near);
        expect_least_difference(&near, &a);
        sb_machine_free(&a);
        sb_machine_free(&unrelated);
        sb_machine_free(&near);
    }
}

static void long_chains_differ_at_their_ends(void **state) {
    (void)state;
    sb_machine a = sb_machine_new(SB_DFA, 1);
    sb_machine_resize(&a, 65537);
    for (uint32_t s = 0; s < a.size; s++)
        a.next.items[s] = SB_MIN(s + 1, a.size - 1);
    sb_machine b = sb_machine_copy(&a);
    sb_vec_last(&b.labels) = 1;
    sb_symbols word = {0};
    assert_true(sb_machines_differ(&a, &b, &word));
    assert_int_equal(word.count, 65536);
    sb_machine minimal = sb_machine_minimal(&b);
    assert_int_equal(minimal.size, 65537);
    sb_vec_free(&word);
    sb_machine_free(&a);
    sb_machine_free(&b);
    sb_machine_free(&minimal);
}

static void satisfying_counts_match_the_truth_table(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(3));
    for (int round = 2; round < ROUNDS; round += 3) {
        sb_machine obdd = small_machine(round, &random);
        unsigned long wanted = 0;
        for (unsigned row = 0; row < 1U << obdd.inputs; row++)
            wanted += sb_machine_accepts(&obdd, (sb_word){&(sb_symbol){(sb_symbol)row}, 1});
        char *count = sb_obdd_satisfying(&obdd);
        assert_int_equal(strtoul(count, NULL, 10), wanted);
        free(count);
        sb_machine_free(&obdd);
    }
}

static void satisfying_counts_are_exact_past_64_bits(void **state) {
    (void)state;
    sb_machine any = sb_machine_new(SB_OBDD, 100);
    for (uint32_t v = 100; v-- > 0;)
        any.start = sb_obdd_add(&any, v, any.start, 1);
    char *count = sb_obdd_satisfying(&any);
    assert_string_equal(count, "1267650600228229401496703205375"); /* 2^100 - 1 */
    free(count);
    sb_machine_free(&any);
}

static void satisfying_counts_of_deep_diagrams_match_plain_sums(void **state) {
    (void)state;
    enum {
        VARIABLES = 3000,
        NODES = VARIABLES / 2 + SB_SINKS
    };
    sb_random random = sb_random_from(sb_key_from_seed(5));
    sb_machine obdd = sb_machine_new(SB_OBDD, VARIABLES);
    mpz_t counts[NODES];
    mpz_inits(counts[0], counts[1], NULL);
    mpz_setbit(counts[1], VARIABLES);
    for (uint32_t node = SB_SINKS; node < NODES; node++) {
        uint32_t other = (uint32_t)sb_random_below(&random, node);
        obdd.start = sb_obdd_add(&obdd, 2 * (NODES - 1 - node), other, node - 1);
        mpz_init(counts[node]);
        mpz_add(counts[node], counts[other], counts[node - 1]);
        mpz_divexact_ui(counts[node], counts[node], 2);
        if (node % 16 == 0) {
            char *count = sb_obdd_satisfying(&obdd), *wanted = mpz_get_str(NULL, 10, counts[node]);
            assert_string_equal(count, wanted);
            free(count);
            free(wanted);
        }
    }
    for (uint32_t node = 0; node < NODES; node++)
        mpz_clear(counts[node]);
    sb_machine_free(&obdd);
}

static void copying_bits_touches_only_the_range(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(4));
    for (uint32_t first = 0; first <= 60; first++)
        for (uint32_t end = first; end <= 60; end++) {
            sb_symbol from[4], before[4], after[4];
            sb_assignment_randomise(from, 60, &random);
            sb_assignment_randomise(before, 60, &random);
            sb_assignment_copy(memcpy(after, before, sizeof after), from, first, end);
            for (uint32_t v = 0; v < 64; v++)
                assert_int_equal(sb_assignment_get(after, v),
                                 sb_assignment_get(v >= first && v < end ? from : before, v));
        }
}

static void json_reads_back_equal(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(5));
    for (int round = 0; round < ROUNDS / 10; round++) {
        sb_model model = test_named(small_machine(round, &random));
        sb_text text = {0};
        sb_model_write_json(&model.signature, &model.machine, &text);
        sb_model again = test_model(text.items);
        sb_machine translated;
        sb_error error;
        assert_ok(sb_model_translate(&again, &model.signature, &translated, &error), &error);
        assert_true(sb_machine_identical(&translated, &model.machine));
        sb_machine_free(&translated);
        sb_model_free(&model);
        sb_model_free(&again);
        sb_vec_free(&text);
    }
}

#define DFA "{'kind': 'dfa', 'alphabet': ['a', 'b'], "
#define MEALY "{'kind': 'mealy', 'alphabet': ['a', 'b'], 'initial': 0, 'transitions': [[0, 0]], "
#define OBDD "{'kind': 'obdd', 'variables': 3, 'root': 2, "

static void bad_models_are_refused_with_the_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[]", "`kind`"},
        {DFA "'initial': 0, 'accepting': [], 'transitions': [[0, 1], [1]]}",
         "state 1 has no transition on `b`"},
        {DFA "'initial': 0, 'accepting': [], 'transitions': [[0, 7]]}", "goes to 7 on `b`"},
        {DFA "'initial': 0, 'accepting': [], 'transitions': [[0, 4294967296]]}",
         "transitions[0][1]"},
        {DFA "'initial': 0, 'accepting': [], 'transitions': [[0, 0, 0]]}", "transitions[0]"},
        {DFA "'initial': 0, 'accepting': [], 'transitions': []}", "at least one state"},
        {DFA "'initial': 1, 'accepting': [], 'transitions': [[0, 0]]}", "initial state is 1"},
        {DFA "'initial': 0, 'accepting': [-1], 'transitions': [[0, 0]]}", "accepting[0]"},
        {DFA "'initial': 0, 'transitions': [[0, 0]]}", "`accepting` is missing"},
        {"{'kind': 'dfa', 'alphabet': ['a', 'a']}", "`a` twice"},
        {"{'kind': 'dfa', 'alphabet': ['']}", "empty name"},
        {"{'kind': 'dfa', 'alphabet': []}", "at least one symbol"},
        {MEALY "'outputs': [['x']]}", "state 0 has no output (a string) on `b`"},
        {OBDD "'nodes': [[3, 0, 1]]}", "tests variable 3"},
        {OBDD "'nodes': [[0, 0, 3]]}", "high child is 3"},
        {OBDD "'nodes': [[1, 0, 2]]}", "must test a later one"},
        {OBDD "'nodes': []}", "the root is 2"},
        {"{'kind': 'obdd', 'variables': 100001}", "over the limit of 100000"},
    };
    for (size_t i = 0; i < SB_COUNT(cases); i++) {
        json_t *json = test_json(cases[i][0]);
        sb_model model;
        sb_error error;
        assert_int_not_equal(sb_model_from_json(json, &model, &error), SB_OK);
        assert_contains(error.message, cases[i][1]);
        json_decref(json);
    }
}

static void normalising_sorts_the_alphabets(void **state) {
    (void)state;
    sb_model model = test_model("{'kind': 'mealy', 'alphabet': ['b', 'a'], 'initial': 1,"
                                " 'transitions': [[0, 0], [2, 1], [2, 2]],"
                                " 'outputs': [['unused', 'z'], ['z', 'y'], ['y', 'y']]}");
    sb_model_normalise(&model);
    sb_text text = {0};
    sb_model_write_json(&model.signature, &model.machine, &text);
    assert_string_equal(text.items, "{\"kind\": \"mealy\", \"alphabet\": [\"a\", \"b\"], "
                                    "\"initial\": 0, \"transitions\": [[0, 1], [1, 1]], "
                                    "\"outputs\": [[\"y\", \"z\"], [\"y\", \"y\"]]}");
    assert_int_equal(model.signature.output_names.count, 2);
    sb_vec_free(&text);
    sb_model_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(minimal_machines_are_least_equal_and_canonical),
        cmocka_unit_test(comparison_finds_the_least_difference_in_both_orders),
        cmocka_unit_test(long_chains_differ_at_their_ends),
        cmocka_unit_test(satisfying_counts_match_the_truth_table),
        cmocka_unit_test(satisfying_counts_are_exact_past_64_bits),
        cmocka_unit_test(satisfying_counts_of_deep_diagrams_match_plain_sums),
        cmocka_unit_test(copying_bits_touches_only_the_range),
        cmocka_unit_test(json_reads_back_equal),
        cmocka_unit_test(bad_models_are_refused_with_the_place),
        cmocka_unit_test(normalising_sorts_the_alphabets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
