#include "client/bindings/c/sibyl.h"
#include "common/base/memory.h"
#include "tests/support/test.h"

#define WORD(...)                                                                                  \
    { (uint16_t[]){__VA_ARGS__}, sizeof((uint16_t[]){__VA_ARGS__}) / sizeof(uint16_t) }
#define IDS(...) ((uint32_t[]){__VA_ARGS__})

static sibyl_attempt *open_local(char *source, char *option) {
    sibyl_attempt *attempt;
    assert_int_equal(sibyl_open((char *[]){"--local", source, option, NULL}, &attempt), SIBYL_OK);
    return attempt;
}

static void assert_refused(sibyl_attempt *attempt, sibyl_status status, const char *cause) {
    assert_int_equal(status, SIBYL_INVALID);
    assert_contains(sibyl_message(attempt), cause);
}

static void an_obdd_takes_and_gives_a_symbol_a_variable(void **state) {
    (void)state;
    sibyl_attempt *attempt = open_local("formula:x & !y & z", NULL);
    const sibyl_word words[] = {WORD(1, 0, 1), WORD(1, 1, 1), WORD(1, 2, 1), WORD(1)}, *answers;
    assert_int_equal(sibyl_ask(attempt, words, 2, &answers, NULL), SIBYL_OK);
    assert_true(answers[0].symbols[0] && !answers[1].symbols[0]);
    assert_refused(attempt, sibyl_ask(attempt, words, 3, &answers, NULL), "words[2]: variable 1");
    assert_refused(attempt, sibyl_ask(attempt, words + 3, 1, &answers, NULL), "exactly 3");
    sibyl_machine machine = {2, 0, IDS(0, 0, 1, 1, 0, 1, 2, 0, 0, 3), IDS(3, 3, 2, 1, 0)};
    sibyl_verdict verdict;
    assert_int_equal(sibyl_equivalence(attempt, &machine, &verdict), SIBYL_OK);
    assert_true(!verdict.equal && verdict.counterexample.length == 3 && verdict.answer.symbols[0]);
    assert_memory_equal(verdict.counterexample.symbols, words[0].symbols, 3 * sizeof(uint16_t));
    machine.size = 5;
    machine.start = 4;
    assert_int_equal(sibyl_equivalence(attempt, &machine, &verdict), SIBYL_OK);
    assert_true(verdict.equal);
    sibyl_close(attempt);
    assert_int_equal(sibyl_close(NULL), SIBYL_OK);
}

static void a_moore_answer_starts_with_the_state_at_hand(void **state) {
    (void)state;
    sibyl_attempt *attempt = open_local("moore:n=9,k=2,outputs=5", "--no-cache");
    sibyl_word words[] = {WORD(0, 1, 1, 0), WORD(0, 1), WORD(1, 0)};
    words[2].continues = true;
    const sibyl_word *answers;
    assert_int_equal(sibyl_get_task(attempt)->kind, SIBYL_MOORE);
    assert_int_equal(sibyl_ask(attempt, words, 3, &answers, NULL), SIBYL_OK);
    assert_int_equal(answers[0].length, 5);
    assert_int_equal(answers[2].length, 3);
    assert_memory_equal(answers[2].symbols, answers[0].symbols + 2, 3 * sizeof(uint16_t));
    sibyl_close(attempt);
}

static void a_mealy_word_can_be_continued(void **state) {
    (void)state;
    sibyl_attempt *attempt = open_local("mealy:n=9,k=2,outputs=5", "--no-cache");
    sibyl_word words[] = {WORD(0, 1, 1, 0), WORD(0, 1), WORD(1, 0)};
    words[2].continues = true;
    const sibyl_word *answers;
    assert_int_equal(sibyl_ask(attempt, words, 3, &answers, NULL), SIBYL_OK);
    assert_int_equal(answers[2].length, 2);
    assert_memory_equal(answers[2].symbols, answers[0].symbols + 2, 2 * sizeof(uint16_t));
    assert_int_equal(sibyl_get_counts(attempt).resets, 2);
    assert_int_equal(sibyl_get_cost(attempt), 10);
    assert_true(sibyl_get_task(attempt)->cost_budget == SIBYL_UNLIMITED);
    assert_non_null(sibyl_output_name(attempt, answers[0].symbols[0]));
    assert_null(sibyl_output_name(attempt, sibyl_get_task(attempt)->outputs));
    sibyl_close(attempt);
}

static void a_spent_budget_leaves_the_answers_that_it_covered(void **state) {
    (void)state;
    sibyl_attempt *attempt = open_local("regex:ab*", "--budget=2");
    const sibyl_word words[] = {WORD(0), WORD(0), WORD(1), WORD(0, 1), WORD(2)}, *answers;
    size_t answered;
    assert_refused(attempt, sibyl_ask(attempt, words, 5, &answers, &answered), "words[4]");
    assert_int_equal(sibyl_ask(attempt, words, 4, &answers, &answered), SIBYL_BUDGET);
    assert_int_equal(answered, 3);
    assert_true(answers[1].symbols[0] && !answers[2].symbols[0]);
    assert_string_equal(sibyl_input_name(attempt, 1), "b");
    sibyl_close(attempt);
}

static void a_hypothesis_may_change_in_any_way(void **state) {
    (void)state;
    sibyl_attempt *attempt = open_local("regex:(aa)*", NULL);
    const sibyl_machine wrong[] = {{3, 0, IDS(1, 2, 0), IDS(1, 0, 0)},
                                   {2, 1, IDS(1, 0), IDS(1, 0)},
                                   {2, 1, IDS(0, 0), IDS(0, 1)}};
    sibyl_verdict verdict;
    for (size_t i = 0; i < SB_COUNT(wrong); i++)
        assert_true(sibyl_equivalence(attempt, &wrong[i], &verdict) == SIBYL_OK && !verdict.equal);
    sibyl_machine broken = {2, 1, IDS(1, 7), IDS(0, 1)}, right = {2, 1, IDS(1, 0), IDS(0, 1)};
    assert_refused(attempt, sibyl_equivalence(attempt, &broken, &verdict), "7");
    assert_true(sibyl_equivalence(attempt, &right, &verdict) == SIBYL_OK && verdict.equal);
    assert_int_equal(sibyl_get_counts(attempt).equivalence, 4);
    double accuracy;
    assert_true(sibyl_submit(attempt, &right, &accuracy) == SIBYL_OK && accuracy == 1);
    assert_true(sibyl_submit(attempt, &wrong[1], &accuracy) == SIBYL_OK && accuracy == 0);
    sibyl_close(attempt);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obdd_takes_and_gives_a_symbol_a_variable),
        cmocka_unit_test(a_moore_answer_starts_with_the_state_at_hand),
        cmocka_unit_test(a_mealy_word_can_be_continued),
        cmocka_unit_test(a_spent_budget_leaves_the_answers_that_it_covered),
        cmocka_unit_test(a_hypothesis_may_change_in_any_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
