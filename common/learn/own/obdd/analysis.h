/* Counterexample analysis: finding the edge that a counterexample e refutes.
 *
 * Follow e down S, and turn it into a sink's string one step at a time. The strings on the way are
 * hybrids, and each step is a link of their chain. There are two sorts of link:
 * - a flip, at a skipped variable where e and the edge's string differ, takes the string's bit;
 * - a swap, at the end of a cross edge, puts the end's access string in place of the edge's string.
 * D is D(e) before the first link and not after the last, so a bisection finds a link across which
 * it changes. That does the work of both Nakamura's searches, over the path and over one label.
 *
 * The search halves the links' odds, not their number, so it costs about the entropy of where the
 * fault lies. The odds are fitted to the links that earlier searches found. */
#pragma once

#include "common/learn/own/obdd/lazy_obddas.h"
#include "common/learn/own/obdd/log_linear.h"
#include "common/learn/parts/bisection.h"

/* A link across which D changes. */
typedef struct {
    uint32_t edge;
    uint32_t level;     /* of the flip; for a swap, the level of the edge's end */
    uint32_t candidate; /* the known node that explains it, if just one does; or SB_NONE */
} sb_edge_fault;

/* One counterexample's chain, as S was when it was built, and the search in it. */
typedef struct {
    sb_string e;
    bool value;
    sb_ids path; /* the edges that e passes */
    /* Each link has a level, a type, and the weight of the links before it. */
    sb_ids levels;
    sb_bytes types;
    SB_VEC(double) before;
    SB_VEC(struct sb_segment) segments;
    double scale, even; /* a link's share is its weight times the one, plus the other */
    sb_bisection search;
} sb_hybrids;

typedef struct {
    sb_log_linear model;
    sb_lazy_obddas *lazy;
    /* The counterexample in hand, and what D(S) gives it from each node on, plus twice the round in
     * which that was worked out. */
    sb_word bits;
    bool value;
    sb_ids values;
    sb_ids pending; /* the nodes that await a value */
    uint32_t round;
    size_t depth; /* the edges that the latest counterexample passed */
} sb_analysis;

void sb_analysis_init(sb_analysis *self, sb_lazy_obddas *lazy);
void sb_analysis_free(sb_analysis *self);
void sb_hybrids_free(sb_hybrids *chain);

/* Builds e's chain. It must then not move in memory. */
sb_status sb_analysis_start(sb_analysis *self, sb_hybrids *chain, sb_string e);

/* Bisects as far as the known answers allow. True once one link is left: D is D(e) before it, and
 * not after it. */
bool sb_hybrids_advance(sb_hybrids *chain, sb_lazy_obddas *lazy);

/* Queues the hybrid that stopped it. */
void sb_hybrids_ask(const sb_hybrids *chain, sb_lazy_obddas *lazy);

/* The fault at the link that is left. Fits the odds to it. */
sb_edge_fault sb_analysis_conclude(sb_analysis *self, const sb_hybrids *chain);

/* Whether S has lost a link that the search has not ruled out. */
bool sb_hybrids_is_stale(const sb_hybrids *chain, const sb_lazy_obddas *lazy);

/* Adds to each edge's `claimed` the chance that the fault lies on it, and lists those edges. Gives
 * the chance that it lies on one claimed before; 1 or more if it may lie on one being scanned. */
double sb_hybrids_claim(const sb_hybrids *chain, sb_lazy_obddas *lazy, sb_ids *edges);
