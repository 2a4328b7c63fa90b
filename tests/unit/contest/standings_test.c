#include "common/contest/standings.h"
#include "tests/support/contests.h"
#include "tests/support/test.h"

#include <math.h>

enum {
    TEAMS = 5,
    SLOTS = 5, /* two by accuracy, then three by queries */
    COST = 7,
    WEIGHT = 3
};

static const char *const names[TEAMS] = {"a", "b", "c", "d", "e"};

#define GRID                                                                                       \
    "'categories': [{'name': 'tested', 'source': 'dfa:n=9,k=2', 'targets': 2}, {'name': 'exact', " \
    "'source': 'dfa:n=9,k=2', 'targets': 3, 'scoring': 'queries', 'equivalence_cost': 7, "         \
    "'weight': 3}]"

static sb_scorebook entrants(void) {
    sb_scorebook book = {0};
    for (int i = 0; i < TEAMS; i++)
        sb_vec_push(&book.entrants, (sb_entrant){names[i], i != TEAMS - 1});
    return book;
}

static sb_result random_result(sb_random *random) {
    sb_result result = {.entrant = (uint32_t)sb_random_below(random, TEAMS),
                        .slot = (uint32_t)sb_random_below(random, SLOTS),
                        .ended = 1000 * (1 + (sb_moment)sb_random_below(random, 100)),
                        .right = (uint32_t)sb_random_below(random, 1801),
                        .total = 1800};
    result.counts.membership = 1 + sb_random_below(random, 50);
    result.counts.equivalence = sb_random_below(random, 5);
    result.exact = sb_random_below(random, 2);
    result.submitted = sb_random_below(random, 2);
    return result;
}

/* The rules as docs/reference/contests.md words them. A `team` of -1 stands for the ranked ones. */
static double least_cost(const sb_scorebook *book, int team, uint32_t slot, sb_moment cutoff) {
    double least = INFINITY;
    for (const sb_result *r = book->results.items; r < book->results.items + book->results.count;
         r++)
        if ((team < 0 ? r->entrant != TEAMS - 1 : (int)r->entrant == team) && r->slot == slot &&
            r->exact && r->ended <= cutoff)
            least = fmin(least, (double)(r->counts.membership + COST * r->counts.equivalence));
    return least;
}

static double points(const sb_scorebook *book, int team, uint32_t slot, sb_moment cutoff) {
    double own = least_cost(book, team, slot, cutoff), best = 0;
    double mark = least_cost(book, -1, slot, cutoff);
    if (slot >= 2)
        return isinf(own) ? 0 : isinf(mark) ? 100 : 100 * mark / own;
    for (const sb_result *r = book->results.items; r < book->results.items + book->results.count;
         r++)
        if ((int)r->entrant == team && r->slot == slot && r->ended <= cutoff)
            best = fmax(best, r->exact ? 100 : r->submitted ? r->right / 18.0 : 0);
    return best;
}

/* The last slot is void. */
static double expected_score(const sb_scorebook *book, const json_t *row, sb_moment cutoff) {
    int team = *json_string_value(json_object_get(row, "team")) - 'a';
    double tested = (points(book, team, 0, cutoff) + points(book, team, 1, cutoff)) / 2;
    double exact = (points(book, team, 2, cutoff) + points(book, team, 3, cutoff)) / 2;
    return (tested + WEIGHT * exact) / (1 + WEIGHT);
}

static void check_table(const sb_contest *contest, const sb_scorebook *book, sb_moment cutoff) {
    json_t *standings = sb_standings(contest, book, 0, cutoff), *row;
    size_t i;
    double above = INFINITY;
    assert_int_equal(json_array_size(json_object_get(standings, "teams")), TEAMS);
    json_array_foreach(json_object_get(standings, "teams"), i, row) {
        double score = json_real_value(json_object_get(row, "score"));
        assert_true(fabs(score - expected_score(book, row, cutoff)) < 6e-5 && score <= above);
        above = score;
    }
    json_decref(standings);
}

static void check_progress(const sb_contest *contest, const sb_scorebook *book, sb_moment cutoff) {
    json_t *progress = sb_progress(contest, book, 0, cutoff), *row, *time;
    size_t i, point;
    json_array_foreach(json_object_get(progress, "teams"), i, row) {
        double score = 0;
        json_array_foreach(json_object_get(progress, "times"), point, time) {
            sb_moment moment;
            sb_error error;
            assert_ok(sb_moment_parse(json_string_value(time), &moment, &error), &error);
            score = json_real_value(json_array_get(json_object_get(row, "scores"), point));
            assert_true(moment <= cutoff && fabs(score - expected_score(book, row, moment)) < 6e-5);
        }
        assert_true(fabs(score - expected_score(book, row, cutoff)) < 6e-5);
    }
    json_decref(progress);
}

static void scores_follow_the_written_rules(void **state) {
    (void)state;
    sb_contest contest = loaded_contest("'phases': [{'name': 'p'}], " GRID);
    apply_event(&contest,
                loose_json("{'event': 'void', 'time': 1, 'task': 'p/exact/3', 'reason': 'r'}"));
    sb_random random = sb_random_from(sb_key_from_seed(1));
    for (uint64_t round = 0; round < 200; round++) {
        sb_scorebook book = entrants();
        for (uint64_t i = 0; i < round; i++)
            sb_vec_push(&book.results, random_result(&random));
        sb_moment cutoff = round % 2 ? SB_NEVER : 50000;
        check_table(&contest, &book, cutoff);
        check_progress(&contest, &book, cutoff);
        sb_scorebook_free(&book);
    }
    sb_contest_free(&contest);
}

static void assert_order(const char *tie_breaks, const char *expected) {
    static const sb_result results[] = {
        {0, .ended = 3, .counts = {.membership = 5, .symbols = 9, .equivalence = 2}, .exact = true},
        {1, .ended = 2, .counts = {.membership = 5, .symbols = 8, .equivalence = 3}, .exact = true},
        {2, .ended = 1, .counts = {.membership = 6, .symbols = 7, .equivalence = 1}, .exact = true},
        {2, .slot = 1, .ended = 1, .submitted = true, .total = 1800},
        {4, .ended = 1, .exact = true},
    };
    char *members = sb_format("'phases': [{'name': 'p'}], 'tie_breaks': [%s], " GRID, tie_breaks);
    sb_contest contest = loaded_contest(members);
    sb_scorebook book = entrants();
    sb_vec_append(&book.results, results, SB_COUNT(results));
    json_t *standings = sb_standings(&contest, &book, 0, SB_NEVER), *row;
    sb_text order = {0};
    size_t i;
    json_array_foreach(json_object_get(standings, "teams"), i, row)
        sb_text_printf(&order, "%s%lld", json_string_value(json_object_get(row, "team")),
                       json_integer_value(json_object_get(row, "rank")));
    assert_string_equal(order.items, expected);
    sb_vec_free(&order);
    json_decref(standings);
    sb_scorebook_free(&book);
    sb_contest_free(&contest);
    free(members);
}

static void ties_are_broken_in_the_given_order(void **state) {
    (void)state;
    assert_order("", "a1b1c1e0d4");
    assert_order("'membership'", "e0a1b1c3d4");
    assert_order("'membership', 'symbols'", "e0b1a2c3d4");
    assert_order("'equivalence'", "e0c1a2b3d4");
    assert_order("'time'", "c1e0b2a3d4");
    assert_order("'finished'", "c1a2b2e0d4");
}

static void the_cutoff_follows_the_file_and_the_rulings(void **state) {
    (void)state;
    sb_contest contest = loaded_contest("'phases': [{'name': 'p', 'freeze': '1970-01-01 00:01Z', "
                                        "'end': '1970-01-01 00:02Z'}], " GRID);
    assert_int_equal(sb_contest_cutoff(&contest, 0, 59999), SB_NEVER);
    apply_event(&contest, loose_json("{'event': 'freeze', 'time': 10, 'phase': 'p'}"));
    assert_int_equal(sb_contest_cutoff(&contest, 0, 20), 10);
    apply_event(&contest, loose_json("{'event': 'unfreeze', 'time': 30, 'phase': 'p'}"));
    assert_int_equal(sb_contest_cutoff(&contest, 0, 40), SB_NEVER);
    assert_int_equal(sb_contest_cutoff(&contest, 0, 130000), 60000); /* past the phase's end */
    apply_event(&contest, loose_json("{'event': 'close', 'time': 140000}"));
    assert_int_equal(sb_contest_cutoff(&contest, 0, 140000), SB_NEVER);
    sb_contest_free(&contest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_follow_the_written_rules),
        cmocka_unit_test(ties_are_broken_in_the_given_order),
        cmocka_unit_test(the_cutoff_follows_the_file_and_the_rulings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
