/* The repair of the one edge that a counterexample refutes. An analysis finds the edge, and a level
 * at which its string reaches a node of D other than its end. A sift tells which node that is. It
 * may be new, and it becomes the edge's end. No other edge is tested.
 *
 * A repair asks nothing itself: it queues a query and waits, so that several can share a round
 * trip. */
#pragma once

#include "common/learn/own/obdd/analysis.h"
#include "common/learn/own/obdd/scan.h"

typedef enum {
    SB_REPAIR_BISECTING,
    SB_REPAIR_SIFTING,
    SB_REPAIR_DONE,
    SB_REPAIR_OVERTAKEN /* other work has moved an edge that it suspected */
} sb_repair_stage;

/* Starts zeroed, with sb_analysis_start on its chain. */
typedef struct {
    sb_hybrids chain;
    sb_repair_stage stage;
    sb_edge_fault fault;
    sb_lazy_sift sift;
    uint32_t asked; /* the queries of its analysis and sift, not counting a look ahead */
    bool waits;     /* for other work, which may well mend the same edge */
} sb_repair;

/* Goes as far as the known answers allow. No query may be queued, as a tree may need balancing. */
sb_status sb_repair_advance(sb_repair *repair, sb_analysis *analysis, sb_scan *scan);

/* Queues what stopped it. */
void sb_repair_ask(sb_repair *repair, sb_lazy_obddas *lazy);
