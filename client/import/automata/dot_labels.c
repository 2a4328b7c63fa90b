/* From the labels of a drawing's edges to symbols and outputs. */
#include "client/import/automata/dot_graph.h"

#include <ctype.h>

/* A label, or one line of it, with its output taken off. */
typedef struct {
    sb_arc arc;
    uint32_t inputs; /* in `texts`: one symbol, or a list */
    bool exact;
} entry;

typedef struct {
    sb_sketch *sketch;
    const char *slash; /* " / " if every label has one, so that an input may hold a bare slash */
    sb_names texts;
    SB_VEC(entry) entries;
    bool tuples; /* some label is like `0,0`, so commas make no lists */
} reader;

static void add_entry(reader *dot, sb_arc arc, const char *inputs, const char *output, bool exact) {
    if (output)
        arc.output = sb_names_add(&dot->sketch->diagram.outputs, output);
    sb_vec_push(&dot->entries, (entry){arc, sb_names_add(&dot->texts, inputs), exact});
}

static void unwrap(char *text) {
    for (char *at = text; (at = strchr(at, '\n'));)
        *at = ' ';
}

/* In HTML, a first line with no slash is the inputs, and all the rest is the output. */
static void add_pair(reader *dot, sb_arc arc, const char *label, bool html) {
    char *inputs = sb_strdup(label), *line_end = html ? strchr(inputs, '\n') : NULL;
    char *cut = strstr(inputs + 1, dot->slash);
    cut = cut ? cut : strchr(inputs + 1, '/');
    bool stacked = line_end && (!cut || (line_end < cut && line_end[1] != '/'));
    cut = stacked ? line_end : cut;
    char *output = cut + (!stacked && *cut == ' ' ? strlen(dot->slash) : 1);
    *cut = '\0';
    unwrap(output);
    if (strchr(output, '/'))
        sb_sketch_remark(dot->sketch, SB_READ_AS_OUTPUT, label, arc.line);
    add_entry(dot, arc, sb_trim(inputs), sb_trim(output), false);
    free(inputs);
}

/* An output may well hold blanks and bars, so those part only pairs as terse as `0/1`. */
static bool are_pairs(const sb_names *pieces, bool terse) {
    for (uint32_t id = 0; id < pieces->count; id++) {
        const char *piece = sb_names_at(pieces, id);
        if (!*piece || !strchr(piece + 1, '/') || (terse && piece[sb_character_size(piece)] != '/'))
            return false;
    }
    return pieces->count > 1;
}

/* Leaves `pieces` empty unless the text lists several transitions. */
static void split_pairs(const char *text, sb_names *pieces) {
    static const char *const separators[] = {",\n", ";\n", "\n", ";", ", ", ",", "|", " "};
    bool several = strchr(text, '/') != strrchr(text, '/'), lines = strchr(text, '\n');
    for (size_t i = 0; several && i < SB_COUNT(separators); i++) {
        if (lines && !strchr(separators[i], '\n'))
            return;
        sb_label_split(text, separators[i], pieces);
        if (are_pairs(pieces, strchr("| ", *separators[i])))
            return;
        sb_names_free(pieces);
    }
}

/* One edge may list several transitions, on several lines and several to a line. */
static void add_pairs(reader *dot, sb_arc arc, const sb_dot_edge *edge) {
    sb_names pending = {0};
    sb_names_add(&pending, edge->label);
    for (uint32_t id = 0; id < pending.count; id++) {
        sb_names pieces = {0};
        split_pairs(sb_names_at(&pending, id), &pieces);
        if (pieces.count)
            sb_sketch_remark(dot->sketch, SB_READ_AS_PAIRS, edge->label, arc.line);
        else
            add_pair(dot, arc, sb_names_at(&pending, id), edge->html && !id);
        for (uint32_t i = 0; i < pieces.count; i++)
            sb_names_add(&pending, sb_names_at(&pieces, i));
        sb_names_free(&pieces);
    }
    sb_names_free(&pending);
}

static void add_edge(reader *dot, const sb_dot_graph *graph, const sb_dot_edge *edge) {
    sb_arc arc = {graph->nodes.items[edge->from].state, graph->nodes.items[edge->to].state,
                  .line = edge->line};
    bool mealy = sb_kind_labels_transitions(dot->sketch->diagram.kind);
    const char *rest = sb_dot_exact_rest(edge);
    if (rest && mealy) {
        char *input = sb_format("%.*s", (int)(rest - edge->label), edge->label);
        add_entry(dot, arc, input, rest + (*rest == '/'), true);
        free(input);
    } else if (mealy) {
        add_pairs(dot, arc, edge);
    } else {
        add_entry(dot, arc, edge->label, NULL, rest != NULL);
    }
}

static bool has_repeat(const char *text) {
    sb_names symbols = {0};
    bool repeat = strchr(text, ',') && sb_label_list(text, ',', &symbols) > symbols.count;
    sb_names_free(&symbols);
    return repeat;
}

/* Whether each piece is a single character, or a whole label somewhere else. */
static bool are_symbols(const reader *dot, const sb_names *pieces) {
    for (uint32_t id = 0; id < pieces->count; id++) {
        const char *piece = sb_names_at(pieces, id);
        if (!sb_is_one_character(piece) && !sb_spells_empty(piece) &&
            sb_names_find(&dot->texts, piece) == SB_NONE)
            return false;
    }
    return true;
}

/* In an acceptor, as in `{a,b}`, `a+b` or `a or b`. Protocols have such symbols, so it takes two or
 * more single characters that are each a whole label somewhere else. */
static bool is_loose_list(const reader *dot, const char *text, sb_names *symbols) {
    char *copy = sb_strdup(text), *rest = copy;
    bool known = !sb_kind_labels_transitions(dot->sketch->diagram.kind) && !dot->tuples;
    for (const char *piece; known && (piece = strtok_r(rest, "{}+;,| ", &rest));) {
        if (!strcmp(piece, "or"))
            continue;
        known = sb_is_one_character(piece) && sb_names_find(&dot->texts, piece) != SB_NONE;
        sb_names_add(symbols, piece);
    }
    free(copy);
    return known && symbols->count > 1;
}

/* Leaves `symbols` empty unless the text is a list. */
static void split_list(reader *dot, const char *text, uint32_t line, sb_names *symbols) {
    for (const char *sign = dot->tuples ? "| " : ",| "; *sign; sign++) {
        if (sb_label_list(text, *sign, symbols))
            return;
        sb_names_free(symbols);
    }
    if (is_loose_list(dot, text, symbols))
        return;
    sb_names_free(symbols);
    const char *separator = strchr(text, '\n') ? "\n" : strstr(text, " | ") ? " | " : ",";
    if (sb_label_split(text, separator, symbols) > 1) {
        if (*separator != ',' || (!dot->tuples && are_symbols(dot, symbols)))
            return;
        sb_sketch_remark(dot->sketch, SB_READ_AS_SYMBOL, text, line);
    }
    sb_names_free(symbols);
}

static bool is_class(const char *text) {
    sb_names symbols = {0};
    bool ranged = strpbrk(text, "-.") && sb_label_ranges(text, &symbols) && symbols.count > 2;
    sb_names_free(&symbols);
    size_t size = strlen(text);
    return ranged || !strcmp(text, "Σ") || (size > 2 && *text == '[' && text[size - 1] == ']');
}

/* As `ab` or `0-1`, beside the labels that it is made of. */
static bool looks_compound(const reader *dot, const char *text) {
    size_t parts = 0;
    for (const char *at = text; *at; at += sb_character_size(at)) {
        bool known = sb_names_find_bytes(&dot->texts, at, sb_character_size(at)) != SB_NONE;
        if (!known && !ispunct((unsigned char)*at))
            return false;
        parts += known;
    }
    return parts > 1 && text[strspn(text, "0123456789")];
}

static sb_status add_symbol(reader *dot, sb_arc arc, const char *symbol, sb_error *error) {
    if (!*symbol)
        return sb_fail_at(error, arc.line, "a label here has an empty input or line");
    if (!sb_kind_labels_transitions(dot->sketch->diagram.kind) && is_class(symbol))
        return sb_fail_at(
            error, arc.line,
            "the label `%.200s` is a character class; list its symbols, as in `a,b,c`", symbol);
    if (!sb_spells_empty(symbol) && looks_compound(dot, symbol))
        sb_sketch_remark(dot->sketch, SB_READ_AS_SYMBOL, symbol, arc.line);
    sb_sketch_add(dot->sketch, arc, symbol);
    return SB_OK;
}

/* A list may have several lines, and each line may be a list. */
static sb_status add_inputs(reader *dot, sb_arc arc, const char *text, sb_error *error) {
    if (!strpbrk(text, ",| \n+;"))
        return add_symbol(dot, arc, text, error);
    sb_names pending = {0};
    sb_names_add(&pending, text);
    sb_status status = SB_OK;
    for (uint32_t id = 0; id < pending.count && status == SB_OK; id++) {
        sb_names symbols = {0};
        split_list(dot, sb_names_at(&pending, id), arc.line, &symbols);
        if (symbols.count)
            sb_sketch_remark(dot->sketch, SB_READ_AS_LIST, text, arc.line);
        else
            status = add_symbol(dot, arc, sb_names_at(&pending, id), error);
        for (uint32_t i = 0; i < symbols.count; i++)
            sb_names_add(&pending, sb_names_at(&symbols, i));
        sb_names_free(&symbols);
    }
    sb_names_free(&pending);
    return status;
}

sb_status sb_dot_add_arcs(const sb_dot_graph *graph, sb_sketch *sketch, sb_error *error) {
    reader dot = {sketch, " / "};
    for (size_t i = 0; i < graph->edges.count; i++)
        if (!strstr(graph->edges.items[i].label, " / "))
            dot.slash = "/";
    for (size_t i = 0; i < graph->edges.count; i++)
        add_edge(&dot, graph, &graph->edges.items[i]);
    for (uint32_t id = 0; id < dot.texts.count; id++)
        dot.tuples |= has_repeat(sb_names_at(&dot.texts, id));
    for (size_t i = 0; i < dot.entries.count; i++) {
        const entry *next = &dot.entries.items[i];
        const char *inputs = sb_names_at(&dot.texts, next->inputs);
        if (next->exact)
            sb_sketch_add_exact(sketch, next->arc, inputs);
        else
            SB_TRY(add_inputs(&dot, next->arc, inputs, error));
    }
    return SB_OK;
}
