/* Which nodes of a drawing are states, which of them accept, and which are marked as starts. */
#include "client/import/automata/dot_graph.h"

static bool attribute_among(const sb_dot_node *node, const char *name, const char *const *values) {
    return sb_is_among(sb_dot_attribute(node->object, name), values);
}

static bool is_double(const sb_dot_node *node) {
    return attribute_among(node, "shape",
                           (const char *[]){"doublecircle", "doubleoctagon", NULL}) ||
           strtol(sb_dot_attribute(node->object, "peripheries"), NULL, 10) > 1;
}

static bool is_hidden(const sb_dot_node *node) {
    return sb_dot_is_invisible(node->object) ||
           attribute_among(node, "shape", (const char *[]){"point", NULL});
}

static bool is_borderless(const sb_dot_node *node) {
    return attribute_among(node, "shape", (const char *[]){"none", "plain", "plaintext", NULL}) ||
           !strcmp(sb_dot_attribute(node->object, "peripheries"), "0");
}

/* An arrow from nowhere. It may say "start", or bear a stray label, unless states look the same. */
static bool is_start_marker(const sb_dot_node *node, bool states_stand_out) {
    if (sb_starts_with(node->name, "__start"))
        return true;
    if (node->in || !node->out)
        return false;
    if (!node->labelled_out)
        return !is_double(node) || !*node->name;
    return states_stand_out && node->out == 1 && (is_hidden(node) || is_borderless(node));
}

/* An arrow to nowhere, which some books draw in place of a second circle. */
static bool is_exit_marker(const sb_dot_node *node, bool states_stand_out) {
    return states_stand_out && !node->out && (is_hidden(node) || is_borderless(node));
}

static bool is_flagged_initial(const sb_dot_node *node) {
    return attribute_among(node, "initial", (const char *[]){"true", NULL}) ||
           attribute_among(node, "root", (const char *[]){"true", NULL});
}

static void number_states(sb_dot_graph *graph, sb_diagram *diagram) {
    bool states_stand_out = true;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const sb_dot_node *node = &graph->nodes.items[i];
        states_stand_out &= !(node->in && node->out && (is_hidden(node) || is_borderless(node)));
    }
    for (size_t i = 0; i < graph->nodes.count; i++) {
        sb_dot_node *node = &graph->nodes.items[i];
        bool marker =
            is_start_marker(node, states_stand_out) || is_exit_marker(node, states_stand_out);
        bool caption = !node->in && !node->out && !is_double(node) && !is_flagged_initial(node);
        node->state = marker || caption ? SB_NONE : sb_diagram_state(diagram, node->name);
        if (node->state != SB_NONE)
            diagram->accepting.items[node->state] = is_double(node);
    }
}

static void add_start(sb_diagram *diagram, uint32_t state) {
    if (!diagram->starts.count || sb_vec_last(&diagram->starts) != state)
        sb_vec_push(&diagram->starts, state);
}

static sb_status check_transition(const sb_dot_graph *graph, const sb_dot_edge *edge,
                                  sb_error *error) {
    const char *from = graph->nodes.items[edge->from].name, *to = graph->nodes.items[edge->to].name;
    if (!*edge->label)
        return sb_fail_at(error, edge->line,
                          "the edge from `%s` to `%s` has no label, so this is no automaton; an "
                          "empty move is labelled ε",
                          from, to);
    if (graph->nodes.items[edge->to].state == SB_NONE)
        return sb_fail_at(error, edge->line,
                          "the edge from `%s` ends in `%s`, which is not drawn "
                          "as a state",
                          from, to);
    if (!strcmp(sb_dot_attribute(edge->object, "dir"), "both") && edge->from != edge->to)
        return sb_fail_at(error, edge->line,
                          "the edge between `%s` and `%s` points both ways; draw two", from, to);
    return SB_OK;
}

sb_status sb_dot_find_states(sb_dot_graph *graph, sb_sketch *sketch, sb_error *error) {
    sb_diagram *diagram = &sketch->diagram;
    number_states(graph, diagram);
    size_t kept = 0, exits = 0;
    for (size_t i = 0; i < graph->edges.count; i++) {
        sb_dot_edge edge = graph->edges.items[i];
        uint32_t from = graph->nodes.items[edge.from].state, to = graph->nodes.items[edge.to].state;
        if (from == SB_NONE && to != SB_NONE)
            add_start(diagram, to);
        if (from == SB_NONE || sb_dot_is_invisible(edge.object))
            continue;
        if (to == SB_NONE && !*edge.label) {
            diagram->accepting.items[from] = true;
            exits++;
            continue;
        }
        SB_TRY(check_transition(graph, &edge, error));
        graph->edges.items[kept++] = edge;
    }
    graph->edges.count = kept;
    bool arrows = diagram->starts.count > 0;
    for (size_t i = 0; i < graph->nodes.count && !arrows; i++)
        if (graph->nodes.items[i].state != SB_NONE && is_flagged_initial(&graph->nodes.items[i]))
            add_start(diagram, graph->nodes.items[i].state);
    if (exits)
        sb_source_note(sketch->loaded,
                       "read an arrow to nowhere as the mark of an accepting state");
    return kept ? SB_OK
                : sb_fail(error, SB_INVALID, "it has no transitions, so it has no alphabet");
}
