/* Takes a repair through its stages, and makes its change to S. */
#include "common/learn/own/obdd/repair.h"

#include "common/learn/own/obdd/balance.h"

/* Gives v an edge labelled r or r^, straight to the sink that this string is known to reach. */
static void guess_edge(sb_lazy_obddas *lazy, uint32_t v, sb_string r, bool hat, bool value) {
    sb_string string = sb_pool_join(&lazy->pool, sb_obddas_from(&lazy->s, v, r, hat));
    sb_lazy_set_edge(lazy, sb_obddas_edge_of(&lazy->s, v, string), string, value, SB_EDGE_GUESSED,
                     string);
}

/* The node that the edge's string reaches at `level`, where it passes the twin test on r. */
static uint32_t add_node(sb_lazy_obddas *lazy, uint32_t edge, uint32_t level, sb_string r) {
    uint32_t v = sb_lazy_add_node(lazy, edge, level, r);
    guess_edge(lazy, v, r, false, true);
    guess_edge(lazy, v, r, true, false);
    return v;
}

/* Nakamura's NewBranchingNode, without testing the edges that cross the level or sifting the new
 * ones. The node may also lie beside the edge's end, not on the edge. */
static void new_branching_node(sb_lazy_obddas *lazy, uint32_t edge, uint32_t level, sb_string r) {
    sb_obddas_edge old = lazy->s.edges.items[edge];
    sb_string witness = lazy->history.items[edge].witness;
    uint32_t v = add_node(lazy, edge, level, r);
    sb_trees_add_twin_test(&lazy->trees, level, r, v);
    if (level < sb_obddas_level(&lazy->s, old.to))
        sb_lazy_set_edge(lazy, sb_obddas_edge_of(&lazy->s, v, old.string), old.string, old.to,
                         old.to < SB_SINKS ? SB_EDGE_GUESSED : SB_EDGE_INHERITED, witness);
}

/* His NodeSplit, without testing the other edges into the old node or sifting the new ones. The
 * edge's string sifts to its end, but the rest of e tells them apart. */
static void node_split(sb_lazy_obddas *lazy, uint32_t edge, sb_string e) {
    uint32_t old = lazy->s.edges.items[edge].to, level = sb_obddas_level(&lazy->s, old);
    uint32_t v = add_node(lazy, edge, level, sb_trees_last_twin(&lazy->trees, old));
    bool value = sb_queries_value(&lazy->queries, e);
    sb_trees_add_single_test(&lazy->trees, old, e, v, value);
    guess_edge(lazy, v, e, false, value);
}

/* `node` is the one that the fault's string reaches, or SB_MU for a new one. */
static sb_status mend(const sb_repair *repair, sb_lazy_obddas *lazy, sb_scan *scan, uint32_t node) {
    const sb_edge_fault *fault = &repair->fault;
    sb_obddas_edge edge = lazy->s.edges.items[fault->edge];
    sb_edge_history *history = &lazy->history.items[fault->edge];
    /* A new node needs a twin test. Either side of a flipped bit gives one; a swap stays at the
     * level of the edge's end, where the edge has passed one already. */
    bool is_swap = fault->level == sb_obddas_level(&lazy->s, edge.to);
    sb_splice gives_one = {edge.string, fault->level, repair->chain.e, !repair->chain.value};
    sb_string witness = is_swap ? history->witness : sb_pool_join(&lazy->pool, gives_one);
    if (node == SB_MU) {
        /* Of a balanced tree's leaves mu, this is the one to grow. */
        lazy->trees.mu_leaves.items[fault->level] = repair->sift.place.at;
        new_branching_node(lazy, fault->edge, fault->level, witness);
        return sb_balance(lazy, fault->level);
    }
    if (node == edge.to) {
        node_split(lazy, fault->edge, repair->chain.e);
    } else {
        sb_scan_note_correction(scan, history, repair->sift.asked);
        sb_lazy_move(lazy, fault->edge, node, SB_EDGE_CORRECTED, witness);
    }
    return SB_OK;
}

sb_status sb_repair_advance(sb_repair *repair, sb_analysis *analysis, sb_scan *scan) {
    sb_lazy_obddas *lazy = analysis->lazy;
    bool is_located = sb_hybrids_advance(&repair->chain, lazy);
    if (sb_hybrids_is_stale(&repair->chain, lazy)) {
        repair->stage = SB_REPAIR_OVERTAKEN;
        return SB_OK;
    }
    if (!is_located)
        return SB_OK;
    if (repair->stage == SB_REPAIR_BISECTING) {
        repair->stage = SB_REPAIR_SIFTING;
        repair->fault = sb_analysis_conclude(analysis, &repair->chain);
        repair->sift = sb_sift_new(lazy, repair->fault.edge, repair->fault.level);
    }
    /* A candidate is taken on trust: if it is the wrong node of its level, a later counterexample
     * will show that. */
    uint32_t node = repair->fault.candidate;
    if (node == SB_NONE) {
        if (!sb_sift_advance(lazy, &repair->sift))
            return SB_OK;
        node = sb_trees_result(&lazy->trees, &repair->sift.place);
    }
    repair->stage = SB_REPAIR_DONE;
    return mend(repair, lazy, scan, node);
}

void sb_repair_ask(sb_repair *repair, sb_lazy_obddas *lazy) {
    repair->asked++;
    if (repair->stage == SB_REPAIR_SIFTING)
        sb_sift_ask(lazy, &repair->sift);
    else
        sb_hybrids_ask(&repair->chain, lazy);
}
