#include "common/learn/own/obdd/scan.h"

enum {
    LOOK_AHEAD = 4, /* levels in a row with poor odds that end a scan */
    MEMORY = 8      /* the climbs that `saving` is about the mean of */
};

/* By which each climb multiplies what an edge may risk, so that poor odds cannot keep it climbing.
 */
#define URGENCY 1.5
/* What a sift that finds nothing is reckoned to cost: it also clears a level. */
#define WASTE (2.0 / 3)

void sb_scan_init(sb_scan *scan) {
    *scan = (sb_scan){.saving = 3};
    sb_odds_init(&scan->odds);
}

void sb_scan_free(sb_scan *scan) {
    sb_vec_free(&scan->sifts);
    sb_vec_free(&scan->cases);
}

void sb_scan_note_climb(sb_scan *scan, sb_edge_history *history, uint32_t sifted) {
    scan->saving += (history->wasted + 2 - scan->saving) / MEMORY;
    history->wasted += 1 + sifted;
    history->urgency *= URGENCY;
}

static sb_case traits_of(const sb_draft *draft, uint32_t edge, uint32_t level) {
    const sb_edge_history *history = &draft->history.items[edge];
    const sb_ids *nodes = &draft->levels[level];
    uint32_t distance = sb_draft_distance(draft, edge, level), to = draft->s.edges.items[edge].to;
    uint32_t other = edge == SB_ROOT_EDGE ? 0 : draft->s.edges.items[edge ^ 1].to;
    uint32_t other_level = sb_obddas_level(&draft->s, other);
    uint8_t group = distance ? 16 : 0;
    return (sb_case){{
        sb_magnitude(distance),
        2 * (to < SB_SINKS) + sb_draft_is_on_way(draft, edge, nodes->items[0]),
        group + history->origin,
        group + sb_magnitude(nodes->count),
        group + (other_level >= level) + (other_level > level),
    }};
}

/* Enlists the edge's next sift, unless its scan ends here. */
static void enlist(sb_scan *scan, sb_draft *draft, uint32_t edge) {
    sb_edge_history *history = &draft->history.items[edge];
    uint32_t rank = draft->rank[SB_MAX(history->scanned, sb_obddas_first_skipped(&draft->s, edge))];
    for (uint32_t end = rank + LOOK_AHEAD; rank < end; rank++) {
        uint32_t level = draft->used.items[rank];
        if (!sb_obddas_skips(&draft->s, edge, level))
            return;
        sb_case traits = traits_of(draft, edge, level);
        if (sb_odds_of(&scan->odds, &traits) * scan->saving * history->urgency >= WASTE) {
            sb_string string = draft->s.edges.items[edge].string;
            sb_vec_push(&scan->sifts, (sb_string_sift){string, level, level, edge});
            sb_vec_push(&scan->cases, traits);
            history->scanned = level + 1;
            return;
        }
    }
}

static void conclude(sb_scan *scan, sb_draft *draft, const sb_string_sift *sift,
                     const sb_case *traits) {
    uint32_t node = sb_trees_result(&draft->trees, sift);
    double odds = sb_odds_of(&scan->odds, traits);
    sb_odds_observe(&scan->odds, traits, (node != SB_MU) - odds / (1 + odds));
    if (node == SB_MU)
        sb_vec_push(&draft->moved, sift->edge);
    else
        sb_draft_move(draft, sift->edge, node, SB_EDGE_SCANNED,
                      sb_trees_last_twin(&draft->trees, node));
}

sb_status sb_scan_moved(sb_scan *scan, sb_draft *draft) {
    while (draft->moved.count) {
        scan->sifts.count = scan->cases.count = 0;
        while (draft->moved.count)
            enlist(scan, draft, sb_vec_pop(&draft->moved));
        SB_TRY(sb_trees_sift(&draft->trees, scan->sifts.items, scan->sifts.count));
        for (size_t i = 0; i < scan->sifts.count; i++)
            conclude(scan, draft, &scan->sifts.items[i], &scan->cases.items[i]);
        sb_odds_fit(&scan->odds);
    }
    return SB_OK;
}
