#include "tests/support/test.h"
#include "common/learn/driver.h"
#include "common/learn/registry.h"
#include "common/learn/test/characterise.h"
#include "common/oracle/local.h"
#include "tests/support/machines.h"

/* A target behind a counter. It must not move. */
typedef struct {
    sb_error error;
    sb_target *target;
    sb_oracle *teacher, *oracle;
    sb_tally tally;
    sb_verdict verdict;
} bench;

static void bench_open(bench *b, sb_model model, uint64_t budget) {
    sb_rules rules = sb_rules_default();
    rules.budget = budget;
    sb_key key = sb_key_from_seed(1);
    *b = (bench){.target = sb_target_new(&model, &rules)};
    b->teacher = sb_local_oracle_new(b->target, &key, 1, &b->error);
    b->oracle = sb_counter_new(b->teacher, &b->tally, NULL);
}

static void bench_close(bench *b) {
    sb_verdict_free(&b->verdict);
    b->oracle->free(b->oracle);
    b->teacher->free(b->teacher);
    sb_target_free(b->target);
}

static sb_tester *tester_for(bench *b, const char *name) {
    sb_tester_choice choice;
    assert_ok(sb_tester_parse(name, &choice, &b->error), &b->error);
    return sb_tester_new(&choice, b->oracle, sb_key_from_seed(2));
}

/* Whether the tester finds a counterexample, which must be a true one. */
static bool refutes(bench *b, const char *name, const sb_machine *guess) {
    sb_tester *tester = tester_for(b, name);
    assert_ok(sb_tester_search(tester, guess, &b->verdict), &b->error);
    sb_tester_free(tester);
    if (b->verdict.equal)
        return false;
    sb_word word = sb_word_of(&b->verdict.counterexample), answer = sb_word_of(&b->verdict.answer);
    assert_true(sb_machine_agrees(&b->target->machine, word, answer));
    assert_false(sb_machine_agrees(guess, word, answer));
    return true;
}

static bool separates(const sb_machine *machine, uint32_t a, uint32_t b, sb_word word) {
    sb_symbols first = {0}, second = {0};
    sb_machine_answer(machine, a, word, false, &first);
    sb_machine_answer(machine, b, word, false, &second);
    bool differ = !sb_word_equal(sb_word_of(&first), sb_word_of(&second));
    sb_vec_free(&first);
    sb_vec_free(&second);
    return differ;
}

static void check_pair(const sb_machine *minimal, const sb_tree *tree, const sb_words *set,
                       uint32_t a, uint32_t b) {
    sb_word word =
        sb_tree_suffix(tree, sb_tree_ancestor(tree, tree->leaves.items[a], tree->leaves.items[b]));
    assert_true(separates(minimal, a, b, word));

    bool in_set = false;
    for (size_t i = 0; i < sb_words_count(set); i++)
        in_set |= sb_word_equal(sb_words_at(set, i), word);
    assert_true(in_set);

    sb_machine from_a = *minimal, from_b = *minimal;
    from_a.start = a;
    from_b.start = b;
    sb_symbols least = {0};
    assert_true(test_least_difference(&from_a, &from_b, &least));
    assert_int_equal(word.length, least.count);
    sb_vec_free(&least);
}

static void check_characterising_set(const sb_machine *minimal) {
    sb_tree tree = sb_splitting_tree(minimal);
    sb_words set = sb_characterising_set(&tree);
    assert_in_range(sb_words_count(&set), 1, SB_MAX(1, minimal->size - 1));
    for (uint32_t a = 0; a < minimal->size; a++)
        for (uint32_t b = 0; b < a; b++)
            check_pair(minimal, &tree, &set, a, b);
    sb_words_free(&set);
    sb_tree_free(&tree);
}

static void separates_states_that_differ_only_later(void **state) {
    (void)state;
    sb_model model = test_model("{'kind': 'mealy', 'alphabet': ['a', 'b'], 'initial': 0,"
                                " 'transitions': [[1, 0], [2, 3], [1, 0], [0, 0]],"
                                " 'outputs': [['a', 'b'], ['b', 'b'], ['b', 'b'], ['a', 'b']]}");
    const sb_symbol baa[] = {1, 0, 0};
    assert_true(separates(&model.machine, 1, 2, (sb_word){baa, 3}));
    check_characterising_set(&model.machine);
    sb_model_free(&model);
}

static sb_machine small_machine(sb_random *random, sb_kind kind, uint32_t most, uint32_t inputs) {
    return test_random_machine(kind, 1 + (uint32_t)sb_random_below(random, most), inputs, random);
}

static void separates_every_pair_by_a_shortest_word(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    for (uint32_t i = 0; i < 600; i++) {
        sb_machine machine = small_machine(&random, i % 2 ? SB_DFA : SB_MEALY, 20, 1 + i % 3);
        sb_machine minimal = sb_machine_minimal(&machine);
        check_characterising_set(&minimal);
        sb_machine_free(&minimal);
        sb_machine_free(&machine);
    }
}

/* Gives the most words that one state needs. */
static size_t check_hybrid_identifiers(const sb_machine *minimal) {
    sb_tree tree = sb_splitting_tree(minimal), valid = sb_valid_splitting_tree(minimal);
    size_t most = 0;
    for (uint32_t own = 0; own < minimal->size; own++) {
        sb_words words = sb_hybrid_identifiers(minimal, &tree, &valid, own);
        most = SB_MAX(most, sb_words_count(&words));
        for (uint32_t other = 0; other < minimal->size; other++) {
            bool separated = false;
            for (size_t i = 0; i < sb_words_count(&words); i++)
                separated |= separates(minimal, own, other, sb_words_at(&words, i));
            assert_int_equal(separated, other != own);
        }
        sb_words_free(&words);
    }
    sb_tree_free(&tree);
    sb_tree_free(&valid);
    return most;
}

/* Where every symbol permutes the states, none merges two, and so an adaptive sequence exists. */
static void hybrid_ads_identifies_each_state_and_by_one_word_if_it_can(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(3));
    for (uint32_t i = 0; i < 600; i++) {
        bool permutes = i % 4 < 2;
        sb_machine machine = small_machine(&random, i % 2 ? SB_MOORE : SB_MEALY, 20, 1 + i % 3);
        for (uint32_t symbol = 0; permutes && symbol < machine.inputs; symbol++)
            for (uint32_t row = 0; row < machine.size; row++) {
                uint32_t *swapped =
                    &sb_machine_next(&machine, (uint32_t)sb_random_below(&random, row + 1))[symbol];
                sb_machine_next(&machine, row)[symbol] = *swapped;
                *swapped = row;
            }
        sb_machine minimal = sb_machine_minimal(&machine);
        assert_in_range(check_hybrid_identifiers(&minimal), 1, permutes ? 1 : minimal.size);
        sb_machine_free(&minimal);
        sb_machine_free(&machine);
    }
}

static void finds_the_end_of_a_cycle_within_the_bound(void **state) {
    (void)state;
    sb_model cycle = test_model(
        "{'kind': 'mealy', 'alphabet': ['x', 'y'], 'initial': 0,"
        " 'transitions': [[1, 0], [2, 0], [3, 0], [4, 0], [5, 0], [0, 0]],"
        " 'outputs': [['a', 'a'], ['b', 'a'], ['b', 'a'], ['b', 'a'], ['b', 'a'], ['c', 'a']]}");
    sb_model guess =
        test_model("{'kind': 'mealy', 'alphabet': ['x', 'y'], 'initial': 0,"
                   " 'transitions': [[1, 0], [1, 0]], 'outputs': [['a', 'a'], ['b', 'a']]}");
    bench b;
    bench_open(&b, cycle, SB_UNLIMITED);
    assert_true(refutes(&b, "w:bound=6", &guess.machine));
    assert_int_equal(b.verdict.counterexample.count, 6);
    assert_true(refutes(&b, "wp:bound=6", &guess.machine));
    assert_false(refutes(&b, "w:bound=4", &guess.machine));
    bench_close(&b);
    sb_model_free(&guess);
}

/* The guess is the target with one transition redirected, so the two are hard to tell apart. */
static void w_and_wp_miss_nothing_within_the_bound(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(2));
    for (uint32_t i = 0; i < 1000; i++) {
        sb_machine guess = small_machine(&random, i % 2 ? SB_DFA : SB_MEALY, 6, 2);
        bench b;
        bench_open(&b, test_named(sb_machine_copy(&guess)), SB_UNLIMITED);
        guess.next.items[sb_random_below(&random, guess.next.count)] =
            (uint32_t)sb_random_below(&random, guess.size);
        sb_symbols word = {0};
        bool differ = test_least_difference(&b.target->machine, &guess, &word);
        assert_int_equal(refutes(&b, "w:bound=6", &guess), differ);
        uint64_t by_w = b.tally.counts.membership;
        assert_int_equal(refutes(&b, "wp:bound=6", &guess), differ);
        assert_true(differ || b.tally.counts.membership <= 2 * by_w);
        sb_vec_free(&word);
        sb_machine_free(&guess);
        bench_close(&b);
    }
}

static const char *const testers[] = {"guided", "hybrid-ads", "random-wp", "random-words",
                                      "w",      "wp",         "balle1",    "balle2"};

static void stops_at_its_tests_and_at_the_budget(void **state) {
    (void)state;
    for (size_t i = 0; i < SB_COUNT(testers); i++) {
        bench b;
        bench_open(&b, test_generated("dfa:n=20,k=3", 1), 300);
        char *name = sb_format("%s:tests=200", testers[i]);
        assert_false(refutes(&b, name, &b.target->machine));
        assert_int_equal(b.tally.counts.membership, 200);
        assert_in_range(b.tally.round_trips, 1, 100);

        sb_tester *tester = tester_for(&b, name);
        assert_int_equal(sb_tester_search(tester, &b.target->machine, &b.verdict), SB_BUDGET);
        sb_tester_free(tester);
        free(name);
        bench_close(&b);
    }
}

static void balle_finds_a_known_counterexample_for_free(void **state) {
    (void)state;
    bench b;
    bench_open(&b, test_generated("dfa:n=20,k=3", 1), 1);
    sb_tester *tester = tester_for(&b, "balle1");
    const sb_symbol symbols[] = {2, 0, 1};
    sb_word word = {symbols, 3};
    sb_words words = {0}, answers = {0};
    sb_words_add(&words, word);
    assert_ok(sb_oracle_ask(sb_tester_oracle(tester), &words, &answers), &b.error);

    sb_machine guess = sb_machine_copy(&b.target->machine);
    guess.labels.items[sb_machine_run(&guess, guess.start, word)] ^= 1;
    assert_ok(sb_tester_search(tester, &guess, &b.verdict), &b.error);
    assert_false(b.verdict.equal);
    assert_true(sb_word_equal(sb_word_of(&b.verdict.counterexample), word));
    sb_machine_free(&guess);
    sb_words_free(&words);
    sb_words_free(&answers);
    sb_tester_free(tester);
    bench_close(&b);
}

typedef struct {
    sb_oracle oracle;
    unsigned starts[2];
} tap;

static sb_status note_first_symbols(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    for (size_t i = 0; i < sb_words_count(words); i++)
        ((tap *)oracle)->starts[sb_words_at(words, i).symbols[0]]++;
    return sb_oracle_ask(oracle->below, words, answers);
}

/* From the start, `a` leads to a leaf of height 1 and `b` to one of height 2: weights 1 and 1/4. */
static void balle2_walks_by_equation_1(void **state) {
    (void)state;
    bench b;
    bench_open(&b,
               test_model("{'kind': 'dfa', 'alphabet': ['a', 'b'], 'initial': 0, 'accepting': [1],"
                          " 'transitions': [[1, 2], [1, 1], [2, 2]]}"),
               SB_UNLIMITED);
    tap seen = {sb_oracle_filter(b.oracle, note_first_symbols, NULL, NULL)};
    sb_tester_choice choice;
    assert_ok(sb_tester_parse("balle2:tests=10000", &choice, &b.error), &b.error);
    sb_tester *tester = sb_tester_new(&choice, &seen.oracle, sb_key_from_seed(1));
    assert_ok(sb_tester_search(tester, &b.target->machine, &b.verdict), &b.error);
    assert_in_range(seen.starts[0], 7850, 8150);
    sb_tester_free(tester);
    bench_close(&b);
}

static void check_learns(const sb_learner *learner, const char *tester, const char *shape) {
    bench b;
    bench_open(&b, test_generated(shape, 3), SB_UNLIMITED);
    sb_tester_choice choice;
    assert_ok(sb_tester_parse(tester, &choice, &b.error), &b.error);
    sb_outcome outcome;
    assert_ok(sb_learn(&(sb_plan){.learner = learner, .tester = &choice}, b.teacher, &outcome),
              &b.error);
    if (!sb_machine_identical(&outcome.hypothesis, &b.target->machine))
        fail_msg("%s with %s did not learn %s", learner->name, tester, shape);
    assert_int_equal(outcome.tally.counts.equivalence, 0);
    sb_machine_free(&outcome.hypothesis);
    bench_close(&b);
}

static void serves_every_automaton_learner(void **state) {
    (void)state;
    for (const sb_learner *const *learner = sb_learners(); *learner; learner++)
        for (size_t i = 0; i < SB_COUNT(testers) && !(*learner)->tests_itself; i++) {
            if ((*learner)->kinds & SB_FOR(SB_DFA))
                check_learns(*learner, testers[i], "dfa:n=12,k=3");
            if ((*learner)->kinds & SB_FOR(SB_MEALY))
                check_learns(*learner, testers[i], "mealy:n=12,k=3,outputs=2");
        }
}

static void explains_a_wrong_choice(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "guided, hybrid-ads, random-wp, random-words, w, wp, balle1, balle2"},
        {"wq", "no tester `wq`"},
        {"w:depth=3", "no setting `depth`"},
        {"random-wp:bound=3", "no setting `bound`"},
        {"w:bound", "`bound` needs a whole number"},
        {"w:tests=0", "`tests` needs a whole number"},
        {"w:bound=3,tests=-1", "`tests` needs a whole number"},
        {"wp:bound=4294967297", "at most 1000000"},
    };
    for (size_t i = 0; i < SB_COUNT(cases); i++) {
        sb_error error;
        sb_tester_choice choice;
        assert_int_equal(sb_tester_parse(cases[i][0], &choice, &error), SB_USAGE);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separates_states_that_differ_only_later),
        cmocka_unit_test(separates_every_pair_by_a_shortest_word),
        cmocka_unit_test(hybrid_ads_identifies_each_state_and_by_one_word_if_it_can),
        cmocka_unit_test(finds_the_end_of_a_cycle_within_the_bound),
        cmocka_unit_test(w_and_wp_miss_nothing_within_the_bound),
        cmocka_unit_test(stops_at_its_tests_and_at_the_budget),
        cmocka_unit_test(balle_finds_a_known_counterexample_for_free),
        cmocka_unit_test(balle2_walks_by_equation_1),
        cmocka_unit_test(serves_every_automaton_learner),
        cmocka_unit_test(explains_a_wrong_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
