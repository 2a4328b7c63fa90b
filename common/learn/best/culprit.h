/* Rivest and Schapire's search of a counterexample, on a notebook. */
#pragma once

#include "common/learn/best/notebook.h"

/* The rows that a word takes through the hypothesis, each with the rest of the word. */
typedef struct {
    SB_VEC(sb_book_cell) cells;
    bool predicted; /* the hypothesis's answer */
} sb_trail;

/* Gives the whole word as a cell. */
sb_book_cell sb_trail_follow(sb_trail *trail, sb_notebook *book, sb_word word);

/* Follows a counterexample and files its answer, unless the teacher has said otherwise before. */
sb_status sb_trail_follow_counterexample(sb_trail *trail, sb_notebook *book, sb_word word);

/* On a counterexample's trail, finds a frontier row that differs from its target on the rest of the
 * word, and gives the index of that cell. Both answers are then in the notebook. Each query halves
 * the cells or, given a `blame` for each of them, the blame. */
sb_status sb_trail_find_culprit(const sb_trail *trail, sb_notebook *book, const double *blame,
                                size_t *culprit);
