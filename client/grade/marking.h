/* Marking: a sweep of a hand-in's programs over an assignment's checks, and the points from it. */
#pragma once

#include "client/bench/rows.h"
#include "client/grade/hand_in.h"

/* Completes the assignment's suite with the submissions that can be run, and with targets that
 * follow from the key. The suite borrows from the hand-in. */
sb_status sb_marking_plan(sb_assignment *assignment, const sb_hand_in *hand_in, const sb_key *key,
                          sb_error *error);

/* The key that is kept in DIR, so that late work meets the same targets; made if there is none. */
sb_status sb_marking_key(const char *folder, sb_key *key, sb_error *error);

/* The rows of one learner on one check. */
typedef struct {
    const sb_row *first;
    size_t count, stride;
} sb_check_runs;

static inline const sb_row *sb_check_run(const sb_check_runs *runs, size_t number) {
    return runs->first + number * runs->stride;
}

/* Learner 0 is the textbook algorithm; then come the submissions that have no fault, in order. */
sb_check_runs sb_check_runs_of(const sb_assignment *assignment, const sb_rows *rows, size_t check,
                               size_t learner);

/* Whether its last model equals the target. */
bool sb_check_run_is_right(const sb_row *row);
size_t sb_check_runs_right(const sb_check_runs *runs);

/* To two decimal places, and short of full marks unless every run earned them. */
double sb_check_points(const sb_check *check, const sb_check_runs *runs);
