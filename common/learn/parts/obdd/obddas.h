/* S, an OBDD with access strings (Nakamura, section 4.2). A node is known by its access string, a
 * prefix that reaches it in the target D. An edge (u, v) has a label l(u, v) of |v| - |u| bits.
 * D(S) is the plain OBDD that keeps only the first bit of each label.
 *
 * Nodes are the rows of the hypothesis, so D(S) is always at hand. A node's level is the length of
 * its access string: its variable, or m for a sink. The dummy root has no row, only its edge,
 * SB_ROOT_EDGE, whose label is empty once the first variable has a node. */
#pragma once

#include "common/learn/parts/obdd/string_pool.h"
#include "common/model/hypothesis.h"
#include "common/model/obdd.h"

/* Node u's edges are 2u and 2u + 1, by their first bit. The sinks have none. */
enum {
    SB_ROOT_EDGE = 2 * SB_SINKS - 1
};

typedef struct {
    sb_string string;        /* u · l(u, v), then anything */
    uint32_t to;             /* v, or SB_NONE before the edge is set */
    uint32_t previous, next; /* among the edges into v */
} sb_obddas_edge;

typedef struct {
    sb_string access;
    uint32_t first_in; /* SB_NONE if no edge enters */
} sb_obddas_node;

typedef struct {
    sb_hypothesis hypothesis; /* D(S) */
    sb_string_pool *pool;
    SB_VEC(sb_obddas_node) nodes;
    SB_VEC(sb_obddas_edge) edges;
} sb_obddas;

/* The two sinks, with no access strings yet; D(S) is the constant 1. Borrows the pool. */
sb_obddas sb_obddas_new(sb_string_pool *pool);
void sb_obddas_free(sb_obddas *s);

/* Takes the first row that is no node, and adds it if need be. Until its edges are set, both lead
 * to `like` in D(S), which so stays a usable guess. */
uint32_t sb_obddas_add(sb_obddas *s, sb_string access, uint32_t level, uint32_t like);

void sb_obddas_set_edge(sb_obddas *s, uint32_t edge, sb_string string, uint32_t to);

/* The label keeps its bits, and shrinks or grows to fit. */
static inline void sb_obddas_redirect(sb_obddas *s, uint32_t edge, uint32_t to) {
    sb_obddas_set_edge(s, edge, s->edges.items[edge].string, to);
}

static inline uint32_t sb_obddas_level(const sb_obddas *s, uint32_t node) {
    return sb_obdd_variable(&s->hypothesis.machine, node);
}

/* An edge skips the variables from this one up to its end's level. */
static inline uint32_t sb_obddas_first_skipped(const sb_obddas *s, uint32_t edge) {
    return edge == SB_ROOT_EDGE ? 0 : sb_obddas_level(s, edge / 2) + 1;
}

/* Whether the edge is set, and skips the variable. */
static inline bool sb_obddas_skips(const sb_obddas *s, uint32_t edge, uint32_t variable) {
    uint32_t to = s->edges.items[edge].to;
    return to != SB_NONE && sb_obddas_first_skipped(s, edge) <= variable &&
           variable < sb_obddas_level(s, to);
}

/* The edge by which an assignment leaves a node. */
static inline uint32_t sb_obddas_exit(const sb_obddas *s, uint32_t node, sb_word assignment) {
    return 2 * node + sb_assignment_get(assignment.symbols, sb_obddas_level(s, node));
}

/* The edge by which a stored string leaves a node. */
static inline uint32_t sb_obddas_edge_of(const sb_obddas *s, uint32_t node, sb_string string) {
    return sb_obddas_exit(s, node, sb_pool_word(s->pool, string));
}

/* v · suf(r, m - |v|). With `hat`, the suffix has its first bit flipped. */
static inline sb_splice sb_obddas_from(const sb_obddas *s, uint32_t v, sb_string r, bool hat) {
    return (sb_splice){s->nodes.items[v].access, sb_obddas_level(s, v), r, hat};
}

/* Whether u · l(u, v) is another string than v, which is no sink. Only such an edge can end at the
 * wrong node of its level. */
bool sb_obddas_is_cross_edge(const sb_obddas *s, uint32_t edge);

/* Replaces `edges` with those that the assignment passes, from SB_ROOT_EDGE to a sink. */
void sb_obddas_path(const sb_obddas *s, sb_word assignment, sb_ids *edges);
