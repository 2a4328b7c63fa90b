/* The search behind every counterexample analysis (Rivest and Schapire, 1993). An experiment gives
 * one answer at position `low` and another at `high`, so it changes between two neighbours:
 *
 *     sb_bisection search = {low, high};
 *     while (sb_bisection_next(&search))
 *         sb_bisection_narrow(&search, the answer at search.at is the one at low);
 *
 * They are then `search.low` and `search.high`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct sb_bisection sb_bisection;

/* Picks a position strictly between `low` and `high`. */
typedef size_t sb_cut(const sb_bisection *search);

struct sb_bisection {
    size_t low, high;
    sb_cut *cut; /* NULL for sb_cut_in_half */
    /* For sb_cut_by_weight: how likely the change is to come before a position, in any unit. */
    double (*weight_before)(const void *context, size_t position);
    const void *context;

    size_t at; /* the position to try */
    unsigned steps;
};

/* Sets `at`, or gives false once `low` and `high` are neighbours. */
bool sb_bisection_next(sb_bisection *search);

static inline void sb_bisection_narrow(sb_bisection *search, bool like_low) {
    *(like_low ? &search->low : &search->high) = search->at;
}

/* Takes ceil(log2 length) steps. */
size_t sb_cut_in_half(const sb_bisection *search);

/* Gallops back from `high`: about 2 log2 d steps for a change d positions before it. */
size_t sb_cut_from_end(const sb_bisection *search);

/* Halves the weight, so that the steps are about the entropy of where the change lies. */
size_t sb_cut_by_weight(const sb_bisection *search);
