/* Finding counterexamples with membership queries alone.
 *
 * If D(S) is wrong at all, then some edge is wrong: its node's access string, its bit and some
 * suffix make a counterexample. So a probe picks an edge and draws a suffix. Probes start at the
 * root while that finds faults, which mends the busiest edges first, and then more and more at the
 * edges that have been probed least.
 *
 * Where one value is rare, parts of the function lie far from all that is known. So last comes a
 * sweep through all assignments, which is the longer the rarer that value has proved. */
#pragma once

#include "common/learn/own/obdd/lazy_obddas.h"

/* Zeroed, but for `random`, is new. */
typedef struct {
    sb_random random;
    sb_symbols assignment;
    sb_words batch;
    sb_ids edges;   /* where each of the batch starts */
    sb_ids due;     /* edges that may have had fewer than `depth` probes */
    uint32_t depth; /* the probes that every edge is to have had */
    sb_ids failed;  /* every probe that has failed, as a string */
    size_t fixed;   /* D(S) has been seen to be right on this many of them */
    uint32_t swept; /* the sweep's probes so far */
    size_t rarity;  /* the queries that it took to meet both values, or to the sweep's last find */
    size_t passes;  /* about how many probes have passed of late */
    size_t root_passes; /* likewise, of those from the root */
} sb_probes;

void sb_probes_free(sb_probes *probes);

/* Finds an answered string on which D(S) is wrong, or gives up with SB_NONE. */
sb_status sb_probes_search(sb_probes *probes, sb_lazy_obddas *lazy, sb_string *e);

/* After a first search, probes can also join a batch of other queries. This queues them. */
void sb_probes_ask(sb_probes *probes, sb_lazy_obddas *lazy);

/* Once they are answered: one that failed, or SB_NONE. An edge whose probe failed starts afresh. */
sb_string sb_probes_judge(sb_probes *probes, sb_lazy_obddas *lazy);
