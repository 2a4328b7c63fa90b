/* How likely each candidate is to be a transition's target: the prior, times how well the
 * hypothesis, started at the candidate, reproduces what has been seen after the transition. */
#pragma once

#include "common/learn/own/mealy/prior.h"
#include "common/learn/parts/ads.h"
#include "common/learn/parts/basis.h"

/* Zeroed is empty. */
typedef struct {
    sb_prior prior;
    bool is_wary;               /* a guess does not count in the prior, only a sole candidate */
    sb_candidates candidates;   /* those last weighed */
    SB_VEC(double) likelihoods; /* theirs, by state */
    uint32_t time;              /* in the tree, when they were */
    SB_VEC(sb_node_pair) pairs;
    sb_symbols word;
} sb_posterior;

void sb_posterior_free(sb_posterior *posterior);

/* Weighs the candidates of a transition that has some, and makes the likeliest its target. Gives
 * the doubt: the chance that another one is. */
double sb_posterior_weigh(sb_posterior *posterior, sb_basis *basis, uint32_t transition);

/* The same, and quicker, for the transition last weighed, if it has only been probed since. */
double sb_posterior_reweigh(sb_posterior *posterior, sb_basis *basis, uint32_t transition);

/* Weighs every state for a transition that is yet to be explored, by the prior alone. */
void sb_posterior_expect(sb_posterior *posterior, const sb_basis *basis, uint32_t transition);
