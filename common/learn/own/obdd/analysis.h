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
 * fault lies. The odds are fitted to the links that earlier searches found.
 *
 * Each step takes a round trip, since two steps in one trip would take three queries. */
#pragma once

#include "common/learn/own/obdd/lazy_obddas.h"
#include "common/learn/own/obdd/log_linear.h"

/* A link across which D changes. */
typedef struct {
    uint32_t edge;
    uint32_t level;     /* of the flip; for a swap, the level of the edge's end */
    uint32_t candidate; /* the known node that explains it, if just one does; or SB_NONE */
} sb_edge_fault;

typedef struct {
    sb_log_linear model;
    /* The rest is of the latest counterexample. */
    sb_lazy_obddas *lazy;
    sb_string e;
    sb_word bits; /* e's; no string is stored during a run */
    bool value;
    sb_ids path; /* the edges that e passes */
    /* The chain. Each link has a level, a type, and the weight of the links before it. */
    sb_ids levels;
    sb_bytes types;
    SB_VEC(double) before;
    SB_VEC(struct sb_segment) segments;
    double scale, even; /* a link's share is its weight times the one, plus the other */
    /* What D(S) gives e from each node on, plus twice the round in which that was worked out. */
    sb_ids values;
    sb_ids pending; /* the nodes that await a value */
    uint32_t round; /* counts the counterexamples */
} sb_analysis;

void sb_analysis_init(sb_analysis *self);
void sb_analysis_free(sb_analysis *self);

/* Finds a link of e's chain before which D is D(e), and after which it is not. */
sb_status sb_analysis_run(sb_analysis *self, sb_lazy_obddas *lazy, sb_string e,
                          sb_edge_fault *fault);
