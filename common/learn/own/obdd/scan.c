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
    sb_vec_free(&scan->steps);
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

/* Starts the edge's next sift, unless its scan ends here. */
static bool start_step(sb_scan *scan, sb_lazy_obddas *lazy, uint32_t edge) {
    sb_edge_history *history = &lazy->history.items[edge];
    uint32_t rank = lazy->rank[SB_MAX(history->scanned, sb_obddas_first_skipped(&lazy->s, edge))];
    for (uint32_t end = rank + MOST_POOR_LEVELS; rank < end; rank++) {
        uint32_t level = lazy->used.items[rank];
        if (!sb_obddas_skips(&lazy->s, edge, level))
            return false;
        sb_feature_vector features = features_of(lazy, edge, level);
        if (sb_log_linear_odds(&scan->model, &features) * scan->saving * history->boost >=
            MISS_COST) {
            sb_vec_push(&scan->steps, (sb_scan_step){sb_sift_new(lazy, edge, level), features});
            history->scanned = level + 1;
            return true;
        }
    }
    return false;
}

/* Moves the edge to the node that its sift found, or lets its scan go on. */
static void conclude(sb_scan *scan, sb_lazy_obddas *lazy, const sb_scan_step *step) {
    const sb_string_sift *sift = &step->sift.place;
    uint32_t node = sb_trees_result(&lazy->trees, sift);
    double odds = sb_log_linear_odds(&scan->model, &step->features);
    sb_log_linear_observe(&scan->model, &step->features, (node != SB_MU) - odds / (1 + odds));
    sb_log_linear_fit(&scan->model);
    if (node != SB_MU)
        sb_lazy_move(lazy, sift->edge, node, SB_EDGE_SCANNED,
                     sb_trees_last_twin(&lazy->trees, node));
}

/* True once the step is over. A repair may have ended its edge above its level. */
static bool advance(sb_scan *scan, sb_lazy_obddas *lazy, sb_scan_step *step) {
    const sb_string_sift *sift = &step->sift.place;
    if (sb_obddas_skips(&lazy->s, sift->edge, sift->level)) {
        if (!sb_sift_advance(lazy, &step->sift))
            return false;
        conclude(scan, lazy, step);
    }
    lazy->history.items[sift->edge].is_scanning = false;
    sb_vec_push(&lazy->moved, sift->edge);
    return true;
}

/* True if an edge's scan has ended. */
static bool start_steps(sb_scan *scan, sb_lazy_obddas *lazy) {
    bool ended = false;
    while (lazy->moved.count) {
        uint32_t edge = sb_vec_pop(&lazy->moved);
        sb_edge_history *history = &lazy->history.items[edge];
        if (!history->is_scanning)
            history->is_scanning = start_step(scan, lazy, edge);
        ended |= !history->is_scanning;
    }
    return ended;
}

bool sb_scan_advance(sb_scan *scan, sb_lazy_obddas *lazy) {
    size_t kept = 0;
    bool ended = start_steps(scan, lazy);
    for (size_t i = 0; i < scan->steps.count; i++) {
        if (advance(scan, lazy, &scan->steps.items[i]))
            ended |= start_steps(scan, lazy);
        else
            scan->steps.items[kept++] = scan->steps.items[i];
    }
    scan->steps.count = kept;
    return ended;
}

void sb_scan_ask(sb_scan *scan, sb_lazy_obddas *lazy) {
    for (size_t i = 0; i < scan->steps.count; i++)
        sb_sift_ask(lazy, &scan->steps.items[i].sift);
}
