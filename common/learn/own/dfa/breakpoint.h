/* Rivest and Schapire's search of a counterexample, on a notebook. */
#pragma once

#include "common/learn/own/dfa/sparse_table.h"

/* Rows that a word takes through the hypothesis, each with the rest of the word. */
typedef struct {
    SB_VEC(sb_book_cell) cells;
    bool predicted; /* the hypothesis's answer */
} sb_trail;

/* Of a trail whose first cell belies the prediction: finds a frontier row that differs from its
 * target on the rest of the word, and gives the index of that cell. Both answers are then in the
 * notebook. Each query halves the cells or, given a `blame` for each of them, the blame. */
sb_status sb_trail_find_culprit(const sb_trail *trail, sb_notebook *book, const double *blame,
                                size_t *culprit);

/* Makes a state of a row that differs from its target on the suffix, and completes the hypothesis.
 */
typedef sb_status sb_mender(void *learner, sb_book_cell culprit);

/* Mends culprits for as long as the hypothesis is wrong on the word. */
sb_status sb_mend_counterexample(sb_notebook *book, sb_word word, sb_word answer, sb_mender *mend,
                                 void *learner);
