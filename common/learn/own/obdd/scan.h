/* The search for an edge's first node (step 15 of Nakamura's Fig. 7), taken only as far as it is
 * likely to pay.
 *
 * An edge's string is sifted at the used levels that it skips, from the top. Where that finds the
 * edge's true end, it saves the counterexamples that would have moved the edge there; where not, it
 * wastes its experiments. Dense targets come to be scanned as QLearn scans them, and sparse ones
 * hardly at all. */
#pragma once

#include "common/learn/own/obdd/log_linear.h"
#include "common/learn/own/obdd/sift.h"

typedef struct {
    sb_lazy_sift sift;
    sb_feature_vector features;
} sb_scan_step;

typedef struct {
    sb_log_linear model;
    double saving; /* the queries that a find is reckoned to save: a mean over recent corrections */
    SB_VEC(sb_scan_step) steps; /* under way */
} sb_scan;

void sb_scan_init(sb_scan *scan);
void sb_scan_free(sb_scan *scan);

/* Notes that a counterexample is about to move an edge to a known node, after a sift of this many
 * queries. */
void sb_scan_note_correction(sb_scan *scan, sb_edge_history *history, uint32_t sifted);

/* Starts a scan of each edge in lazy->moved, and takes all as far as the known answers go. True
 * if any has ended. */
bool sb_scan_advance(sb_scan *scan, sb_lazy_obddas *lazy);

/* Queues what each scan must ask next. */
void sb_scan_ask(sb_scan *scan, sb_lazy_obddas *lazy);
