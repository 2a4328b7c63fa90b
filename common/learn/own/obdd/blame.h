/* Finding the edge that a counterexample refutes.
 *
 * Nakamura's two binary searches, over the path and then over one label, are here one search over a
 * chain of hybrids. Each link changes one bit of the counterexample e to the label's, or swaps an
 * edge's string for its end's access string. D is D(e) before the first link and not after the
 * last. The search halves the links' odds, not their number, so it costs about the entropy of where
 * the fault lies, and never more than ceil(log2 m) + 8 queries. */
#pragma once

#include "common/learn/own/obdd/draft.h"
#include "common/learn/own/obdd/odds.h"

typedef struct {
    uint32_t edge;
    uint32_t level;   /* of the bit that changes; for a swap, the level of the edge's end */
    uint32_t suspect; /* the only known node that explains the link, if just one does; or SB_NONE */
} sb_link;

typedef struct {
    sb_odds odds;
    sb_ids path;
    /* The chain. Each link has a level, a site, and the weight of the links before it. */
    sb_ids levels;
    sb_bytes sites;
    SB_VEC(double) before;
    SB_VEC(struct sb_stretch) stretches;
    sb_ids values; /* of each node on e, plus twice the round in which that was worked out */
    sb_ids pending;
    uint32_t round;
} sb_blame;

void sb_blame_init(sb_blame *blame);
void sb_blame_free(sb_blame *blame);

/* Finds a link of e's chain before which D is D(e), and after which it is not. */
sb_status sb_blame_find(sb_blame *blame, sb_draft *draft, sb_string e, sb_link *link);
