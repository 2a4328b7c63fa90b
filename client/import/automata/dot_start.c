/* Where a drawing starts, if no arrow or attribute says. A root is a state that reaches all the
 * others, and where there are roots, only one of them is ever taken. */
#include "client/import/automata/dot_graph.h"

/* The edges by the node that they leave, or enter, as linked lists. */
typedef struct {
    const sb_dot_graph *graph;
    bool backwards;
    uint32_t *first, *next; /* an edge's index plus one; 0 ends a list */
} adjacency;

static adjacency link_edges(const sb_dot_graph *graph, bool backwards) {
    adjacency links = {graph, backwards, sb_alloc(graph->nodes.count, sizeof(uint32_t)),
                       sb_alloc(graph->edges.count, sizeof(uint32_t))};
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        uint32_t *first =
            &links.first[backwards ? graph->edges.items[i].to : graph->edges.items[i].from];
        links.next[i] = *first;
        *first = i + 1;
    }
    return links;
}

static void mark_reach(const adjacency *links, uint32_t node, bool *marks) {
    sb_ids pending = {0};
    marks[node] = true;
    sb_vec_push(&pending, node);
    while (pending.count) {
        for (uint32_t i = links->first[sb_vec_pop(&pending)]; i; i = links->next[i - 1]) {
            const sb_dot_edge *edge = &links->graph->edges.items[i - 1];
            uint32_t other = links->backwards ? edge->from : edge->to;
            if (!marks[other])
                sb_vec_push(&pending, other);
            marks[other] = true;
        }
    }
    sb_vec_free(&pending);
}

/* Marks from each state in turn that is not yet marked, and gives the last such; or SB_NONE. */
static uint32_t sweep(const adjacency *links, bool *marks) {
    uint32_t last = SB_NONE;
    for (size_t i = 0; i < links->graph->edges.count; i++)
        if (!marks[links->graph->edges.items[i].from])
            mark_reach(links, last = links->graph->edges.items[i].from, marks);
    return last;
}

typedef struct {
    uint32_t source; /* a root, if there is any */
    uint32_t missed; /* a node that `source` does not reach; SB_NONE if it is a root */
    bool *is_root;
} root_search;

/* A sweep ends at a root if there is one, and the other roots are those that reach it. */
static root_search find_roots(const sb_dot_graph *graph) {
    adjacency forwards = link_edges(graph, false), backwards = link_edges(graph, true);
    size_t size = graph->nodes.count * sizeof(bool);
    bool *marks = sb_alloc(1, size);
    uint32_t source = sweep(&forwards, marks);
    mark_reach(&forwards, source, memset(marks, 0, size));
    uint32_t missed = sweep(&forwards, marks);
    memset(marks, 0, size);
    if (missed == SB_NONE)
        mark_reach(&backwards, source, marks);
    free(forwards.first);
    free(forwards.next);
    free(backwards.first);
    free(backwards.next);
    return (root_search){source, missed, marks};
}

static bool is_called_start(const sb_dot_node *node) {
    static const char *const names[] = {"start", "init", "initial", NULL};
    return sb_is_among(node->name, names) ||
           (node->label && sb_is_among(sb_trim(node->label), names)) ||
           sb_is_among(sb_dot_attribute(node->object, "xlabel"), names);
}

static bool is_red(const sb_dot_node *node) {
    return !strcasecmp(sb_dot_attribute(node->object, "color"), "red");
}

/* SB_NONE unless exactly one state passes the test. */
static uint32_t only_state(const sb_dot_graph *graph, bool (*test)(const sb_dot_node *node)) {
    uint32_t found = SB_NONE, count = 0;
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        if (graph->nodes.items[i].state != SB_NONE && test(&graph->nodes.items[i])) {
            found = i;
            count++;
        }
    }
    return count == 1 ? found : SB_NONE;
}

static sb_status refuse(const sb_dot_graph *graph, uint32_t one, uint32_t other, sb_error *error) {
    return sb_fail_at(error, graph->edges.items[0].line,
                      "no start is marked, and it could be `%s` or `%s`; pick one with "
                      "--start-state, or add `__start0 -> STATE`",
                      graph->nodes.items[one].name, graph->nodes.items[other].name);
}

static sb_status take(const sb_dot_node *node, const char *reason, sb_sketch *sketch) {
    sb_vec_push(&sketch->diagram.starts, node->state);
    sb_source_note(sketch->loaded, "no start is marked; took `%s`, %s", node->name, reason);
    return SB_OK;
}

static uint32_t next_root(const sb_dot_graph *graph, const root_search *roots, uint32_t from) {
    while (from < graph->nodes.count && !roots->is_root[from])
        from++;
    return from < graph->nodes.count ? from : SB_NONE;
}

/* Accepting states are often named first only to give them their shape. */
static sb_status choose_root(const sb_dot_graph *graph, const root_search *roots, sb_sketch *sketch,
                             sb_error *error) {
    const sb_dot_node *nodes = graph->nodes.items;
    uint32_t first = next_root(graph, roots, 0), second = next_root(graph, roots, first + 1);
    if (second == SB_NONE)
        return take(&nodes[first], "the only state that reaches all the others", sketch);
    uint32_t tail = graph->edges.items[0].from;
    if (nodes[first].state != 0 || (sketch->diagram.accepting.items[0] && tail != first))
        return refuse(graph, first, tail != first && roots->is_root[tail] ? tail : second, error);
    return take(&nodes[first], "the first state named", sketch);
}

/* In `idle -> start -> idle`, the name may be that of a step, and the file's first state the start.
 */
static bool is_mere_name(const sb_dot_graph *graph, uint32_t named, uint32_t first,
                         const sb_sketch *sketch) {
    const sb_dot_node *nodes = graph->nodes.items;
    return named != first && !nodes[named].label && nodes[first].state == 0 &&
           !sketch->diagram.accepting.items[0];
}

static sb_status choose(const sb_dot_graph *graph, const root_search *roots, sb_sketch *sketch,
                        sb_error *error) {
    uint32_t named = only_state(graph, is_called_start);
    uint32_t hinted = named != SB_NONE ? named : only_state(graph, is_red);
    bool rooted = roots->missed == SB_NONE;
    if (hinted == SB_NONE)
        return rooted ? choose_root(graph, roots, sketch, error)
                      : refuse(graph, roots->missed, roots->source, error);
    if (rooted && !roots->is_root[hinted])
        return refuse(graph, hinted, roots->source, error);
    if (rooted && hinted == named &&
        is_mere_name(graph, hinted, next_root(graph, roots, 0), sketch))
        return refuse(graph, next_root(graph, roots, 0), hinted, error);
    return take(&graph->nodes.items[hinted],
                hinted == named ? "for its name or label" : "for its red colour", sketch);
}

sb_status sb_dot_find_start(const sb_dot_graph *graph, const char *given, sb_sketch *sketch,
                            sb_error *error) {
    sb_diagram *diagram = &sketch->diagram;
    if (given) {
        diagram->starts.count = 0;
        sb_vec_push(&diagram->starts, sb_names_find(&diagram->state_names, given));
        if (*diagram->starts.items == SB_NONE)
            return sb_fail(error, SB_INVALID,
                           "--start-state names `%s`, which is no state here (the first is `%s`)",
                           given, sb_names_at(&diagram->state_names, 0));
    }
    if (diagram->starts.count)
        return SB_OK;
    root_search roots = find_roots(graph);
    sb_status status = choose(graph, &roots, sketch, error);
    free(roots.is_root);
    return status;
}
