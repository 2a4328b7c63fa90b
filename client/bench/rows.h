/* One row a run. Workers append theirs to files under DIR/runs, a file for each part of the sweep,
 * and whatever rows are there count as done. */
#pragma once

#include "client/bench/suite.h"

/* The columns of a row. Those before `experiment` are feedback for a program's author, and the rest
 * are results.csv's. `id` is last, so a row that has it is whole. Most are the keys of a run's
 * result (docs/reference/runs.md). The others are:
 *
 *   experiment, target, learner  the names that the suite gives them
 *   status, error  ok, failed, timeout, memory or crashed, and why. A run that was cut off keeps
 *                  its counts so far
 *   correct        empty if a server did not tell
 *   learning       `membership` less `testing`
 *   score          accuracy as a contest scores it: a wrong model loses at least one word
 *   curve          QUERIES:ACCURACY for the hypotheses along the way, on test words that may have
 *                  been asked. It and `score` are filled where the suite asks for `accuracy`, or
 *                  where a run can end inexact and is not `until_correct`
 *   generator      the method that drew the target
 *   target_hash    equal for equal machines; of a server's target, it only tells it from its
 *                  replacements
 *   id             the run's, and the name of its log
 *
 * `source`, `output`, `order`, `seed`, `rules`, the budgets, `tester`, `effort`, `until_correct`,
 * `cache`, `program` and `version` are what `sibyl learn --local` needs to repeat the run. */
#define SB_COLUMNS(X)                                                                              \
    X(SB_C_DIFFERENCE, "difference")                                                               \
    X(SB_C_STDERR, "stderr")                                                                       \
    X(SB_C_EXPERIMENT, "experiment")                                                               \
    X(SB_C_TARGET, "target")                                                                       \
    X(SB_C_SEED, "seed")                                                                           \
    X(SB_C_LEARNER, "learner")                                                                     \
    X(SB_C_ALGORITHM, "algorithm")                                                                 \
    X(SB_C_STATUS, "status")                                                                       \
    X(SB_C_KIND, "kind")                                                                           \
    X(SB_C_SIZE, "size")                                                                           \
    X(SB_C_MEMBERSHIP, "membership")                                                               \
    X(SB_C_LEARNING, "learning")                                                                   \
    X(SB_C_TESTING, "testing")                                                                     \
    X(SB_C_RESETS, "resets")                                                                       \
    X(SB_C_SYMBOLS, "symbols")                                                                     \
    X(SB_C_COST, "cost")                                                                           \
    X(SB_C_LEARNING_COST, "learning_cost")                                                         \
    X(SB_C_TESTING_COST, "testing_cost")                                                           \
    X(SB_C_EQUIVALENCE, "equivalence")                                                             \
    X(SB_C_ROUND_TRIPS, "round_trips")                                                             \
    X(SB_C_LEARNER_SECONDS, "learner_seconds")                                                     \
    X(SB_C_SECONDS, "seconds")                                                                     \
    X(SB_C_EXACT, "exact")                                                                         \
    X(SB_C_CORRECT, "correct")                                                                     \
    X(SB_C_ENDING, "ending")                                                                       \
    X(SB_C_TESTS_PASSED, "tests_passed")                                                           \
    X(SB_C_STATES_COVERED, "states_covered")                                                       \
    X(SB_C_ACCURACY, "accuracy")                                                                   \
    X(SB_C_SCORE, "score")                                                                         \
    X(SB_C_BUDGET, "budget")                                                                       \
    X(SB_C_COST_BUDGET, "cost_budget")                                                             \
    X(SB_C_ERROR, "error")                                                                         \
    X(SB_C_SOURCE, "source")                                                                       \
    X(SB_C_OUTPUT, "output")                                                                       \
    X(SB_C_ORDER, "order")                                                                         \
    X(SB_C_GENERATOR, "generator")                                                                 \
    X(SB_C_TARGET_SIZE, "target_size")                                                             \
    X(SB_C_TARGET_HASH, "target_hash")                                                             \
    X(SB_C_RULES, "rules")                                                                         \
    X(SB_C_TESTER, "tester")                                                                       \
    X(SB_C_EFFORT, "effort")                                                                       \
    X(SB_C_UNTIL_CORRECT, "until_correct")                                                         \
    X(SB_C_CACHE, "cache")                                                                         \
    X(SB_C_PROGRAM, "program")                                                                     \
    X(SB_C_VERSION, "version")                                                                     \
    X(SB_C_CURVE, "curve")                                                                         \
    X(SB_C_ID, "id")

typedef enum {
#define X(id, name) id,
    SB_COLUMNS(X)
#undef X
    SB_COLUMN_COUNT
} sb_column;

const char *sb_column_name(sb_column column);

/* The text of each column; all NULL for a run that has no row. */
typedef struct {
    const char *cells[SB_COLUMN_COUNT];
} sb_row;

static inline bool sb_row_exists(const sb_row *row) {
    return row->cells[SB_C_ID];
}

static inline bool sb_row_succeeded(const sb_row *row) {
    return sb_row_exists(row) && !strcmp(row->cells[SB_C_STATUS], "ok");
}

/* Whether the run finished with a model that is known to equal its target. */
static inline bool sb_row_is_right(const sb_row *row) {
    return sb_row_succeeded(row) && !strcmp(row->cells[SB_C_CORRECT], "true");
}

static inline bool sb_row_is_current(const sb_row *row) {
    return sb_row_exists(row) && !strcmp(row->cells[SB_C_VERSION], SB_VERSION);
}

/* NAN where the cell is empty. */
double sb_row_number(const sb_row *row, sb_column column);

typedef struct {
    sb_row *items;         /* one for each of the suite's runs */
    bool found;            /* any at all */
    SB_VEC(sb_text) texts; /* that the cells point into */
} sb_rows;

/* Finds each run's row, preferring this version's and then one that succeeded. A server's target
 * has the rows of one machine only: the one that is served, or if no server was asked, that of its
 * last row. Free `*rows` either way. */
sb_status sb_rows_read(const char *folder, const sb_suite *suite, sb_rows *rows, sb_error *error);
void sb_rows_free(sb_rows *rows);

sb_status sb_rows_discard(const char *folder, sb_error *error);

/* Forked processes may share one. */
typedef struct {
    int file;
    char *path;
} sb_row_file;

/* Makes the folders, and refuses a file that another sweep has open. Close it either way. Reading
 * the rows drops this process's lock, so read them first. */
sb_status sb_row_file_open(const char *folder, uint64_t part, uint64_t parts, sb_row_file *file,
                           sb_error *error);
void sb_row_file_close(sb_row_file *file);

/* Appends the members of `row` that are columns, in one write, and releases it. */
sb_status sb_row_file_add(const sb_row_file *file, json_t *row, sb_error *error);
