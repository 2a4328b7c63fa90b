#include "common/learn/own/obdd/draft.h"

enum {
    LONGEST_WAY = 8, /* edges */
    FIRST_LOOK = 4,  /* tests that a sift passes before it looks ahead */
    STRIDE = 2,      /* tests looked ahead for each one passed */
    UNLIKELY = 4     /* it looks ahead until one leaf in this many has been passed by */
};

static bool evaluate(const sb_draft *draft, uint32_t node, sb_word assignment) {
    while (node >= SB_SINKS)
        node = draft->s.hypothesis.machine.next.items[sb_obddas_exit(&draft->s, node, assignment)];
    return node;
}

bool sb_draft_predict(const sb_draft *draft, uint32_t node, sb_string string) {
    return evaluate(draft, node, sb_pool_word(&draft->pool, string));
}

bool sb_draft_refuted_by(const sb_draft *draft, sb_word assignment, bool value) {
    return evaluate(draft, draft->s.hypothesis.machine.start, assignment) != value;
}

bool sb_draft_is_on_way(const sb_draft *draft, uint32_t edge, uint32_t node) {
    const sb_obddas *s = &draft->s;
    const sb_obddas_edge *it = &s->edges.items[edge];
    sb_word string = sb_pool_word(&draft->pool, it->string);
    uint32_t end = sb_obddas_level(s, it->to);
    for (int steps = 0; steps < LONGEST_WAY && sb_obddas_level(s, node) < end; steps++)
        node = s->edges.items[sb_obddas_exit(s, node, string)].to;
    return node == it->to;
}

void sb_draft_set_edge(sb_draft *draft, uint32_t edge, sb_string string, uint32_t to,
                       sb_edge_origin origin, sb_string witness) {
    if (draft->s.edges.items[edge].to == SB_NONE)
        sb_vec_push(&draft->moved, edge);
    sb_obddas_set_edge(&draft->s, edge, string, to);
    draft->history.items[edge] =
        (sb_edge_history){origin, sb_obddas_is_cross_edge(&draft->s, edge), witness, .urgency = 1};
}

void sb_draft_move(sb_draft *draft, uint32_t edge, uint32_t to, sb_edge_origin origin,
                   sb_string witness) {
    sb_obddas_redirect(&draft->s, edge, to);
    sb_edge_history *history = &draft->history.items[edge];
    history->origin = origin;
    history->is_cross = sb_obddas_is_cross_edge(&draft->s, edge);
    history->witness = witness;
    history->cleared = history->probed = 0;
    if (origin != SB_EDGE_SCANNED)
        sb_vec_push(&draft->moved, edge);
}

static void use_level(sb_draft *draft, uint32_t level) {
    uint32_t rank = draft->rank[level], m = draft->pool.m;
    (void)sb_vec_extend(&draft->used, 1);
    uint32_t *place = draft->used.items + rank;
    memmove(place + 1, place, (draft->used.count - 1 - rank) * sizeof *place);
    *place = level;
    for (uint32_t later = level + 1; later <= m; later++)
        draft->rank[later]++;
}

uint32_t sb_draft_add_node(sb_draft *draft, uint32_t edge, uint32_t level, sb_string witness) {
    const sb_obddas_edge *it = &draft->s.edges.items[edge];
    uint32_t v = sb_obddas_add(&draft->s, it->string, level, it->to);
    if (!draft->levels[level].count)
        use_level(draft, level);
    sb_vec_push(&draft->levels[level], v);
    sb_vec_resize(&draft->history, draft->s.edges.count);
    sb_draft_move(draft, edge, v, SB_EDGE_FOUNDING, witness);
    return v;
}

/* An answer that is known comes first. Otherwise the twin test most likely fails, with both
 * experiments giving what the edge's end gives, and so one of them can decide it. */
static bool hat_first(void *context, const sb_string_sift *sift, sb_string r) {
    sb_draft *draft = context;
    sb_splice experiment = {sift->string, sift->level, r};
    if (sb_queries_recall(&draft->queries, experiment) != SB_UNANSWERED)
        return false;
    experiment.flipped = true;
    return sb_queries_recall(&draft->queries, experiment) != SB_UNANSWERED ||
           sb_draft_predict(draft, draft->s.edges.items[sift->edge].to, r);
}

/* Queues what a sift would still have to ask at a test. */
static void queue_test(sb_draft *draft, sb_string_sift sift) {
    const sb_trees_node *test = &draft->trees.nodes.items[sift.at];
    sift.halfway = false;
    if (test->kind == SB_TWIN_TEST) {
        sift.hat_first = hat_first(draft, &sift, test->label);
        sb_splice first = sb_trees_experiment(&draft->trees, &sift);
        sift.halfway = sb_queries_recall(&draft->queries, first) == !first.flipped;
    }
    sb_queries_add(&draft->queries, sb_trees_experiment(&draft->trees, &sift));
}

/* Where nodes differ only rarely, a tree is a chain that would take a round trip a test. So a sift
 * that has come far, and has to ask anyway, also asks the tests that it will very likely meet. */
static void look_ahead(void *context, const sb_string_sift *sift) {
    sb_draft *draft = context;
    if (sift->steps < FIRST_LOOK || !sb_words_count(&draft->queries.batch))
        return;
    const sb_trees_node *nodes = draft->trees.nodes.items;
    uint32_t least = nodes[sift->at].size - nodes[sift->at].size / UNLIKELY;
    sb_string_sift ahead = *sift;
    for (uint32_t left = sift->steps * STRIDE; left; left--) {
        uint32_t sides = nodes[ahead.at].sides;
        ahead.at = sides + (nodes[sides + 1].size > nodes[sides].size);
        if (nodes[ahead.at].size < least || nodes[ahead.at].kind == SB_LEAF)
            return;
        queue_test(draft, ahead);
    }
}

void sb_draft_init(sb_draft *draft, sb_oracle *oracle) {
    uint32_t m = oracle->task->signature.inputs;
    *draft = (sb_draft){sb_pool_new(m)};
    draft->queries = sb_queries_new(oracle, &draft->pool, true);
    draft->s = sb_obddas_new(&draft->pool);
    draft->trees = sb_trees_new(&draft->queries);
    draft->trees.hat_first = hat_first;
    draft->trees.look_ahead = look_ahead;
    draft->trees.context = draft;
    draft->levels = sb_alloc(m + 1, sizeof *draft->levels);
    draft->rank = sb_alloc(m + 1, sizeof *draft->rank);
    sb_vec_push(&draft->used, m);
    sb_vec_resize(&draft->history, draft->s.edges.count);
}

void sb_draft_free(sb_draft *draft) {
    for (uint32_t level = 0; level < draft->pool.m; level++)
        sb_vec_free(&draft->levels[level]);
    free(draft->levels);
    free(draft->rank);
    sb_queries_free(&draft->queries);
    sb_pool_free(&draft->pool);
    sb_obddas_free(&draft->s);
    sb_trees_free(&draft->trees);
    sb_vec_free(&draft->history);
    sb_vec_free(&draft->used);
    sb_vec_free(&draft->moved);
}
