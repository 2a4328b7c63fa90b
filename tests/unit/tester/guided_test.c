#include "common/learn/test/guided/tactics.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

static sb_machine draw_machine(sb_random *random, uint32_t round) {
    static const sb_kind kinds[] = {SB_DFA, SB_MEALY, SB_MOORE};
    return test_random_machine(kinds[round % SB_COUNT(kinds)],
                               1 + (uint32_t)sb_random_below(random, 12),
                               1 + (uint32_t)sb_random_below(random, 3), random);
}

/* Learners such as L* and other people's programs number their states afresh each time. */
static void a_survey_keeps_its_numbers_whatever_the_learner_does(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    for (uint32_t round = 0; round < 300; round++) {
        sb_machine drawn = draw_machine(&random, round), minimal = sb_machine_minimal(&drawn);
        sb_machine turned = sb_machine_copy(&minimal);
        uint32_t last = minimal.size - 1;
        turned.start = last - minimal.start;
        for (uint32_t row = 0; row <= last; row++) {
            for (uint32_t symbol = 0; symbol < minimal.inputs; symbol++)
                sb_machine_next(&turned, last - row)[symbol] =
                    last - sb_machine_next(&minimal, row)[symbol];
            memcpy(sb_machine_labels(&turned, last - row), sb_machine_labels(&minimal, row),
                   minimal.label_width * sizeof(uint32_t));
        }
        sb_survey survey = {0};
        sb_survey_update(&survey, &drawn);
        sb_survey_update(&survey, &minimal);
        sb_machine before = sb_machine_copy(&survey.machine);
        sb_survey_update(&survey, &turned);
        assert_true(sb_machine_identical(&survey.machine, &before));
        sb_survey_free(&survey);
        sb_machine *machines[] = {&drawn, &minimal, &turned, &before};
        for (size_t i = 0; i < SB_COUNT(machines); i++)
            sb_machine_free(machines[i]);
    }
}

/* A live system's outputs are numbered as they come, and those of its saved model in order. */
static void a_survey_does_not_depend_on_how_outputs_are_numbered(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(3));
    sb_machine machine = test_random_machine(SB_MEALY, 12, 3, &random);
    sb_survey first = {0}, second = {0};
    sb_survey_update(&first, &machine);
    for (size_t i = 0; i < machine.labels.count; i++)
        machine.labels.items[i] = 100 - machine.labels.items[i];
    sb_survey_update(&second, &machine);
    assert_memory_equal(first.shown.items, second.shown.items,
                        first.shown.count * sizeof(uint32_t));
    assert_memory_equal(first.alike.items, second.alike.items,
                        first.alike.count * sizeof(uint32_t));
    sb_survey_free(&first);
    sb_survey_free(&second);
    sb_machine_free(&machine);
}

static bool kills(sb_word word, const sb_mutant *mutant, const sb_survey *survey) {
    uint32_t state = survey->machine.start;
    sb_mutant_place at = {state};
    for (size_t i = 0; i < word.length; i++) {
        sb_symbol symbol = word.symbols[i];
        if (!sb_mutant_step(mutant, survey, &at, state * survey->machine.inputs + symbol, symbol))
            return true;
        state = sb_survey_next(survey, state, symbol);
    }
    return false;
}

static void the_hunter_keeps_no_mutant_that_an_asked_word_kills(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(4));
    sb_symbols word = {0};
    size_t checked = 0;
    for (uint32_t round = 0; round < 20; round++) {
        sb_machine machine = test_random_machine(SB_MEALY, 1 + round % 8, 4, &random);
        sb_words asked = {0};
        sb_tactician tactician = {sb_walker_new(&random, &word)};
        sb_tactician_survey(&tactician, &machine);
        const sb_hunter *hunter = &tactician.hunter;
        for (int test = 0; test < 10; test++) {
            sb_walker_reset(&tactician.walker);
            sb_hunt(&tactician.hunter, &tactician.walker, &asked);
            for (size_t i = 0; i < hunter->pool.count; i++)
                for (size_t j = 0; j < sb_words_count(&asked); j++, checked++)
                    assert_false(kills(sb_words_at(&asked, j), &hunter->pool.items[i],
                                       &tactician.walker.survey));
            sb_words_add(&asked, sb_word_of(&word));
        }
        sb_tactician_free(&tactician);
        sb_words_free(&asked);
        sb_machine_free(&machine);
    }
    assert_true(checked > 10000);
    sb_vec_free(&word);
}

static void check_tactics(sb_tactician *tactician, const sb_machine *hypothesis) {
    sb_walker *walker = &tactician->walker;
    sb_tactician_survey(tactician, hypothesis);
    const sb_machine *own = &walker->survey.machine;
    sb_symbols difference = {0};
    assert_false(test_least_difference(own, hypothesis, &difference));
    sb_vec_free(&difference);
    for (size_t tactic = 0; tactic < SB_TACTICS; tactic++) {
        sb_walker_reset(walker);
        sb_tactics[tactic].write(tactician);
        sb_word test = sb_word_of(walker->word);
        assert_in_range(sb_word_greatest(test), 0, own->inputs - 1);
        assert_int_equal(walker->state, sb_machine_run(own, own->start, test));
        sb_words_add(&tactician->counterexamples, sb_word_prefix(test, SB_MIN(test.length, 8)));
    }
}

/* A program's hypotheses may shrink, and may have states that are unreachable or equal. */
static void tactics_follow_any_series_of_hypotheses(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(2));
    sb_symbols word = {0};
    for (uint32_t round = 0; round < 30; round++) {
        sb_tactician tactician = {sb_walker_new(&random, &word), .longest = 50,
                                  .sees_steps = round % 2};
        tactician.asked = &tactician.counterexamples;
        sb_machine first = draw_machine(&random, round);
        for (int i = 0; i < 40; i++) {
            sb_machine next = test_random_machine(
                first.kind, 1 + (uint32_t)sb_random_below(&random, 12), first.inputs, &random);
            check_tactics(&tactician, &next);
            sb_machine_free(&next);
        }
        sb_machine_free(&first);
        sb_tactician_free(&tactician);
    }
    sb_vec_free(&word);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_survey_keeps_its_numbers_whatever_the_learner_does),
        cmocka_unit_test(a_survey_does_not_depend_on_how_outputs_are_numbered),
        cmocka_unit_test(the_hunter_keeps_no_mutant_that_an_asked_word_kills),
        cmocka_unit_test(tactics_follow_any_series_of_hypotheses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
