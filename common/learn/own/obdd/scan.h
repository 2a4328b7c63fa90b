/* The search for an edge's first node (step 15 of Nakamura's Fig. 7), taken only as far as it is
 * likely to pay.
 *
 * An edge's string is sifted at the used levels that it skips, from the top. Where that finds the
 * edge's true end, it saves the counterexamples that would have moved the edge there; where not, it
 * wastes its experiments. Dense targets come to be scanned as QLearn scans them, and sparse ones
 * hardly at all. */
#pragma once

#include "common/learn/own/obdd/lazy_obddas.h"
#include "common/learn/own/obdd/log_linear.h"

typedef struct {
    sb_log_linear model;
    double saving; /* the queries that a find is reckoned to save: a mean over recent corrections */
    sb_string_sifts sifts;
    SB_VEC(sb_feature_vector) features; /* one a sift */
} sb_scan;

void sb_scan_init(sb_scan *scan);
void sb_scan_free(sb_scan *scan);

/* Notes that a counterexample is about to move an edge to a known node, after a sift of this many
 * queries. */
void sb_scan_note_correction(sb_scan *scan, sb_edge_history *history, uint32_t sifted);

/* Scans the edges in lazy->moved together, and empties it. */
sb_status sb_scan_moved(sb_scan *scan, sb_lazy_obddas *lazy);
