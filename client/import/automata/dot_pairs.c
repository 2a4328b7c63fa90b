/* Cuts the labels of a Mealy machine into transitions, and each of those into input and output. */
#include "client/import/automata/dot_graph.h"

typedef struct {
    const sb_dot_graph *graph;
    sb_sketch *sketch;
    sb_dot_entries *found;
    const char *slash; /* " / " if every label has one, so that an input may hold a bare slash */
    sb_names certain;  /* the inputs of labels that can be cut in only one place */
} reader;

static void add_entry(reader *dot, sb_dot_entry entry, const char *inputs, const char *output) {
    if (output)
        entry.arc.output = sb_names_add(&dot->sketch->diagram.outputs, output);
    entry.inputs = sb_names_add(&dot->found->texts, inputs);
    sb_vec_push(&dot->found->entries, entry);
}

/* Where a label may be cut: the first place and the last. */
typedef struct {
    const char *first, *last;
    size_t size;
} cuts;

/* In HTML, a first line with no slash is the inputs, and all the rest is the output. */
static cuts find_cuts(const reader *dot, const char *label, bool html) {
    const char *slash = sb_label_find(label, dot->slash) ? dot->slash : "/";
    const char *first = sb_label_find(label + (*label == '/'), slash), *last = first;
    const char *line_end = html ? strchr(label, '\n') : NULL;
    if (line_end && (!first || (line_end < first && line_end[1] != '/')))
        return (cuts){line_end, line_end, 1};
    for (const char *at = first; at; at = sb_label_find(at + 1, slash))
        last = at;
    return (cuts){first, last, strlen(slash)};
}

static char *text_before(const char *label, const char *cut) {
    char *text = sb_format("%.*s", (int)(cut - label), label), *trimmed = sb_trim(text);
    return memmove(text, trimmed, strlen(trimmed) + 1);
}

/* Of several slashes, the first is the divider if the same input has it elsewhere. */
static sb_status add_pair(reader *dot, sb_dot_entry entry, const char *label, bool html,
                          sb_error *error) {
    cuts at = find_cuts(dot, label, html);
    if (!at.first)
        return sb_fail_at(error, entry.arc.line, "`%.200s` has no `/output`", label);
    const char *cut = dot->graph->labels & SB_LABELS_LAST_SLASH ? at.last : at.first;
    char *inputs = text_before(label, cut), *output = sb_strdup(cut + at.size);
    bool settled = at.first == at.last || sb_names_find(&dot->certain, inputs) != SB_NONE ||
                   dot->graph->labels & (SB_LABELS_FIRST_SLASH | SB_LABELS_LAST_SLASH);
    for (char *line_end = output; (line_end = strchr(line_end, '\n'));)
        *line_end = ' ';
    add_entry(dot, entry, inputs, sb_trim(output));
    free(inputs);
    free(output);
    if (!settled)
        return sb_fail_at(error, entry.arc.line,
                          "in the label `%.200s`, the input could be `%.*s` or `%.*s`; pick one "
                          "with --labels first-slash or --labels last-slash (or put "
                          "`labels=\"last-slash\";` in the graph)",
                          label, (int)(at.first - label), label, (int)(at.last - label), label);
    if (cut != at.last)
        sb_sketch_remark(dot->sketch, SB_READ_AS_OUTPUT, label, entry.arc.line);
    return SB_OK;
}

/* An output may well hold blanks and bars, so those part only pairs as terse as `0/1`. */
static bool are_pairs(const sb_names *pieces, bool terse) {
    for (uint32_t id = 0; id < pieces->count; id++) {
        const char *piece = sb_names_at(pieces, id);
        if (!sb_label_find(piece + (*piece == '/'), "/") ||
            (terse && piece[sb_character_size(piece)] != '/'))
            return false;
    }
    return pieces->count > 1;
}

/* Leaves `pieces` empty unless the text lists several transitions. */
static void split_pairs(const reader *dot, const char *text, sb_names *pieces) {
    static const char *const separators[] = {",\n", ";\n", "\n", ";", ", ", ",", "|", " "};
    bool several = strchr(text, '/') != strrchr(text, '/'), lines = strchr(text, '\n');
    for (size_t i = 0; several && i < SB_COUNT(separators); i++) {
        if (lines && !strchr(separators[i], '\n'))
            return;
        sb_label_split(text, separators[i], pieces);
        if (are_pairs(pieces,
                      strchr("| ", *separators[i]) && !(dot->graph->labels & SB_LABELS_LISTS)))
            return;
        sb_names_free(pieces);
    }
}

/* One edge may list several transitions, on several lines and several to a line. */
static sb_status add_pairs(reader *dot, sb_dot_entry entry, const sb_dot_edge *edge,
                           sb_error *error) {
    sb_names pending = {0};
    sb_names_add(&pending, edge->label);
    sb_status status = SB_OK;
    for (uint32_t id = 0; id < pending.count && status == SB_OK; id++) {
        sb_names pieces = {0};
        split_pairs(dot, sb_names_at(&pending, id), &pieces);
        entry.alone &= !pieces.count;
        if (pieces.count)
            sb_sketch_remark(dot->sketch, SB_READ_AS_PAIRS, edge->label, edge->line);
        else
            status = add_pair(dot, entry, sb_names_at(&pending, id), edge->html && !id, error);
        for (uint32_t i = 0; i < pieces.count; i++)
            sb_names_add(&pending, sb_names_at(&pieces, i));
        sb_names_free(&pieces);
    }
    sb_names_free(&pending);
    return status;
}

static sb_status add_edge(reader *dot, const sb_dot_edge *edge, sb_error *error) {
    const sb_dot_node *from = &dot->graph->nodes.items[edge->from];
    const char *rest = sb_dot_exact_rest(edge);
    sb_dot_entry entry = {
        {from->state, dot->graph->nodes.items[edge->to].state, .line = edge->line},
        .exact = rest != NULL,
        .alone = from->labelled_out == 1};
    if (!sb_kind_labels_transitions(dot->sketch->diagram.kind)) {
        add_entry(dot, entry, edge->label, NULL);
    } else if (rest) {
        char *input = sb_format("%.*s", (int)(rest - edge->label), edge->label);
        add_entry(dot, entry, input, rest + (*rest == '/'));
        free(input);
    } else {
        return add_pairs(dot, entry, edge, error);
    }
    return SB_OK;
}

static void survey(reader *dot) {
    const sb_dot_edge *edges = dot->graph->edges.items;
    for (size_t i = 0; i < dot->graph->edges.count; i++)
        if (!strstr(edges[i].label, " / "))
            dot->slash = "/";
    for (size_t i = 0; i < dot->graph->edges.count; i++) {
        cuts at = find_cuts(dot, edges[i].label, edges[i].html);
        if (at.first && at.first == at.last) {
            char *input = text_before(edges[i].label, at.first);
            sb_names_add(&dot->certain, input);
            free(input);
        }
    }
}

sb_status sb_dot_take_outputs(const sb_dot_graph *graph, sb_sketch *sketch, sb_dot_entries *found,
                              sb_error *error) {
    reader dot = {graph, sketch, found, " / "};
    survey(&dot);
    sb_status status = SB_OK;
    for (size_t i = 0; i < graph->edges.count && status == SB_OK; i++)
        status = add_edge(&dot, &graph->edges.items[i], error);
    sb_names_free(&dot.certain);
    return status;
}
