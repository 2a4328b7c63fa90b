/* One adaptive query that tells weighted candidates apart, for as long as it has much to tell. */
#pragma once

#include "common/base/random.h"
#include "common/learn/parts/ads.h"

enum {
    SB_PROBE_SAMPLE = 16 /* candidates for which a sequence is planned; more gain nothing */
};

/* Zeroed but for `random`, it is empty. */
typedef struct {
    sb_random random;
    size_t depth; /* of the deepest state; the owner keeps it up to date */
    sb_ads ads;
    sb_candidates sample;
    sb_symbols stretch;
} sb_prober;

void sb_prober_free(sb_prober *prober);

/* Asks from `node`, which is apart from none of the candidates: two or more nodes of the basis.
 * Afterwards it is apart from at least one. Uses `candidates` up. */
sb_status sb_probe(sb_prober *prober, sb_observations *tree, uint32_t node,
                   sb_candidates *candidates);

/* Appends the word that a probe would most likely come to, for a query that cannot wait. */
void sb_probe_preset(sb_prober *prober, const sb_observations *tree,
                     const sb_candidates *candidates, sb_symbols *word);
