/* Whether a drawing is a DFA, a Mealy or a Moore machine, or something that only looks like one. */
#include "client/import/automata/dot_graph.h"

#include <ctype.h>
#include <math.h>

#define ROUNDING 0.06 /* of a sum of a dozen probabilities, each written with two decimals */
#define OR_SYMBOLS                                                                                 \
    "; if the labels are only symbols, give --labels symbols (or put `labels=symbols;` in the "    \
    "graph)"
#define WHAT_WE_READ "; Sibyl reads DFAs, NFAs, Mealy and Moore machines"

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
    bool slash = sb_label_find(edge->label + (*edge->label == '/'), "/") &&
                 !sb_label_list(edge->label, ',', &symbols);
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

/* Bare numbers may also be symbols, unless those that leave each state add up to 1. */
static bool are_distributions(const sb_dot_graph *graph) {
    double *sums = sb_alloc(graph->nodes.count, sizeof *sums);
    for (size_t i = 0; i < graph->edges.count; i++)
        sums[graph->edges.items[i].from] += strtod(graph->edges.items[i].label, NULL);
    bool all = true;
    for (size_t i = 0; i < graph->edges.count; i++)
        all &= fabs(sums[graph->edges.items[i].from] - 1) < ROUNDING;
    free(sums);
    return all;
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

static bool is_record(const sb_dot_node *node) {
    return strcasestr(sb_dot_attribute(node->object, "shape"), "record") != NULL;
}

/* From Sibyl's `output` attribute, AALpy's `s0|x` and `{ s0 | x }`, or LearnLib's `0 / x`. False if
 * the state shows no output. */
static bool find_output(const sb_dot_node *node, bool records, sb_text *output) {
    output->count = 0;
    const char *exact = sb_dot_attribute(node->object, "output");
    if (*exact) {
        sb_dot_decode(exact, '\n', output);
        return true;
    }
    const char *label = node->label ? sb_trim(node->label) : node->name;
    const char *cut = records && strchr(label, '|') ? NULL : strstr(label, " /");
    cut = cut ? cut + 1 : strchr(label, strchr(label, '|') ? '|' : '/');
    if (!cut)
        return false;
    size_t size = strlen(cut + 1);
    size -= *cut == '|' && *label == '{' && cut[size] == '}';
    char *copy = sb_format("%.*s", (int)size, cut + 1);
    sb_text_add(output, sb_trim(copy));
    sb_text_string(output);
    free(copy);
    return true;
}

/* AALpy's files give some states of a Moore machine another shape, so one record is enough. */
static bool has_records(const sb_dot_graph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const sb_dot_node *node = &graph->nodes.items[i];
        if (node->state != SB_NONE && is_record(node) && node->label && strchr(node->label, '|'))
            return true;
    }
    return false;
}

/* Gives a state that shows no output, or NULL if all do. */
static const sb_dot_node *collect_outputs(const sb_dot_graph *graph, bool records,
                                          sb_diagram *diagram) {
    const sb_dot_node *lacking = NULL;
    sb_text output = {0};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const sb_dot_node *node = &graph->nodes.items[i];
        if (node->state != SB_NONE && find_output(node, records, &output))
            sb_vec_push(&diagram->state_outputs, sb_names_add(&diagram->outputs, output.items));
        else if (node->state != SB_NONE && !lacking)
            lacking = node;
    }
    sb_vec_free(&output);
    return lacking;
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
    if (edge && !find_edge(graph, ends_in_probability, false) &&
        (strchr(edge->label, ':') || are_distributions(graph)))
        return refuse_edge(edge,
                           "has a probability, so this is an MDP, a Markov chain or a stochastic "
                           "machine" WHAT_WE_READ OR_SYMBOLS,
                           error);
    edge = find_storage(graph, accepting);
    if (edge)
        return refuse_edge(edge,
                           "works a stack or a tape, so this is a pushdown automaton or a Turing "
                           "machine" WHAT_WE_READ OR_SYMBOLS,
                           error);
    return SB_OK;
}

/* Some draw a Mealy machine's start, or all its states, with two circles. */
static bool circles_mean_nothing(const sb_diagram *diagram, size_t accepting) {
    uint32_t start = diagram->starts.count ? *diagram->starts.items : 0;
    return !accepting || accepting == diagram->accepting.count ||
           (accepting == 1 && diagram->accepting.items[start]);
}

static sb_status become(sb_kind kind, sb_sketch *sketch, size_t accepting) {
    if (accepting)
        sb_source_note(sketch->loaded, "ignored the double circles: a %s does not accept",
                       sb_kind_title(kind));
    memset(sketch->diagram.accepting.items, 0, sketch->diagram.accepting.count);
    sketch->diagram.kind = kind;
    return SB_OK;
}

/* With one state, nothing else can be meant than the empty language. */
static sb_status check_states(const sb_dot_graph *graph, sb_sketch *sketch, size_t accepting,
                              sb_error *error) {
    sb_diagram *diagram = &sketch->diagram;
    bool records = has_records(graph);
    const sb_dot_node *lacking = collect_outputs(graph, records, diagram);
    if (!lacking)
        return become(SB_MOORE, sketch, accepting);
    if (diagram->state_outputs.count && (records || !accepting))
        return sb_fail(
            error, SB_INVALID,
            "other states have outputs, as in a Moore machine, but `%s` has none; label it "
            "`%s / OUTPUT`",
            lacking->name, lacking->name);
    sb_vec_free(&diagram->state_outputs);
    sb_names_free(&diagram->outputs);
    if (!accepting && find_edge(graph, has_slash, true))
        return refuse_edge(find_edge(graph, has_output, false),
                           "has no `/output`, though other labels have", error);
    if (!accepting && diagram->accepting.count > 1 &&
        strcmp(sb_dot_attribute(graph->object, "kind"), "dfa") != 0)
        return sb_fail(
            error, SB_INVALID,
            "no state accepts and nothing has an output; label a Moore machine's states "
            "`NAME / OUTPUT`, or give a DFA's accepting states shape=doublecircle, since "
            "colour alone is ambiguous");
    return SB_OK;
}

sb_status sb_dot_find_kind(const sb_dot_graph *graph, sb_sketch *sketch, sb_error *error) {
    size_t accepting = count_accepting(&sketch->diagram);
    bool symbols = graph->labels & SB_LABELS_SYMBOLS;
    if (!symbols)
        SB_TRY(check_look_alikes(graph, accepting, error));
    if (find_edge(graph, accepting ? has_slash : has_output, false))
        return check_states(graph, sketch, accepting, error);
    if (circles_mean_nothing(&sketch->diagram, accepting))
        return become(SB_MEALY, sketch, accepting);
    if (symbols)
        return check_states(graph, sketch, accepting, error);
    return refuse_edge(&graph->edges.items[0],
                       "has an output, yet some states accept, so this is a transducer, a "
                       "pushdown automaton or a Turing machine" WHAT_WE_READ OR_SYMBOLS,
                       error);
}
