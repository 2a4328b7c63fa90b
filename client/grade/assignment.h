/* An assignment: how a program is started, and the checks that earn points
 * (docs/guide/homework.md). */
#pragma once

#include "client/bench/suite.h"

enum {
    /* Limit (homework): checks in an assignment. */
    SB_MAX_CHECKS = 100,
    /* Limit (homework): a check's `runs`. */
    SB_MAX_CHECK_RUNS = 1000,
    /* Limit (homework): the seconds of one run; a check's `time_limit` changes it. */
    SB_DEFAULT_CHECK_SECONDS = 10,
    /* Limit (homework): the MiB of memory of one run; a check's `memory_limit` changes it. */
    SB_DEFAULT_CHECK_MEMORY = 1024,
};

typedef struct {
    double points;
    uint64_t runs;
    bool by_score;        /* a run earns its share of the test words; or else all or nothing */
    const char *textbook; /* the algorithm whose queries stand beside the student's */
} sb_check;

typedef struct {
    const char *run;
    sb_names run_words; /* those that may be names of files */
    sb_names files;     /* the paths of the lecturer's files that go beside every submission */
    SB_VEC(sb_check) checks;
    /* An experiment for each check, with the textbook algorithm as its only learner, and no seeds.
     */
    sb_suite suite;
} sb_assignment;

/* Free it either way. */
sb_status sb_assignment_load(const char *path, sb_assignment *assignment, sb_error *error);
void sb_assignment_free(sb_assignment *assignment);

/* The first columns of marks.csv, which no check may be named after. NULL ends them. */
extern const char *const sb_mark_columns[];
