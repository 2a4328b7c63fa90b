/* Keeps the history of each edge of S, and the index of used levels. */
#include "common/learn/own/obdd/lazy_obddas.h"

enum {
    /* The edges that is_on_path follows. It is asked of every node that fits, so must be quick. */
    LONGEST_PATH = 8
};

static bool evaluate(const sb_lazy_obddas *lazy, uint32_t node, sb_word assignment) {
    while (node >= SB_SINKS)
        node = lazy->s.hypothesis.machine.next.items[sb_obddas_exit(&lazy->s, node, assignment)];
    return node;
}

bool sb_lazy_predict(const sb_lazy_obddas *lazy, uint32_t node, sb_string string) {
    return evaluate(lazy, node, sb_pool_word(&lazy->pool, string));
}

bool sb_lazy_refuted_by(const sb_lazy_obddas *lazy, sb_word assignment, bool value) {
    return evaluate(lazy, lazy->s.hypothesis.machine.start, assignment) != value;
}

bool sb_lazy_is_wrong_on(const sb_lazy_obddas *lazy, sb_string string) {
    return sb_lazy_refuted_by(lazy, sb_pool_word(&lazy->pool, string),
                              sb_queries_value(&lazy->queries, string));
}

bool sb_lazy_is_on_path(const sb_lazy_obddas *lazy, uint32_t edge, uint32_t node) {
    const sb_obddas *s = &lazy->s;
    const sb_obddas_edge *it = &s->edges.items[edge];
    sb_word string = sb_pool_word(&lazy->pool, it->string);
    uint32_t end = sb_obddas_level(s, it->to);
    for (int steps = 0; steps < LONGEST_PATH && sb_obddas_level(s, node) < end; steps++)
        node = s->edges.items[sb_obddas_exit(s, node, string)].to;
    return node == it->to;
}

void sb_lazy_set_edge(sb_lazy_obddas *lazy, uint32_t edge, sb_string string, uint32_t to,
                      sb_edge_origin origin, sb_string witness) {
    if (lazy->s.edges.items[edge].to == SB_NONE)
        sb_vec_push(&lazy->moved, edge);
    sb_obddas_set_edge(&lazy->s, edge, string, to);
    lazy->history.items[edge] =
        (sb_edge_history){origin, sb_obddas_is_cross_edge(&lazy->s, edge), witness, .boost = 1};
}

void sb_lazy_move(sb_lazy_obddas *lazy, uint32_t edge, uint32_t to, sb_edge_origin origin,
                  sb_string witness) {
    sb_obddas_redirect(&lazy->s, edge, to);
    sb_edge_history *history = &lazy->history.items[edge];
    history->origin = origin;
    history->is_cross = sb_obddas_is_cross_edge(&lazy->s, edge);
    history->witness = witness;
    history->passed = history->probed = 0;
    if (origin != SB_EDGE_SCANNED)
        sb_vec_push(&lazy->moved, edge);
}

static void use_level(sb_lazy_obddas *lazy, uint32_t level) {
    uint32_t rank = lazy->rank[level], m = lazy->pool.m;
    (void)sb_vec_extend(&lazy->used, 1);
    uint32_t *place = lazy->used.items + rank;
    memmove(place + 1, place, (lazy->used.count - 1 - rank) * sizeof *place);
    *place = level;
    for (uint32_t later = level + 1; later <= m; later++)
        lazy->rank[later]++;
}

uint32_t sb_lazy_add_node(sb_lazy_obddas *lazy, uint32_t edge, uint32_t level, sb_string witness) {
    const sb_obddas_edge *it = &lazy->s.edges.items[edge];
    uint32_t v = sb_obddas_add(&lazy->s, it->string, level, it->to);
    if (!lazy->levels[level].count)
        use_level(lazy, level);
    sb_vec_push(&lazy->levels[level], v);
    sb_vec_resize(&lazy->history, lazy->s.edges.count);
    sb_lazy_move(lazy, edge, v, SB_EDGE_TREE, witness);
    return v;
}

void sb_lazy_init(sb_lazy_obddas *lazy, sb_oracle *oracle) {
    uint32_t m = oracle->task->signature.inputs;
    *lazy = (sb_lazy_obddas){sb_pool_new(m)};
    lazy->queries = sb_queries_new(oracle, &lazy->pool, true);
    lazy->s = sb_obddas_new(&lazy->pool);
    lazy->trees = sb_trees_new(&lazy->queries);
    lazy->levels = sb_alloc(m + 1, sizeof *lazy->levels);
    lazy->rank = sb_alloc(m + 1, sizeof *lazy->rank);
    sb_vec_push(&lazy->used, m);
    sb_vec_resize(&lazy->history, lazy->s.edges.count);
}

void sb_lazy_free(sb_lazy_obddas *lazy) {
    for (uint32_t level = 0; level < lazy->pool.m; level++)
        sb_vec_free(&lazy->levels[level]);
    free(lazy->levels);
    free(lazy->rank);
    sb_queries_free(&lazy->queries);
    sb_pool_free(&lazy->pool);
    sb_obddas_free(&lazy->s);
    sb_trees_free(&lazy->trees);
    sb_vec_free(&lazy->history);
    sb_vec_free(&lazy->used);
    sb_vec_free(&lazy->moved);
}
