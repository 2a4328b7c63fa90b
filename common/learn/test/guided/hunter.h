/* Writes tests for a small hypothesis. It keeps a pool of mutants that no word so far has killed,
 * the learner's words included, and takes the steps that kill the most for their cost. */
#pragma once

#include "common/learn/test/guided/mutant.h"

/* A step of the words so far. */
typedef struct {
    uint32_t transition; /* SB_NONE for a reset */
    uint32_t earlier;    /* the last step on the same transition; 0 if none was */
} sb_footprint;

/* A point of the search for a word that kills a mutant. */
typedef struct {
    uint32_t state; /* the hypothesis's */
    sb_mutant_place at;
    uint32_t parent, symbol;
} sb_chase_node;

/* Zeroed, it has seen no hypothesis. */
typedef struct {
    sb_mutant_odds odds;
    SB_VEC(sb_mutant) pool;
    SB_VEC(sb_footprint) trail;
    sb_ids latest; /* by transition: its last step in the trail; 0 if it has none */
    size_t words;  /* of those asked, how many the trail has */
    size_t tests;  /* written for this hypothesis */

    SB_VEC(sb_chase_node) nodes;
    sb_bytes reached;  /* by the search: a pair of states, and the flags */
    sb_bytes is_taken; /* by transition: whether `plan` takes it */
    sb_symbols plan, best_plan;
    double best_worth;
} sb_hunter;

void sb_hunter_free(sb_hunter *hunter);

/* For when the walker has surveyed another hypothesis. */
void sb_hunter_forget(sb_hunter *hunter);

/* Whether it has run out of mutants for this hypothesis. */
static inline bool sb_hunter_is_done(const sb_hunter *hunter) {
    return hunter->tests && !hunter->pool.count;
}

/* Writes a test, after sb_walker_reset; or nothing, if it finds no mutant to kill. `asked` holds
 * whole words, and only grows. */
void sb_hunt(sb_hunter *hunter, sb_walker *walker, const sb_words *asked);
