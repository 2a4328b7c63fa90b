/* Rivest and Schapire's search of a counterexample, on a sparse table. It ends at a breakpoint: a
 * frontier row, and a suffix that tells it from its target. */
#pragma once

#include "common/learn/own/dfa/sparse_table.h"

/* Rows that a word takes through the hypothesis, each with the rest of the word. */
typedef struct {
    SB_VEC(sb_sparse_cell) cells;
    bool predicted; /* the hypothesis's answer */
} sb_path;

/* Of a path whose first cell contradicts the prediction: finds a frontier row that differs from its
 * target on the rest of the word, and gives the index of that cell. Both answers are then in the
 * table. Each query halves the cells or, if they have weights, the weight. */
sb_status sb_path_find_breakpoint(const sb_path *path, sb_sparse_table *table,
                                  const double *weights_before, size_t *breakpoint);

/* Makes a state of a row that its suffix tells from its target, and completes the hypothesis. */
typedef sb_status sb_mender(void *learner, sb_sparse_cell breakpoint);

/* Mends breakpoints for as long as the hypothesis is wrong on the word. */
sb_status sb_mend_counterexample(sb_sparse_table *table, sb_word word, sb_word answer,
                                 sb_mender *mend, void *learner);
