/* The classification trees T_0, ..., T_m (Nakamura, section 4.2). T_i takes a string of length i to
 * the node that it reaches, or to mu if it reaches no known node at that length. Only a string that
 * reaches a node of D can pass a twin test, since the bit after it must matter. */
#pragma once

#include "common/learn/parts/obdd/queries.h"

#define SB_MU SB_NONE

typedef enum {
    SB_LEAF,
    SB_SINGLE_TEST, /* a takes the side D(a r) */
    SB_TWIN_TEST,   /* a takes side 1 if D(a r) = 1 and D(a r^) = 0 */
} sb_trees_kind;

typedef struct {
    sb_trees_kind kind;
    uint32_t label;      /* a test's string r; a leaf's node, or SB_MU */
    uint32_t sides;      /* a test's side 0; side 1 follows it */
    sb_string last_twin; /* the string of the last twin test on the way here */
    uint32_t parent;     /* SB_NONE at a root */
    uint32_t size;       /* the leaves below it, or 1 */
} sb_trees_node;

/* pre(string, level) on its way down T_level. */
typedef struct {
    sb_string string;
    uint32_t level;
    uint32_t at;    /* where it is: `level` for the root */
    uint32_t edge;  /* the caller's */
    bool hat_first; /* of this twin test's experiments, the one on r^ comes first */
    bool halfway;   /* the first of the two has passed */
    uint32_t steps; /* the tests that it has left behind */
} sb_string_sift;

typedef SB_VEC(sb_string_sift) sb_string_sifts;

typedef struct {
    sb_queries *queries;
    SB_VEC(sb_trees_node) nodes; /* node i is the root of T_i */
    sb_ids mu_leaves;            /* of each tree */
    sb_ids leaves;               /* of each node of the OBDD */
    sb_ids active;               /* the sifts that have not reached a leaf */
} sb_trees;

/* T_m tests the empty string, and has the sinks as leaves. Each other tree is the leaf mu. */
sb_trees sb_trees_new(sb_queries *queries);
void sb_trees_free(sb_trees *trees);

/* The least level from `level` on whose tree has a test. */
uint32_t sb_trees_next_level(const sb_trees *trees, uint32_t level);

/* Replaces the leaf mu of T_level with a twin test on r, over mu and `node`. Gives the test. */
uint32_t sb_trees_add_twin_test(sb_trees *trees, uint32_t level, sb_string r, uint32_t node);

/* Replaces the leaf `old` with a single test on r, with `node` on `side`. Gives the test. */
uint32_t sb_trees_add_single_test(sb_trees *trees, uint32_t old, sb_string r, uint32_t node,
                                  bool side);

/* The string r of the last twin test on the way to a node v: D(v r) = 1 and D(v r^) = 0. */
static inline sb_string sb_trees_last_twin(const sb_trees *trees, uint32_t node) {
    return trees->nodes.items[trees->leaves.items[node]].last_twin;
}

/* Takes them all to leaves, one experiment of each in a round trip. A twin test stops at the first
 * experiment that decides it. */
sb_status sb_trees_sift(sb_trees *trees, sb_string_sift *sifts, size_t count);

/* What a sift must ask next. */
sb_splice sb_trees_experiment(const sb_trees *trees, const sb_string_sift *sift);

/* Moves a sift on by the answer to that experiment. */
void sb_trees_descend(const sb_trees *trees, sb_string_sift *sift, bool value);

/* The node, or SB_MU, at which a sift ended. */
static inline uint32_t sb_trees_result(const sb_trees *trees, const sb_string_sift *sift) {
    return trees->nodes.items[sift->at].label;
}
