/* What the thrifty learner knows of the target: Nakamura's OBDD with access strings and his trees,
 * with each edge's history and an index of the used levels, which are those that have nodes. */
#pragma once

#include "common/learn/parts/obdd/obddas.h"
#include "common/learn/parts/obdd/trees.h"

/* How an edge came to end where it does. */
typedef enum {
    SB_EDGE_GUESSED,   /* it goes straight to the sink that its string reaches */
    SB_EDGE_INHERITED, /* it is the lower part of an edge that was cut */
    SB_EDGE_TREE,      /* its string became a new node's access string */
    SB_EDGE_CORRECTED, /* a counterexample moved it to a known node */
    SB_EDGE_SCANNED,   /* a scan did */
    SB_EDGE_ORIGINS
} sb_edge_origin;

typedef struct {
    /* Since it last moved: */
    sb_edge_origin origin;
    bool is_cross;     /* sb_obddas_is_cross_edge, which compares whole strings */
    sb_string witness; /* a twin test that its string passes at its end's level */
    uint32_t passed;   /* counterexamples that passed it, and refuted another edge */
    uint32_t probed;   /* probes that started from it */
    /* Since it was made: */
    uint32_t wasted;  /* queries spent on its corrections */
    double boost;     /* multiplies the odds of its scan: 1, and more after each correction */
    uint32_t scanned; /* the level from which its scan goes on */
    /* Of the work under way: */
    bool is_scanning;
    double claimed; /* the chances of the repairs that suspect it, added up */
} sb_edge_history;

typedef struct {
    sb_string_pool pool;
    sb_queries queries;
    sb_obddas s;
    sb_trees trees;
    SB_VEC(sb_edge_history) history; /* of each edge */
    sb_ids *levels;                  /* the nodes at each level below m */
    sb_ids used;                     /* the levels that have any, in order, and then m */
    uint32_t *rank;                  /* of each level: how many used ones come before it */
    sb_ids moved;                    /* the edges that await a scan */
    uint32_t balanced;               /* how often a tree has been rebuilt */
} sb_lazy_obddas;

/* D(S) is the constant 1, and the root's edge is not set. This must not move in memory. */
void sb_lazy_init(sb_lazy_obddas *lazy, sb_oracle *oracle);
void sb_lazy_free(sb_lazy_obddas *lazy);

/* Adds the node that the edge's string reaches at `level`, and ends the edge there. */
uint32_t sb_lazy_add_node(sb_lazy_obddas *lazy, uint32_t edge, uint32_t level, sb_string witness);

/* Sets an edge with no history but its origin and witness. */
void sb_lazy_set_edge(sb_lazy_obddas *lazy, uint32_t edge, sb_string string, uint32_t to,
                      sb_edge_origin origin, sb_string witness);

/* Gives an edge a new end. */
void sb_lazy_move(sb_lazy_obddas *lazy, uint32_t edge, uint32_t to, sb_edge_origin origin,
                  sb_string witness);

/* The value that D(S) gives a string from `node` on. */
bool sb_lazy_predict(const sb_lazy_obddas *lazy, uint32_t node, sb_string string);

/* Whether D(S) is wrong on an assignment that has this value. */
bool sb_lazy_refuted_by(const sb_lazy_obddas *lazy, sb_word assignment, bool value);

/* The same, for a string that has been answered. */
bool sb_lazy_is_wrong_on(const sb_lazy_obddas *lazy, sb_string string);

/* Whether an edge's string, read from `node` on, soon comes to the edge's end. */
bool sb_lazy_is_on_path(const sb_lazy_obddas *lazy, uint32_t edge, uint32_t node);

/* The used levels that an edge skips before `level`. */
static inline uint32_t sb_lazy_distance(const sb_lazy_obddas *lazy, uint32_t edge, uint32_t level) {
    return lazy->rank[level] - lazy->rank[sb_obddas_first_skipped(&lazy->s, edge)];
}
