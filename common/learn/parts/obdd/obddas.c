/* Adds nodes and edges to S, and keeps D(S) in step. */
#include "common/learn/parts/obdd/obddas.h"

static void append_node(sb_obddas *s, sb_string access) {
    sb_vec_push(&s->nodes, (sb_obddas_node){access, SB_NONE});
    for (int bit = 0; bit < 2; bit++)
        sb_vec_push(&s->edges, (sb_obddas_edge){.to = SB_NONE});
}

sb_obddas sb_obddas_new(sb_string_pool *pool) {
    sb_obddas s = {sb_hypothesis_new(SB_OBDD, pool->m), pool};
    s.hypothesis.machine.start = 1;
    for (int sink = 0; sink < SB_SINKS; sink++)
        append_node(&s, SB_NONE);
    return s;
}

void sb_obddas_free(sb_obddas *s) {
    sb_hypothesis_free(&s->hypothesis);
    sb_vec_free(&s->nodes);
    sb_vec_free(&s->edges);
}

uint32_t sb_obddas_add(sb_obddas *s, sb_string access, uint32_t level, uint32_t like) {
    uint32_t node = (uint32_t)s->nodes.count;
    if (node == s->hypothesis.machine.size)
        sb_hypothesis_add(&s->hypothesis);
    append_node(s, access);
    sb_hypothesis_set_label(&s->hypothesis, node, 0, level);
    bool beside = sb_obddas_level(s, like) == level; /* then it copies that node's edges */
    for (uint32_t bit = 0; bit < 2; bit++)
        sb_hypothesis_set_next(&s->hypothesis, node, bit,
                               beside ? sb_machine_next(&s->hypothesis.machine, like)[bit] : like);
    return node;
}

static void unlink_edge(sb_obddas *s, const sb_obddas_edge *edge) {
    if (edge->previous == SB_NONE)
        s->nodes.items[edge->to].first_in = edge->next;
    else
        s->edges.items[edge->previous].next = edge->next;
    if (edge->next != SB_NONE)
        s->edges.items[edge->next].previous = edge->previous;
}

void sb_obddas_set_edge(sb_obddas *s, uint32_t edge, sb_string string, uint32_t to) {
    if (s->edges.items[edge].to != SB_NONE)
        unlink_edge(s, &s->edges.items[edge]);
    uint32_t next = s->nodes.items[to].first_in;
    s->edges.items[edge] = (sb_obddas_edge){string, to, SB_NONE, next};
    s->nodes.items[to].first_in = edge;
    if (next != SB_NONE)
        s->edges.items[next].previous = edge;
    if (edge == SB_ROOT_EDGE)
        s->hypothesis.machine.start = to;
    else
        sb_hypothesis_set_next(&s->hypothesis, edge / 2, edge % 2, to);
}

bool sb_obddas_is_cross_edge(const sb_obddas *s, uint32_t edge) {
    const sb_obddas_edge *it = &s->edges.items[edge];
    return it->to >= SB_SINKS && !sb_pool_agree(s->pool, it->string, s->nodes.items[it->to].access,
                                                sb_obddas_level(s, it->to));
}

void sb_obddas_path(const sb_obddas *s, sb_word assignment, sb_ids *edges) {
    edges->count = 0;
    sb_vec_push(edges, SB_ROOT_EDGE);
    for (uint32_t node; (node = s->edges.items[sb_vec_last(edges)].to) >= SB_SINKS;)
        sb_vec_push(edges, sb_obddas_exit(s, node, assignment));
}
