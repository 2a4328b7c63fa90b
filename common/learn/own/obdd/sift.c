/* Orders the queries of a sift by what D(S) predicts, and looks ahead along chains. */
#include "common/learn/own/obdd/sift.h"

enum {
    /* A sift looks ahead after this many tests. Most end sooner, and so waste no query. */
    LOOK_AHEAD_AFTER = 4,
    /* The tests looked ahead for each one passed, which keeps the waste in step with the cost. */
    LOOK_AHEAD_FACTOR = 2,
    /* It stops once one leaf in this many lies off its way, as the guess is then often wrong. */
    LOOK_AHEAD_DOUBT = 4
};

sb_lazy_sift sb_sift_new(const sb_lazy_obddas *lazy, uint32_t edge, uint32_t level) {
    return (sb_lazy_sift){{lazy->s.edges.items[edge].string, level, level, edge}, lazy->balanced};
}

/* An answer that is known comes first. Otherwise the twin test most likely fails, with both
 * experiments giving what the edge's end gives, and so one of them can decide it. */
static bool hat_first(sb_lazy_obddas *lazy, const sb_string_sift *sift, sb_string r) {
    sb_splice experiment = {sift->string, sift->level, r};
    if (sb_queries_recall(&lazy->queries, experiment) != SB_UNANSWERED)
        return false;
    experiment.flipped = true;
    return sb_queries_recall(&lazy->queries, experiment) != SB_UNANSWERED ||
           sb_lazy_predict(lazy, lazy->s.edges.items[sift->edge].to, r);
}

/* Queues what a sift would still have to ask at a test. */
static void queue_test(sb_lazy_obddas *lazy, sb_string_sift sift) {
    const sb_trees_node *test = &lazy->trees.nodes.items[sift.at];
    sift.halfway = false;
    if (test->kind == SB_TWIN_TEST) {
        sift.hat_first = hat_first(lazy, &sift, test->label);
        sb_splice first = sb_trees_experiment(&lazy->trees, &sift);
        sift.halfway = sb_queries_recall(&lazy->queries, first) == !first.flipped;
    }
    sb_queries_add(&lazy->queries, sb_trees_experiment(&lazy->trees, &sift));
}

/* Where nodes differ only rarely, as in parity circuits, a tree is a chain that would take a round
 * trip a test. So a sift that has come far, and has to ask anyway, also asks the tests that it will
 * very likely meet. */
static void look_ahead(sb_lazy_obddas *lazy, const sb_string_sift *sift) {
    if (sift->steps < LOOK_AHEAD_AFTER)
        return;
    const sb_trees_node *nodes = lazy->trees.nodes.items;
    uint32_t least = nodes[sift->at].size - nodes[sift->at].size / LOOK_AHEAD_DOUBT;
    sb_string_sift ahead = *sift;
    for (uint32_t left = sift->steps * LOOK_AHEAD_FACTOR; left; left--) {
        uint32_t sides = nodes[ahead.at].sides;
        ahead.at = sides + (nodes[sides + 1].size > nodes[sides].size);
        if (nodes[ahead.at].size < least || nodes[ahead.at].kind == SB_LEAF)
            return;
        queue_test(lazy, ahead);
    }
}

bool sb_sift_advance(sb_lazy_obddas *lazy, sb_lazy_sift *sift) {
    sb_string_sift *place = &sift->place;
    if (sift->balanced != lazy->balanced) { /* its place may be gone; the way back down is known */
        sift->balanced = lazy->balanced;
        *place = sb_sift_new(lazy, place->edge, place->level).place;
    }
    while (lazy->trees.nodes.items[place->at].kind != SB_LEAF) {
        const sb_trees_node *test = &lazy->trees.nodes.items[place->at];
        if (test->kind == SB_TWIN_TEST && !place->halfway)
            place->hat_first = hat_first(lazy, place, test->label);
        uint8_t value = sb_queries_recall(&lazy->queries, sb_trees_experiment(&lazy->trees, place));
        if (value >= SB_UNANSWERED)
            return false;
        sb_trees_descend(&lazy->trees, place, value);
    }
    return true;
}

void sb_sift_ask(sb_lazy_obddas *lazy, sb_lazy_sift *sift) {
    size_t before = sb_words_count(&lazy->queries.batch);
    sb_queries_add(&lazy->queries, sb_trees_experiment(&lazy->trees, &sift->place));
    look_ahead(lazy, &sift->place);
    sift->asked += (uint32_t)(sb_words_count(&lazy->queries.batch) - before);
}
