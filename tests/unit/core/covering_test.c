#include "common/model/obdd.h"
#include "common/teacher/scoring.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

static const sb_key key = {{1}};

static sb_target *host(sb_model model, sb_test test) {
    sb_rules rules = sb_rules_default();
    rules.test = test;
    return sb_target_new(&model, &rules);
}

static sb_machine constant(sb_kind kind, uint32_t inputs, uint32_t answer) {
    sb_machine machine = sb_machine_new(kind, inputs);
    if (kind == SB_OBDD) {
        machine.start = answer;
        return machine;
    }
    sb_machine_add(&machine);
    for (uint32_t i = 0; i < machine.label_width; i++)
        machine.labels.items[i] = answer;
    return machine;
}

static size_t mark(const sb_target *target, sb_machine hypothesis) {
    size_t right = sb_teacher_mark(target, &key, &hypothesis);
    sb_machine_free(&hypothesis);
    return right;
}

/* Only the end of its one long path gives a 1, and a wrong input starts again. */
static sb_machine lock(sb_kind kind, uint32_t states) {
    sb_machine machine = sb_machine_new(kind, 4);
    sb_random random = sb_random_from(key);
    sb_machine_resize(&machine, states);
    for (uint32_t state = 0; state + 1 < states; state++)
        sb_machine_next(&machine, state)[sb_random_below(&random, 4)] = state + 1;
    *sb_machine_labels(&machine, states - 1) = 1;
    return machine;
}

/* Of the last `literals` variables. */
static sb_machine conjunction(uint32_t variables, uint32_t literals) {
    sb_machine obdd = constant(SB_OBDD, variables, 1);
    for (uint32_t v = variables; v-- > variables - literals;)
        obdd.start = sb_obdd_add(&obdd, v, 0, obdd.start);
    return obdd;
}

static void a_constant_scores_half_on_any_dfa_or_obdd(void **state) {
    (void)state;
    sb_random random = sb_random_from(key);
    for (uint32_t round = 0; round < 100; round++) {
        sb_kind kind = round % 2 ? SB_DFA : SB_OBDD;
        uint32_t inputs = 1 + round % 5;
        sb_machine machine = test_random_machine(kind, 1 + round / 4, inputs, &random);
        sb_target *target = host(test_named(machine), SB_TEST_COVERING);
        size_t zero = mark(target, constant(kind, inputs, 0));
        assert_int_equal(zero + mark(target, constant(kind, inputs, 1)), SB_TEST_WORDS);
        if (sb_machine_count(&target->machine) > 1)
            assert_int_equal(zero, SB_TEST_WORDS / 2);
        assert_int_equal(mark(target, test_disguised(&target->machine, &random)), SB_TEST_WORDS);
        sb_target_free(target);
    }
}

static void a_small_model_of_a_sparse_target_scores_badly(void **state) {
    (void)state;
    sb_target *dfa = host(test_named(lock(SB_DFA, 200)), SB_TEST_AUTO);
    sb_target *mealy = host(test_named(lock(SB_MEALY, 200)), SB_TEST_AUTO);
    sb_target *obdd = host(test_named(conjunction(100, 100)), SB_TEST_AUTO);
    assert_int_equal(mark(dfa, constant(SB_DFA, 4, 0)), SB_TEST_WORDS / 2);
    assert_in_range(mark(dfa, lock(SB_DFA, 20)), 0, SB_TEST_WORDS * 6 / 10);
    assert_int_equal(mark(mealy, constant(SB_MEALY, 4, 0)), 0);
    assert_int_equal(mark(mealy, lock(SB_MEALY, 20)), 0);
    assert_in_range(mark(obdd, conjunction(100, 10)), 0, SB_TEST_WORDS * 6 / 10);
    sb_target_free(dfa);
    sb_target_free(mealy);
    sb_target_free(obdd);
}

static void the_words_take_every_transition_of_a_small_lock(void **state) {
    (void)state;
    sb_target *target = host(test_named(lock(SB_MEALY, 20)), SB_TEST_AUTO);
    for (size_t cell = 0; cell < target->machine.labels.count; cell++) {
        sb_machine changed = sb_machine_copy(&target->machine);
        changed.labels.items[cell] = 2;
        assert_in_range(mark(target, changed), 0, SB_TEST_WORDS - 2);
    }
    sb_target_free(target);
}

static void a_wrong_model_never_gets_every_word(void **state) {
    (void)state;
    sb_target *target = host(test_named(lock(SB_DFA, 200)), SB_TEST_ZULU);
    assert_int_equal(mark(target, constant(SB_DFA, 4, 0)), SB_TEST_WORDS - 1);
    sb_target_free(target);
}

static void a_saved_random_automaton_keeps_zulus_words(void **state) {
    (void)state;
    const char *shapes[] = {"dfa:n=100,k=2", "dfa:n=50,k=15", "mealy:n=50,k=5,outputs=3"};
    for (size_t i = 0; i < SB_COUNT(shapes); i++) {
        int kept = 0;
        for (uint64_t seed = 0; seed < 40; seed++) {
            sb_target *target = host(test_generated(shapes[i], seed), SB_TEST_AUTO);
            kept += target->task.rules.test == SB_TEST_ZULU;
            sb_target_free(target);
        }
        assert_in_range(kept, 36, 40);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_constant_scores_half_on_any_dfa_or_obdd),
        cmocka_unit_test(a_small_model_of_a_sparse_target_scores_badly),
        cmocka_unit_test(the_words_take_every_transition_of_a_small_lock),
        cmocka_unit_test(a_wrong_model_never_gets_every_word),
        cmocka_unit_test(a_saved_random_automaton_keeps_zulus_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
