/* Picks the sifts of a scan by their odds, and fits the odds to what they find. */
#include "common/learn/own/obdd/scan.h"

enum {
    /* Levels in a row with poor odds that end a scan. The odds fall with distance anyway. */
    MOST_POOR_LEVELS = 4,
    /* What a correction costs without its sift: a counterexample, and a step of analysis. */
    CORRECTION_COST = 2,
    /* `saving` starts at a correction with a sift of one query, */
    FIRST_SAVING = CORRECTION_COST + 1,
    /* and is about the mean of this many, so that it follows S as that grows denser. */
    SAVING_WINDOW = 8
};

/* Each correction multiplies an edge's odds by this, so that poor odds cannot cost it many more. */
#define BOOST 1.5
/* What a sift that finds nothing is reckoned to cost: under a query, as it rules out a level. */
#define MISS_COST (2.0 / 3)

void sb_scan_init(sb_scan *scan) {
    *scan = (sb_scan){.saving = FIRST_SAVING};
    sb_log_linear_init(&scan->model);
}

void sb_scan_free(sb_scan *scan) {
    sb_vec_free(&scan->sifts);
    sb_vec_free(&scan->features);
}

void sb_scan_note_correction(sb_scan *scan, sb_edge_history *history, uint32_t sifted) {
    scan->saving += (history->wasted + CORRECTION_COST - scan->saving) / SAVING_WINDOW;
    history->wasted += 1 + sifted;
    history->boost *= BOOST;
}

/* The first used level that an edge skips has its own weights, for the last three features. */
static sb_feature_vector features_of(const sb_lazy_obddas *lazy, uint32_t edge, uint32_t level) {
    const sb_edge_history *history = &lazy->history.items[edge];
    const sb_ids *nodes = &lazy->levels[level];
    uint32_t distance = sb_lazy_distance(lazy, edge, level), to = lazy->s.edges.items[edge].to;
    uint32_t other = edge == SB_ROOT_EDGE ? 0 : lazy->s.edges.items[edge ^ 1].to;
    uint32_t other_level = sb_obddas_level(&lazy->s, other);
    uint8_t group = distance ? SB_MAGNITUDES : 0;
    return (sb_feature_vector){{
        sb_magnitude(distance),
        2 * (to < SB_SINKS) + sb_lazy_is_on_path(lazy, edge, nodes->items[0]),
        group + history->origin,
        group + sb_magnitude(nodes->count),
        group + (other_level >= level) + (other_level > level),
    }};
}

/* Queues the edge's next sift, unless its scan ends here. */
static void queue_sift(sb_scan *scan, sb_lazy_obddas *lazy, uint32_t edge) {
    sb_edge_history *history = &lazy->history.items[edge];
    uint32_t rank = lazy->rank[SB_MAX(history->scanned, sb_obddas_first_skipped(&lazy->s, edge))];
    for (uint32_t end = rank + MOST_POOR_LEVELS; rank < end; rank++) {
        uint32_t level = lazy->used.items[rank];
        if (!sb_obddas_skips(&lazy->s, edge, level))
            return;
        sb_feature_vector features = features_of(lazy, edge, level);
        if (sb_log_linear_odds(&scan->model, &features) * scan->saving * history->boost >=
            MISS_COST) {
            sb_string string = lazy->s.edges.items[edge].string;
            sb_vec_push(&scan->sifts, (sb_string_sift){string, level, level, edge});
            sb_vec_push(&scan->features, features);
            history->scanned = level + 1;
            return;
        }
    }
}

/* Moves the edge to the node that its sift found, or lets its scan go on. */
static void conclude(sb_scan *scan, sb_lazy_obddas *lazy, const sb_string_sift *sift,
                     const sb_feature_vector *features) {
    uint32_t node = sb_trees_result(&lazy->trees, sift);
    double odds = sb_log_linear_odds(&scan->model, features);
    sb_log_linear_observe(&scan->model, features, (node != SB_MU) - odds / (1 + odds));
    if (node == SB_MU)
        sb_vec_push(&lazy->moved, sift->edge);
    else
        sb_lazy_move(lazy, sift->edge, node, SB_EDGE_SCANNED,
                     sb_trees_last_twin(&lazy->trees, node));
}

sb_status sb_scan_moved(sb_scan *scan, sb_lazy_obddas *lazy) {
    while (lazy->moved.count) {
        scan->sifts.count = scan->features.count = 0;
        while (lazy->moved.count)
            queue_sift(scan, lazy, sb_vec_pop(&lazy->moved));
        SB_TRY(sb_trees_sift(&lazy->trees, scan->sifts.items, scan->sifts.count));
        for (size_t i = 0; i < scan->sifts.count; i++)
            conclude(scan, lazy, &scan->sifts.items[i], &scan->features.items[i]);
        sb_log_linear_fit(&scan->model);
    }
    return SB_OK;
}
