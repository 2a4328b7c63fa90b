#include "common/contest/contest.h"
#include "tests/support/contests.h"
#include "tests/support/test.h"

#define PHASES "'phases': [{'name': 'p'}]"
#define DFAS "'categories': [{'name': 'c', 'source': 'dfa:n=9,k=2'}]"
#define CATEGORY(settings) PHASES ", 'categories': [{'name': 'c', " settings "}]"
#define DFA(settings) CATEGORY("'source': 'dfa:n=9,k=2', " settings)
#define PHASE(settings) DFAS ", 'phases': [{'name': 'p', " settings "}]"
#define FIXED "'models': {'m': {'kind': 'obdd', 'variables': 1, 'root': 1, 'nodes': []}}, "

static sb_status parse(const char *members, sb_definition *definition, sb_error *error) {
    json_t *file = loose_json("{'name': 'x', %s}", members);
    sb_status status = sb_definition_parse(file, SB_EDITION_LATEST, NULL, definition, error);
    json_decref(file);
    return status;
}

static void mistakes_are_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {DFAS, "`phases` must list at least one phase"},
        {PHASES ", 'categories': [3]", "category 1: `name` is missing"},
        {PHASES ", " DFAS ", 'tiebreaks': []", "unknown key `tiebreaks`; the keys are"},
        {PHASES ", " DFAS ", 'tie_breaks': ['luck']", "`tie_breaks` takes \"finished\", "},
        {PHASES ", " DFAS ", 'format': 2", "needs a newer Sibyl"},
        {DFA("'budgets': 5"), "category `c`: unknown key `budgets`"},
        {DFA("'budget': '500'"), "`budget` takes a whole number"},
        {DFA("'budget': 1.5"), "such as {\"baseline\": 1.5}"},
        {DFA("'budget': -1"), "`budget` must be a whole number from 0"},
        {DFA("'attempts': 1001"), "`attempts` must be a whole number from 1 to 1000"},
        {DFA("'targets': 101"), "`targets` must be a whole number from 1 to 100"},
        {DFA("'shared': 'yes'"), "`shared` must be true or false"},
        {DFA("'equivalence': 'no'"), "`equivalence` takes true, false or a number"},
        {DFA("'scoring': 'queries', 'equivalence': false"), "needs equivalence queries"},
        {DFA("'equivalence_cost': 5"), "needs \"scoring\": \"queries\""},
        {DFA("'size_bound': 8"), "below the target's size, 9"},
        {DFA("'grid': {'n': [1]}"), "`source` has no {n}"},
        {CATEGORY("'source': 'dfa:n={n},k=2'"), "no list to fill `dfa:n={n},k=2`"},
        {CATEGORY("'source': 'dfa:n={n},k=2', 'grid': {'n': 5}"), "`n` must list"},
        {CATEGORY("'source': 'dfa:n={n},k=2', 'grid': {'n': [5, 5]}"), "called `c-n5`"},
        {CATEGORY("'source': 'dfa:n=9,k=2,seed=1'"), "has a seed"},
        {CATEGORY("'source': 'obdd:n=9,m=9', 'budget': 'baseline'"), "must be a number"},
        {CATEGORY("'source': 'obdd:n=9,m=9', 'prefix_labels': true"), "for DFAs only"},
        {FIXED CATEGORY("'source': 'm', 'attempts': 2"), "learn once and then replay"},
        {FIXED "'phases': [{'name': 'p'}, {'name': 'q'}], "
               "'categories': [{'name': 'c', 'source': 'm'}]",
         "would be played twice"},
        {DFAS ", 'phases': [{'name': 'p'}, {'name': 'p'}]", "the same name"},
        {DFAS ", 'phases': [{'name': 'a/b'}]", "the name `a/b` must be"},
        {PHASE("'categories': ['d']"), "phase `p`: `categories` lists `d`"},
        {PHASE("'categories': []"), "nothing to play"},
        {PHASE("'start': '2030-01-01 09:00'"), "has no time zone"},
        {PHASE("'start': '01/02/2030 09:00Z'"), "is not a date and time"},
        {PHASE("'start': '30-01-02 09:00Z'"), "is not a date and time"},
        {PHASE("'start': '2030-02-29 09:00Z'"), "is not a date and time"},
        {PHASE("'start': '2030-01-01 09:00Z', 'end': '2030-01-01 10:00+01:00'"), "not after"},
        {PHASE("'end': '2030-01-01 09:00Z', 'freeze': '2030-01-02 09:00Z'"), "must lie between"},
    };
    for (size_t i = 0; i < SB_COUNT(cases); i++) {
        sb_definition definition;
        sb_error error;
        if (parse(cases[i][0], &definition, &error) == SB_OK)
            fail_msg("accepted: %s", cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
}

static void too_large_a_contest_is_refused(void **state) {
    (void)state;
    sb_definition definition;
    sb_error error;
#define TEN "[11, 12, 13, 14, 15, 16, 17, 18, 19, 20]"
#define CUBE                                                                                       \
    "'source': 'mealy:n={a}{d},k={b},outputs={c}', 'grid': {'a': " TEN ", 'b': " TEN ", 'c': " TEN
    assert_int_equal(parse(CATEGORY(CUBE ", 'd': [1, 2]}"), &definition, &error), SB_LIMIT);
    assert_contains(error.message, "1000 cells");
    assert_int_equal(parse(CATEGORY(CUBE ", 'd': [1]}, 'targets': 11"), &definition, &error),
                     SB_LIMIT);
    assert_contains(error.message, "10000 tasks");
    sb_text phases = {0};
    for (int i = 0; i <= SB_MAX_PHASES; i++)
        sb_text_printf(&phases, "%s{'name': 'p%d'}", i ? ", " : DFAS ", 'phases': [", i);
    sb_text_add(&phases, "]");
    assert_int_equal(parse(phases.items, &definition, &error), SB_LIMIT);
    sb_vec_free(&phases);
}

static void a_grid_gives_a_task_for_each_combination(void **state) {
    (void)state;
    sb_definition definition;
    sb_error error;
    assert_ok(parse(CATEGORY("'source': 'dfa:n={n},k={k}', 'targets': 2, "
                             "'grid': {'n': [5, 60], 'k': [2, 3, 4]}"),
                    &definition, &error),
              &error);
    assert_int_equal(definition.slots.count, 12);
    assert_string_equal(sb_names_at(&definition.slot_names, 7), "p/c-n60-k2/2");
    assert_string_equal(definition.cells.items[5].source, "dfa:n=60,k=4");
    sb_definition_free(&definition);
}

static void spellings_of_one_moment_agree(void **state) {
    (void)state;
    static const char *const spellings[] = {"2030-03-01T08:00:00Z", "2030-03-01 09:00+01:00",
                                            "2030-03-01 02:30 -0530", "2030-03-01T08:00:00.25Z"};
    for (size_t i = 0; i < SB_COUNT(spellings); i++) {
        sb_moment moment;
        sb_error error;
        assert_ok(sb_moment_parse(spellings[i], &moment, &error), &error);
        assert_int_equal(moment, 1898582400000);
        assert_string_equal(sb_moment_format(moment).text, spellings[0]);
    }
}

static void sizes_vary_below_the_bound_but_not_between_teams(void **state) {
    (void)state;
    sb_contest contest = loaded_contest(CATEGORY("'source': 'dfa:n=100,k=2', 'targets': 100"));
    uint32_t least = UINT32_MAX, most = 0;
    for (uint32_t i = 0; i < contest.definition.slots.count; i++) {
        const char *task = sb_names_at(&contest.definition.slot_names, i);
        const sb_cell *cell = contest.definition.cells.items;
        uint32_t size = sb_target_spec_new(&contest.secret, cell, task, "a", 1).recipe.shape.size;
        assert_int_equal(size,
                         sb_target_spec_new(&contest.secret, cell, task, "b", 2).recipe.shape.size);
        least = SB_MIN(least, size);
        most = SB_MAX(most, size);
    }
    assert_int_equal(least, 90);
    assert_int_equal(most, 100);
    sb_contest_free(&contest);
}

static uint64_t budget_of(const char *members) {
    sb_contest contest = loaded_contest(members);
    sb_target_spec spec =
        sb_target_spec_new(&contest.secret, contest.definition.cells.items, "p/c/1", "a", 1);
    sb_target *target;
    sb_error error;
    assert_ok(sb_target_spec_make(&spec, NULL, &target, &error), &error);
    uint64_t budget = target->task.rules.budget;
    sb_target_free(target);
    sb_target_spec_free(&spec);
    sb_contest_free(&contest);
    return budget;
}

static void budgets_are_calibrated_with_a_floor_and_a_multiple(void **state) {
    (void)state;
    uint64_t plain = budget_of(CATEGORY("'source': 'dfa:n=100,k=5', 'budget': 'baseline'"));
    assert_in_range(plain, 3496 / 3, 3496 * 3); /* round the original baseline's median */
    assert_int_equal(budget_of(CATEGORY("'source': 'dfa:n=100,k=5', 'budget': {'baseline': 1.5}")),
                     (3 * plain + 1) / 2);
    assert_int_equal(budget_of(CATEGORY("'source': 'dfa:n=1,k=2', 'budget': 'baseline'")), 100);
    assert_true(budget_of(CATEGORY("'source': 'mealy:n=50,k=3,outputs=2', 'budget': 'baseline'")) >
                100);
}

static void remarks_and_practice_tasks_are_limited(void **state) {
    (void)state;
    sb_contest contest = loaded_contest(PHASE("'practice': true"));
    sb_error error;
    json_t *event = loose_json("{'event': 'practice', 'time': 1, 'team': 'a', "
                               "'task': {'source': 'dfa:n=2,k=2'}}");
    for (int i = 0; i < SB_MAX_PRACTICE_TASKS; i++)
        assert_ok(sb_contest_apply(&contest, event, &error), &error);
    assert_int_equal(sb_contest_apply(&contest, event, &error), SB_LIMIT);
    json_decref(event);
    event = loose_json("{'event': 'announce', 'time': 1, 'text': '%0*d'}", SB_MAX_REMARK + 1, 0);
    assert_int_equal(sb_contest_apply(&contest, event, &error), SB_LIMIT);
    json_decref(event);
    sb_contest_free(&contest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(too_large_a_contest_is_refused),
        cmocka_unit_test(a_grid_gives_a_task_for_each_combination),
        cmocka_unit_test(spellings_of_one_moment_agree),
        cmocka_unit_test(sizes_vary_below_the_bound_but_not_between_teams),
        cmocka_unit_test(budgets_are_calibrated_with_a_floor_and_a_multiple),
        cmocka_unit_test(remarks_and_practice_tasks_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
