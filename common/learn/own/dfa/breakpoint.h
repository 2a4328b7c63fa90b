/* Rivest and Schapire's search of a counterexample, on a sparse table. It ends at a breakpoint: a
 * frontier row, and a suffix that tells it from its target. */
#pragma once

#include "common/learn/own/dfa/sparse_table.h"
#include "common/learn/parts/bisection.h"

/* Rows that a word takes through the hypothesis, each with the rest of the word. */
typedef struct {
    SB_VEC(sb_sparse_cell) cells;
    bool predicted; /* the hypothesis's answer */
} sb_path;

/* Begins the search of a path whose first cell contradicts the prediction. Each query halves the
 * cells or, if they have weights, the weight. Borrows the weights. */
sb_bisection sb_path_search(const sb_path *path, const double *weights_before);

/* Narrows the search by the answers in the table. True if it needs that of cell `search->at`.
 * Otherwise cell `search->low` is the breakpoint, and both its answers are in the table. */
bool sb_path_narrow(const sb_path *path, const sb_sparse_table *table, sb_bisection *search);

/* Makes a state of a row that its suffix tells from its target, and completes the hypothesis. */
typedef sb_status sb_mender(void *learner, sb_sparse_cell breakpoint);

/* Mends breakpoints for as long as the hypothesis is wrong on the word. */
sb_status sb_mend_counterexample(sb_sparse_table *table, sb_word word, sb_word answer,
                                 sb_mender *mend, void *learner);
