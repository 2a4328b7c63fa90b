/* Writes automata and OBDDs as DOT, to be read back or to be drawn. */
#include "common/draw/dot.h"

#include "common/draw/fold.h"
#include "common/draw/picture.h"
#include "common/model/obdd.h"

#include <ctype.h>
#include <unistr.h>

enum {
    PICTURE_NAME = 40,   /* bytes of a name; a longer one would stretch the whole layout */
    CAREFUL_NODES = 300, /* in a picture; more get a rough layout, which is many times quicker */
    PICTURE_LABELS = 8,  /* transitions listed on one edge, before its label hides others */
    PROTOCOL_NAME = 80,  /* bytes of a name in a folded picture: a flight of messages */
    BUNDLE_NAMES = 3,    /* inputs on one line of a state's box */
    BOX_LINES = 12,      /* bundles in a box, and inputs in a bundle */
};

/* A fraction of the passes that rank and uncross the nodes, and straight edges. */
#define ROUGH_LAYOUT "nslimit=0.2;\nmclimit=0.1;\nsplines=line;\n"

#define FOLDED_LAYOUT                                                                              \
    "node [shape=box, style=rounded, fontsize=11, fontcolor=gray30];\n"                            \
    "graph [fontname=Helvetica, fontsize=11, fontcolor=gray30, "                                   \
    "label=\"\\nInputs in a box stay in its state, or go where → says. * is every other "        \
    "input.\"];\n"

typedef struct {
    const sb_signature *signature;
    const sb_machine *machine;
    bool picture;
    sb_text *text;
    sb_folding folding;
} writer;

/* Graphviz would show "&lt;" as "<". */
static bool starts_entity(const char *at) {
    if (*at != '&')
        return false;
    size_t end = 1;
    while (isalnum((unsigned char)at[end]) || at[end] == '#')
        end++;
    return at[end] == ';';
}

/* Appends a name inside a quoted string. */
static void add_name(const writer *out, const char *name) {
    for (const char *at = name; *at;) {
        size_t size = (size_t)SB_MAX(1, u8_strmblen((const uint8_t *)at));
        if (out->picture && at - name >= (out->folding.applies ? PROTOCOL_NAME : PICTURE_NAME)) {
            sb_text_add(out->text, "…");
            break;
        }
        bool control = (unsigned char)*at < ' ';
        if (control && out->picture)
            sb_text_add(out->text, "?");
        else if (control || starts_entity(at))
            sb_text_printf(out->text, "&#%d;", *at);
        else if (!strncmp(at, "\u00a0", size))
            sb_text_add(out->text, "&#160;");
        else if (*at == '"' || *at == '\\')
            sb_text_printf(out->text, "\\%c", *at);
        else
            sb_text_add_bytes(out->text, at, size);
        at += size;
    }
}

static const char *input_of(const writer *out, uint32_t symbol) {
    return sb_names_at(&out->signature->input_names, symbol);
}

/* NULL where transitions have no output. */
static const char *output_of(const writer *out, uint32_t state, uint32_t symbol) {
    if (!sb_kind_labels_transitions(out->machine->kind))
        return NULL;
    return sb_signature_output(out->signature, sb_machine_labels(out->machine, state)[symbol]);
}

static void add_transition(const writer *out, uint32_t state, uint32_t symbol) {
    add_name(out, input_of(out, symbol));
    const char *output = output_of(out, state, symbol);
    if (output) {
        sb_text_add(out->text, out->picture ? " / " : "/");
        add_name(out, output);
    }
}

/* Whether no dialect gives the name another meaning, such as a list or the empty word. */
static bool is_plain(const char *name) {
    for (const char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '_')
            return false;
    return *name && strcasecmp(name, "lambda") != 0 && strcasecmp(name, "epsilon") != 0 &&
           strcasecmp(name, "eps") != 0;
}

static void open_edge(const writer *out, uint32_t from, uint32_t to) {
    sb_text_add(out->text, "s");
    sb_text_add_number(out->text, from);
    sb_text_add(out->text, " -> s");
    sb_text_add_number(out->text, to);
    sb_text_add(out->text, " [label=\"");
}

/* The `input` attribute tells our reader to take the label as it stands. */
static void add_edges(const writer *out, uint32_t state) {
    for (uint32_t symbol = 0; symbol < out->machine->inputs; symbol++) {
        open_edge(out, state, sb_machine_next(out->machine, state)[symbol]);
        add_transition(out, state, symbol);
        const char *output = output_of(out, state, symbol);
        if (!is_plain(input_of(out, symbol)) || (output && !is_plain(output))) {
            sb_text_add(out->text, "\", input=\"");
            add_name(out, input_of(out, symbol));
        }
        sb_text_add(out->text, "\"];\n");
    }
}

static bool is_folded(const writer *out, const sb_bundles *folded, uint32_t state,
                      uint32_t symbol) {
    for (size_t i = 0; i < folded->count; i++)
        if (sb_bundle_has(&folded->items[i], out->machine, state, symbol))
            return true;
    return false;
}

static void add_merged_edge(const writer *out, const sb_bundles *folded, uint32_t state,
                            uint32_t first) {
    const uint32_t *next = sb_machine_next(out->machine, state);
    open_edge(out, state, next[first]);
    uint32_t count = 0;
    for (uint32_t symbol = first; symbol < out->machine->inputs; symbol++) {
        if (next[symbol] != next[first] || is_folded(out, folded, state, symbol) ||
            count++ >= PICTURE_LABELS)
            continue;
        if (symbol != first)
            sb_text_add(out->text, output_of(out, state, symbol) ? "\\n" : ", ");
        add_transition(out, state, symbol);
    }
    if (count > PICTURE_LABELS)
        sb_text_printf(out->text, "\\n(%u more)", count - PICTURE_LABELS);
    sb_text_add(out->text, "\"];\n");
}

static void add_merged_edges(const writer *out, uint32_t state) {
    sb_map drawn = {0};
    sb_bundles folded = {0};
    if (out->folding.applies)
        sb_fold_state(&out->folding, state, &folded);
    for (uint32_t symbol = 0; symbol < out->machine->inputs; symbol++) {
        uint32_t *first = sb_map_at(&drawn, sb_machine_next(out->machine, state)[symbol]);
        if (*first == SB_NONE && !is_folded(out, &folded, state, symbol)) {
            *first = symbol;
            add_merged_edge(out, &folded, state, symbol);
        }
    }
    sb_map_free(&drawn);
    sb_vec_free(&folded);
}

static void add_bundle_inputs(const writer *out, uint32_t state, const sb_bundle *bundle) {
    uint32_t count = 0;
    for (uint32_t symbol = 0; symbol < out->machine->inputs && count < BOX_LINES; symbol++) {
        if (!sb_bundle_has(bundle, out->machine, state, symbol))
            continue;
        sb_text_add(out->text, !count ? "" : count % BUNDLE_NAMES ? ", " : ",\\l  ");
        add_name(out, input_of(out, symbol));
        count++;
    }
    if (bundle->count > count)
        sb_text_printf(out->text, " (%u more)", bundle->count - count);
}

/* A box that lists the transitions with no arrow. The star stands for every input not named. */
static void add_folded_state(const writer *out, uint32_t state) {
    sb_bundles folded = {0};
    sb_fold_state(&out->folding, state, &folded);
    size_t hidden = folded.count - SB_MIN(folded.count, (size_t)BOX_LINES);
    sb_text_printf(out->text, "s%u [label=\"s%u\\n", state, state);
    for (size_t i = hidden; i < folded.count; i++) {
        const sb_bundle *bundle = &folded.items[i];
        if (i + 1 == folded.count && bundle->count > 2 && !hidden)
            sb_text_add(out->text, "*");
        else
            add_bundle_inputs(out, state, bundle);
        sb_text_add(out->text, " / ");
        add_name(out, sb_signature_output(out->signature, bundle->output));
        if (bundle->target != state)
            sb_text_printf(out->text, " → s%u", bundle->target);
        sb_text_add(out->text, "\\l");
    }
    if (hidden)
        sb_text_printf(out->text, "(%zu more)\\l", hidden);
    sb_text_add(out->text, "\"];\n");
    if (sb_folding_traps(&out->folding, state))
        sb_text_printf(out->text, "{ rank=sink; s%u [style=\"rounded,dashed\"]; }\n", state);
    sb_vec_free(&folded);
}

static void add_state(const writer *out, uint32_t state) {
    const sb_machine *machine = out->machine;
    bool accepting = sb_kind_is_acceptor(machine->kind) && *sb_machine_labels(machine, state);
    sb_text_printf(out->text, "s%u [label=\"s%u\", shape=%s];\n", state, state,
                   accepting ? "doublecircle" : "circle");
}

/* AALpy reads the first label, as `state|output`. LearnLib and Graphviz read the last, which
 * LearnLib wants as `state / output`. Our reader takes the `output` attribute as it stands. */
static void add_moore_state(const writer *out, uint32_t state) {
    const char *output =
        sb_signature_output(out->signature, *sb_machine_labels(out->machine, state));
    sb_text_printf(out->text, "s%u [", state);
    if (!out->picture) {
        sb_text_printf(out->text, "label=\"s%u|", state);
        add_name(out, output);
        sb_text_add(out->text, "\", output=\"");
        add_name(out, output);
        sb_text_add(out->text, "\", ");
    }
    sb_text_printf(out->text, "label=\"s%u / ", state);
    add_name(out, output);
    sb_text_add(out->text, "\", shape=box, style=rounded];\n");
}

static void add_automaton(const writer *out) {
    const sb_machine *machine = out->machine;
    if (out->picture)
        sb_text_add(out->text, out->folding.applies ? FOLDED_LAYOUT : "rankdir=LR;\n");
    for (uint32_t state = 0; state < machine->size; state++) {
        if (out->folding.applies)
            add_folded_state(out, state);
        else
            (sb_kind_has_state_outputs(machine->kind) ? add_moore_state : add_state)(out, state);
    }
    for (uint32_t state = 0; state < machine->size; state++)
        (out->picture ? add_merged_edges : add_edges)(out, state);
    /* LearnLib refuses a number that is not in quotes. */
    sb_text_printf(out->text,
                   "__start0 [label=\"\", shape=none, width=\"0\", height=\"0\"];\n"
                   "__start0 -> s%u;\n",
                   machine->start);
}

/* Unused variables have no node, so the graph lists them all. The breaks keep each piece of the
 * string within what Graphviz scans at once. */
static void add_variables(const writer *out) {
    const sb_names *names = &out->signature->input_names;
    sb_text_printf(out->text, "variables=%u;\nstart_node=n%u;\n", out->machine->inputs,
                   out->machine->start);
    for (uint32_t variable = 0; variable < names->count; variable++) {
        sb_text_add(out->text, variable ? "\\n\\\n" : "names=\"");
        add_name(out, sb_names_at(names, variable));
    }
    if (names->count)
        sb_text_add(out->text, "\";\n");
}

/* Ranks matter only to a layout, and make Graphviz slow to read a large graph. */
static void add_node(const writer *out, uint32_t node) {
    uint32_t variable = sb_obdd_variable(out->machine, node);
    const uint32_t *next = sb_machine_next(out->machine, node);
    bool ranked = out->machine->size <= SB_MAX_PICTURE_NODES;
    if (ranked)
        sb_text_printf(out->text, "subgraph v%u { rank=same; ", variable);
    sb_text_printf(out->text, "n%u [label=\"", node);
    if (out->signature->input_names.count)
        add_name(out, input_of(out, variable));
    else
        sb_text_printf(out->text, "x%u", variable);
    sb_text_printf(out->text, "\", variable=%u];%s\nn%u -> n%u [style=dashed];\nn%u -> n%u;\n",
                   variable, ranked ? " }" : "", node, next[0], node, next[1]);
}

static void add_obdd(const writer *out) {
    const sb_machine *obdd = out->machine;
    if (!out->picture)
        add_variables(out);
    else if (obdd->size > CAREFUL_NODES)
        sb_text_add(out->text, ROUGH_LAYOUT);
    sb_text_add(out->text, "subgraph sinks { rank=sink;");
    for (uint32_t sink = 0; sink < SB_SINKS; sink++)
        if (obdd->size > SB_SINKS || obdd->start == sink)
            sb_text_printf(out->text, " n%u [label=\"%u\", shape=box, width=0.5];", sink, sink);
    sb_text_add(out->text, " }\n");
    for (uint32_t node = SB_SINKS; node < obdd->size; node++)
        add_node(out, node);
}

void sb_dot_write(const sb_signature *signature, const sb_machine *machine, sb_dot_style style,
                  sb_text *text) {
    writer out = {signature, machine, style == SB_DOT_PICTURE, text};
    sb_text_printf(text, "digraph model {\ngraph [kind=%s];\n", sb_kind_name(machine->kind));
    if (out.picture) {
        out.folding = sb_folding_of(machine);
        sb_text_add(text, "node [fontname=Helvetica];\nedge [fontname=Helvetica];\n");
    }
    switch (machine->kind) {
    case SB_DFA:
    case SB_MEALY:
    case SB_MOORE:
        add_automaton(&out);
        break;
    case SB_OBDD:
        add_obdd(&out);
        break;
    }
    sb_text_add(text, "}\n");
    sb_vec_free(&out.folding.trap);
}
