/* Whether a drawing is a DFA, a Mealy machine, or something that only looks like one. */
#include "client/import/automata/dot_graph.h"

#include <ctype.h>

#define WHAT_WE_READ "; Sibyl reads DFAs, NFAs and Mealy machines"

typedef bool edge_test(const sb_dot_edge *edge);

/* The first edge for which the test gives `wanted`, or NULL. */
static const sb_dot_edge *find_edge(const sb_dot_graph *graph, edge_test *test, bool wanted) {
    for (size_t i = 0; i < graph->edges.count; i++)
        if (test(&graph->edges.items[i]) == wanted)
            return &graph->edges.items[i];
    return NULL;
}

static bool has_slash(const sb_dot_edge *edge) {
    const char *rest = sb_dot_exact_rest(edge);
    if (rest)
        return *rest == '/';
    sb_names symbols = {0};
    bool slash = strchr(edge->label + 1, '/') && !sb_label_list(edge->label, ',', &symbols);
    sb_names_free(&symbols);
    return slash;
}

/* Or else the output has a line of its own. */
static bool has_output(const sb_dot_edge *edge) {
    return has_slash(edge) || (edge->html && strchr(edge->label, '\n'));
}

static bool is_probability(const char *text) {
    char *end;
    double value = strtod(text, &end);
    return end != text && !*end && !strpbrk(text, "xX") && value >= 0 && value <= 1;
}

static bool ends_in_probability(const sb_dot_edge *edge) {
    const char *colon = strrchr(edge->label, ':');
    return !sb_dot_exact_rest(edge) && is_probability(colon ? colon + 1 : edge->label);
}

static bool has_fraction(const sb_dot_edge *edge) {
    const char *colon = strrchr(edge->label, ':');
    return strchr(colon ? colon : edge->label, '.') != NULL;
}

/* As in `( / push(()`, or the textbook's `a, Z -> AZ` and `a,Z;AZ`. */
static bool moves_a_stack(const sb_dot_edge *edge) {
    const char *label = edge->label, *slash = strchr(label, '/'), *comma = strchr(label, ',');
    if (sb_dot_exact_rest(edge))
        return false;
    if (slash && (strstr(slash, "push(") || strstr(slash, "pop(")))
        return true;
    const char *semicolon = comma ? strchr(comma, ';') : NULL;
    return comma && (strstr(label, "->") || strstr(label, "→") ||
                     (semicolon && semicolon[1] && semicolon[1] != ','));
}

/* A machine that accepts by empty stack has no double circle, so only its labels give it away:
 * each is like `a,Z/AZ`, and some push, and so end as their input does. */
static bool names_a_top(const sb_dot_edge *edge) {
    return !sb_dot_exact_rest(edge) && edge->label[strcspn(edge->label, ",/(")] == ',' &&
           has_slash(edge);
}

static bool pushes(const sb_dot_edge *edge) {
    const char *label = edge->label, *top = label + strcspn(label, ",");
    top += strspn(top, ", ");
    size_t size = strcspn(top, " /");
    const char *pushed = top + size + strspn(top + size, " /");
    size_t length = strcspn(pushed, "\n");
    return size && !isdigit((unsigned char)*top) && length > size &&
           !strncmp(pushed + length - size, top, size);
}

/* As in `a,b,R` or `a/b,L`. */
static bool moves_a_head(const sb_dot_edge *edge) {
    const char *comma = strrchr(edge->label, ',');
    if (!comma || sb_dot_exact_rest(edge) || strpbrk(edge->label, ",/") == comma)
        return false;
    const char *move = comma + 1 + strspn(comma + 1, " ");
    return strlen(move) == 1 && strchr("LRS", *move);
}

static const sb_dot_edge *find_storage(const sb_dot_graph *graph, size_t accepting) {
    const sb_dot_edge *edge = find_edge(graph, moves_a_stack, true);
    if (edge && (accepting || find_edge(graph, has_output, false)))
        return edge;
    if (accepting && !find_edge(graph, moves_a_head, false))
        return graph->edges.items;
    return find_edge(graph, names_a_top, false) ? NULL : find_edge(graph, pushes, true);
}

/* As in `s0|1` in a record, or `0 / a`. */
static bool states_have_outputs(const sb_dot_graph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const sb_dot_node *node = &graph->nodes.items[i];
        bool record = strcasestr(sb_dot_attribute(node->object, "shape"), "record") != NULL;
        if (node->state != SB_NONE && !(node->label && strpbrk(node->label, record ? "|/" : "/")))
            return false;
    }
    return true;
}

static size_t count_accepting(const sb_diagram *diagram) {
    size_t count = 0;
    for (size_t state = 0; state < diagram->accepting.count; state++)
        count += diagram->accepting.items[state];
    return count;
}

static sb_status refuse_edge(const sb_dot_edge *edge, const char *verdict, sb_error *error) {
    return sb_fail_at(error, edge->line, "the label `%.200s` %s", edge->label, verdict);
}

static sb_status check_look_alikes(const sb_dot_graph *graph, size_t accepting, sb_error *error) {
    const sb_dot_edge *edge = find_edge(graph, has_fraction, true);
    if (edge && !find_edge(graph, ends_in_probability, false))
        return refuse_edge(edge,
                           "has a probability, so this is an MDP, a Markov chain or a stochastic "
                           "machine" WHAT_WE_READ,
                           error);
    edge = find_storage(graph, accepting);
    if (edge)
        return refuse_edge(edge,
                           "works a stack or a tape, so this is a pushdown automaton or a Turing "
                           "machine" WHAT_WE_READ,
                           error);
    return SB_OK;
}

/* Some draw a Mealy machine's start, or all its states, with two circles. */
static sb_status check_mealy(const sb_dot_graph *graph, sb_sketch *sketch, size_t accepting,
                             sb_error *error) {
    sb_diagram *diagram = &sketch->diagram;
    bool start_alone = accepting == 1 &&
                       diagram->accepting.items[diagram->starts.count ? *diagram->starts.items : 0];
    if (accepting && accepting < diagram->accepting.count && !start_alone)
        return refuse_edge(&graph->edges.items[0],
                           "has an output, yet some states accept, so this is a transducer, a "
                           "pushdown automaton or a Turing machine" WHAT_WE_READ,
                           error);
    if (accepting)
        sb_source_note(sketch->loaded,
                       "ignored the double circles: a Mealy machine does not accept");
    if (start_alone && !diagram->starts.count)
        sb_vec_push(&diagram->starts, 0);
    memset(diagram->accepting.items, 0, diagram->accepting.count);
    diagram->kind = SB_MEALY;
    return SB_OK;
}

/* With one state, nothing else can be meant than the empty language. */
static sb_status check_dfa(const sb_dot_graph *graph, sb_sketch *sketch, size_t accepting,
                           sb_error *error) {
    const sb_dot_edge *slashed = find_edge(graph, has_slash, true);
    if (slashed && !accepting)
        return refuse_edge(find_edge(graph, has_output, false),
                           "has no `/output`, though other labels have", error);
    if (states_have_outputs(graph))
        return sb_fail(error, SB_INVALID,
                       "its states carry outputs, so this is a Moore machine" WHAT_WE_READ);
    if (!accepting && sketch->diagram.accepting.count > 1 &&
        strcmp(sb_dot_attribute(graph->object, "kind"), "dfa") != 0)
        return sb_fail(error, SB_INVALID,
                       "no state accepts and no edge has an output, so this may be a Moore machine "
                       "or a plain transition system; if it is a DFA, give accepting states "
                       "shape=doublecircle, since colour alone is ambiguous");
    if (slashed)
        sb_source_note(sketch->loaded,
                       "read labels such as `%.60s` (line %u) as symbols, since others have no `/`",
                       slashed->label, slashed->line);
    return SB_OK;
}

sb_status sb_dot_find_kind(const sb_dot_graph *graph, sb_sketch *sketch, sb_error *error) {
    size_t accepting = count_accepting(&sketch->diagram);
    SB_TRY(check_look_alikes(graph, accepting, error));
    bool mealy = !find_edge(graph, accepting ? has_slash : has_output, false);
    return (mealy ? check_mealy : check_dfa)(graph, sketch, accepting, error);
}
