/* Tests of placed rows. A test is a cell: it starts at one row and runs on through others, so that
 * one answer checks them all. */
#pragma once

#include "common/base/random.h"
#include "common/learn/own/dfa/breakpoint.h"
#include "common/learn/own/dfa/forecast.h"

/* The search of a failed test for its breakpoint, which takes one step a round trip. */
typedef struct {
    sb_path path;
    sb_reals weights_before; /* each cell of the path, and its end: the doubt so far */
    sb_bisection bisection;
} sb_search;

typedef struct {
    sb_placer *placer;
    const sb_forecast *forecast;
    sb_random random;
    sb_reals worth; /* by row: what checking it would gain; 0 once a test or a search takes it */
    SB_VEC(sb_sparse_cell) tests; /* in the table's batch */
    SB_VEC(sb_search) searches;
    sb_bytes suspected; /* by row: whether a search may end there */
    uint64_t quiet;     /* tests since one failed */
    sb_symbols suffix;
    sb_path path;
} sb_checker;

/* Borrows the placer and the forecast. */
sb_checker sb_checker_new(sb_placer *placer, const sb_forecast *forecast, sb_key key);
void sb_checker_free(sb_checker *checker);

/* Begins a batch of tests, on a fresh forecast. */
void sb_checker_begin(sb_checker *checker);

/* Adds a test from a placed row, which no other test of the batch starts from. False if the
 * word that it picked was known. */
bool sb_checker_plan(sb_checker *checker, uint32_t row);

/* Starts a search for each answer already in hand that the hypothesis gets wrong. */
void sb_checker_recall(sb_checker *checker);

/* Adds each search's next query to the table's batch. */
void sb_checker_want(sb_checker *checker);

/* Once the batch is answered: starts a search for each test that failed, and promotes the
 * breakpoint of each search that has ended. */
void sb_checker_conclude(sb_checker *checker);
