/* JFLAP's files: the schema of versions 4 to 7 and OpenFLAP, and that of version 8.
 *
 * No label, `λ` or `ε` is an empty move. `a,b`, `[A-z]` and `0..9` mean any one of those
 * characters. Any other label is a word with a step for each character, or for each of version 8's
 * declared symbols, longest first. In a Mealy or Moore machine it is one symbol. */
#include "client/import/automata/automata.h"
#include "client/import/automata/label.h"
#include "client/import/automata/xml.h"

#include <ctype.h>

typedef struct {
    sb_xml xml;
    sb_sketch sketch;
    uint32_t machine; /* the element that holds it */
    bool version_8;
    sb_names ids;      /* of the states */
    sb_names declared; /* version 8's alphabet */
    sb_map outputs;
} reader;

static uint32_t line_of(const reader *jflap, uint32_t element) {
    return jflap->xml.elements.items[element].line;
}

static const char *field(const reader *jflap, uint32_t element, const char *name) {
    return sb_xml_text(&jflap->xml, sb_xml_child(&jflap->xml, element, name));
}

static bool has(const reader *jflap, uint32_t element, const char *name) {
    return sb_xml_child(&jflap->xml, element, name) != SB_NONE;
}

/* Version 8 tells the parts of a machine apart by an attribute of the element around them. */
static bool is_in(const reader *jflap, uint32_t element, const char *part) {
    uint32_t parent = jflap->xml.elements.items[element].parent;
    return jflap->version_8 && !strcmp(field(jflap, parent, "@type"), part);
}

/* Gives the kind of what the file holds, in JFLAP's terms. */
static const char *find_machine(reader *jflap) {
    jflap->version_8 = !has(jflap, 0, "type");
    if (!jflap->version_8)
        return field(jflap, 0, "type");
    for (; jflap->machine < jflap->xml.elements.count; jflap->machine++) {
        const char *type = field(jflap, jflap->machine, "@type");
        if (!sb_is_among(type, (const char *[]){"", "editor_panel", "transition_graph", NULL}))
            return type;
    }
    return "";
}

static sb_status refuse_type(const char *type, sb_error *error) {
    static const char *const titles[][2] = {
        {"pda", "a pushdown automaton"},
        {"turing", "a Turing machine"},
        {"tm", "a Turing machine"},
        {"block", "a Turing machine"},
        {"grammar", "a grammar"},
        {"lsystem", "an L-system"},
        {"pumping", "a pumping-lemma game"},
    };
    const char *title = "not an automaton that Sibyl knows";
    for (size_t i = 0; i < SB_COUNT(titles); i++)
        if (strcasestr(type, titles[i][0]))
            title = titles[i][1];
    return sb_fail(
        error, SB_INVALID,
        "this is %s (type `%s`); of JFLAP's files, Sibyl reads finite automata, Mealy and Moore "
        "machines and regular expressions",
        title, type);
}

/* Version 8 lists a state again to make it initial or final. */
static sb_status add_state(reader *jflap, uint32_t element, sb_error *error) {
    sb_diagram *diagram = &jflap->sketch.diagram;
    const char *id = field(jflap, element, jflap->version_8 ? "id" : "@id");
    const char *name = field(jflap, element, jflap->version_8 ? "name" : "@name");
    uint32_t state = sb_names_add(&jflap->ids, id);
    if (!*id || (!jflap->version_8 && state < diagram->accepting.count))
        return sb_fail_at(error, line_of(jflap, element), "this state has no id of its own");
    if (state == diagram->accepting.count) {
        sb_names_add_fresh(&diagram->state_names, *name ? name : id);
        sb_diagram_add_state(diagram);
    }
    if (has(jflap, element, "initial") || is_in(jflap, element, "start_state"))
        sb_vec_push(&diagram->starts, state);
    if (has(jflap, element, "final") || is_in(jflap, element, "final_states"))
        diagram->accepting.items[state] = true;
    return SB_OK;
}

static sb_status find_state(const reader *jflap, uint32_t transition, const char *end,
                            uint32_t *state, sb_error *error) {
    uint32_t element = sb_xml_child(&jflap->xml, transition, end);
    const char *id =
        jflap->version_8 ? field(jflap, element, "id") : sb_xml_text(&jflap->xml, element);
    *state = sb_names_find(&jflap->ids, id);
    if (*state == SB_NONE)
        return sb_fail_at(error, line_of(jflap, transition),
                          "this transition's <%s> is `%s`, which is no state's id", end, id);
    return SB_OK;
}

/* Version 8 may declare longer symbols, and runs them together in a word. */
static size_t symbol_size(const reader *jflap, const char *at) {
    return sb_label_symbol_size(at, &jflap->declared);
}

static void add_word(reader *jflap, sb_arc arc, const char *word) {
    uint32_t last = arc.to;
    for (const char *at = word; *at; arc.from = arc.to) {
        size_t size = symbol_size(jflap, at);
        char *symbol = sb_format("%.*s", (int)size, at);
        at += size + (jflap->version_8 ? strspn(at + size, " ") : 0);
        arc.to = *at ? sb_diagram_add_state(&jflap->sketch.diagram) : last;
        sb_sketch_add_exact(&jflap->sketch, arc, symbol);
        free(symbol);
    }
    sb_sketch_remark(&jflap->sketch, strchr(word, ',') ? SB_READ_AS_LETTERS : SB_READ_AS_WORD, word,
                     arc.line);
}

/* Such labels are left on the way from an automaton to its expression. */
static bool is_expression(const char *label) {
    for (const char *at = label + 1; *at; at++) {
        bool after_operand = isalnum((unsigned char)at[-1]) || at[-1] == ')';
        if ((*at == '*' && after_operand) || (*at == '+' && at[1] && at[-1] != '+'))
            return true;
    }
    return false;
}

/* As in `[z-a]`, `[^a-z]` or `[0-9]x`, of which JFLAP would not make a word. */
static bool holds_range(const char *label) {
    const char *open = strchr(label, '['), *dash = open ? strchr(open, '-') : NULL;
    return dash && strchr(dash, ']');
}

static sb_status add_long_label(reader *jflap, sb_arc arc, const char *label, sb_error *error) {
    sb_names listed = {0}, ranged = {0};
    sb_status status = SB_OK;
    if (sb_label_list(label, ',', &listed)) {
        sb_sketch_remark(&jflap->sketch, SB_READ_AS_LIST, label, arc.line);
        sb_sketch_add_all(&jflap->sketch, arc, &listed);
    } else if (sb_label_ranges(label, &ranged)) {
        sb_sketch_remark(&jflap->sketch, SB_READ_AS_RANGE, label, arc.line);
        for (uint32_t id = 0; id < ranged.count; id++)
            sb_sketch_add_exact(&jflap->sketch, arc, sb_names_at(&ranged, id));
    } else if (holds_range(label)) {
        status = sb_fail_at(error, arc.line,
                            "the label `%s` is no plain range; write it as `[a-z]`, or list its "
                            "symbols, as in `a,b,c`",
                            label);
    } else if (sb_kind_has_outputs(jflap->sketch.diagram.kind)) {
        sb_sketch_add(&jflap->sketch, arc, label);
    } else if (is_expression(label)) {
        status = sb_fail_at(error, arc.line,
                            "the label `%s` is a regular expression, so this is a generalised "
                            "transition graph; draw its symbols, or use a `regex:` source",
                            label);
    } else {
        add_word(jflap, arc, label);
    }
    sb_names_free(&listed);
    sb_names_free(&ranged);
    return status;
}

/* Version 8 lists outputs apart from transitions. Both name a state and an input. */
static uint32_t *output_place(reader *jflap, uint32_t element, const char *state_tag) {
    uint32_t state = sb_xml_child(&jflap->xml, element, state_tag);
    uint32_t id = sb_names_find(&jflap->xml.strings, field(jflap, state, "id"));
    uint32_t input = sb_names_find(&jflap->xml.strings, field(jflap, element, "input"));
    return sb_map_at(&jflap->outputs, sb_pair(id, input));
}

static uint32_t add_output(reader *jflap, uint32_t element) {
    uint32_t exact = sb_xml_child(&jflap->xml, element, "@exactly");
    return sb_names_add(&jflap->sketch.diagram.outputs,
                        sb_xml_text(&jflap->xml, exact == SB_NONE ? element : exact));
}

/* A Moore machine's. In version 8, `state` and `output` stand side by side. */
static void set_state_output(reader *jflap, uint32_t element, const char *id) {
    sb_ids *outputs = &jflap->sketch.diagram.state_outputs;
    uint32_t output = sb_xml_child(&jflap->xml, element, "output");
    uint32_t state = sb_names_find(&jflap->ids, id);
    if (output != SB_NONE && state != SB_NONE)
        outputs->items[state] = add_output(jflap, output);
}

static sb_status find_state_outputs(reader *jflap, uint32_t first, uint32_t end, sb_error *error) {
    sb_diagram *diagram = &jflap->sketch.diagram;
    while (diagram->state_outputs.count < diagram->accepting.count)
        sb_vec_push(&diagram->state_outputs, SB_NONE);
    for (uint32_t element = first; element < end; element++) {
        const char *name = sb_xml_name(&jflap->xml, element);
        if (!strcmp(name, "state"))
            set_state_output(jflap, element, field(jflap, element, "@id"));
        else if (!strcmp(name, "output_func"))
            set_state_output(jflap, element,
                             field(jflap, sb_xml_child(&jflap->xml, element, "state"), "id"));
    }
    for (uint32_t state = 0; state < diagram->state_outputs.count; state++)
        if (diagram->state_outputs.items[state] == SB_NONE)
            return sb_fail(error, SB_INVALID, "state `%s` of this Moore machine has no output",
                           sb_names_at(&diagram->state_names, state));
    return SB_OK;
}

static sb_status find_output(reader *jflap, uint32_t transition, sb_arc *arc, sb_error *error) {
    uint32_t output = jflap->version_8 ? *output_place(jflap, transition, "from")
                                       : sb_xml_child(&jflap->xml, transition, "transout");
    if (output == SB_NONE)
        return sb_fail_at(error, arc->line, "this Mealy transition has no output");
    arc->output = add_output(jflap, output);
    return SB_OK;
}

static sb_status add_transition(reader *jflap, uint32_t element, sb_error *error) {
    sb_arc arc = {.line = line_of(jflap, element)};
    SB_TRY(find_state(jflap, element, "from", &arc.from, error));
    SB_TRY(find_state(jflap, element, "to", &arc.to, error));
    if (has(jflap, element, "pop") || has(jflap, element, "move"))
        return sb_fail_at(error, arc.line, "this transition is a pushdown or Turing machine's");
    uint32_t read = sb_xml_child(&jflap->xml, element, jflap->version_8 ? "input" : "read");
    const char *label = sb_xml_text(&jflap->xml, read);
    if (sb_kind_labels_transitions(jflap->sketch.diagram.kind))
        SB_TRY(find_output(jflap, element, &arc, error));
    if (has(jflap, read, "@exactly"))
        sb_sketch_add_exact(&jflap->sketch, arc, field(jflap, read, "@exactly"));
    else if (!strcmp(label, "Σ"))
        return sb_fail_at(error, arc.line,
                          "the label `Σ` could mean any symbol; list them, as in `a,b,c`");
    else if (label[symbol_size(jflap, label)])
        return add_long_label(jflap, arc, label, error);
    else
        sb_sketch_add(&jflap->sketch, arc, label);
    return SB_OK;
}

static sb_status read_automaton(reader *jflap, sb_error *error) {
    const sb_xml *xml = &jflap->xml;
    uint32_t first = jflap->machine + 1, end = xml->elements.items[jflap->machine].end;
    for (uint32_t element = first; element < end; element++) {
        const char *name = sb_xml_name(xml, element);
        if (!strcmp(name, "state"))
            SB_TRY(add_state(jflap, element, error));
        else if (!strcmp(name, "output_func"))
            *output_place(jflap, element, "state") = sb_xml_child(xml, element, "output");
    }
    if (sb_kind_has_state_outputs(jflap->sketch.diagram.kind))
        SB_TRY(find_state_outputs(jflap, first, end, error));
    for (uint32_t element = first; element < end; element++)
        if (sb_is_among(sb_xml_name(xml, element),
                        (const char *[]){"transition", "fsa_trans", NULL}))
            SB_TRY(add_transition(jflap, element, error));
    if (!jflap->sketch.diagram.starts.count)
        return sb_fail(error, SB_INVALID, "no state is marked as initial");
    return sb_diagram_finish(&jflap->sketch.diagram, jflap->sketch.loaded, error);
}

/* JFLAP writes + for a union and ! for the empty word, and has no other operators but * and (). */
static sb_status read_expression(const reader *jflap, sb_error *error) {
    const char *theirs = field(jflap, 0, "expression");
    for (uint32_t element = 0; !*theirs && element < jflap->xml.elements.count; element++)
        theirs = field(jflap, element, "exp");
    sb_text ours = {0};
    for (const char *at = theirs; *at; at++) {
        size_t size = symbol_size(jflap, at);
        if (size > 1) {
            sb_text_add_bytes(&ours, at, size);
            at += size - 1;
        } else if (*at == '+' || *at == '!')
            sb_text_add(&ours, *at == '+' ? "|" : "ε");
        else
            sb_text_printf(&ours, "%s%c", strchr("\\|?.[]{}^$", *at) ? "\\" : "", *at);
    }
    sb_text_string(&ours);
    sb_source_note(jflap->sketch.loaded, "read JFLAP's regular expression as `%.200s`", ours.items);
    sb_status status =
        sb_read_regex_over(ours.items, &jflap->declared, jflap->sketch.loaded, error);
    if (status != SB_OK)
        sb_error_locate(error, "`%.200s`", ours.items);
    sb_vec_free(&ours);
    return status;
}

static sb_status read_document(reader *jflap, sb_error *error) {
    if (strcmp(sb_xml_name(&jflap->xml, 0), "structure") != 0)
        return sb_fail_at(error, line_of(jflap, 0),
                          "a JFLAP file starts with <structure>, not <%s>",
                          sb_xml_name(&jflap->xml, 0));
    const char *type = find_machine(jflap);
    for (uint32_t element = 1; element < jflap->xml.elements.count; element++)
        if (!strcmp(sb_xml_name(&jflap->xml, element), "symbol") &&
            is_in(jflap, element, "input_alph"))
            sb_names_add(&jflap->declared, sb_xml_text(&jflap->xml, element));
    if (!strcmp(type, "re") || !strcmp(type, "regex"))
        return read_expression(jflap, error);
    bool mealy = !strcmp(type, "mealy") || !strcmp(type, "mealy_machine");
    bool moore = !strcmp(type, "moore") || !strcmp(type, "moore_machine");
    if (!mealy && !moore && strcmp(type, "fa") != 0 && strcmp(type, "fsa") != 0)
        return refuse_type(type, error);
    jflap->sketch.diagram.kind = mealy ? SB_MEALY : moore ? SB_MOORE : SB_DFA;
    return read_automaton(jflap, error);
}

sb_status sb_read_jflap(const sb_input *input, sb_source *loaded, sb_error *error) {
    reader jflap = {.sketch.loaded = loaded};
    sb_status status = sb_xml_parse(input, &jflap.xml, error);
    if (status == SB_OK)
        status = read_document(&jflap, error);
    sb_xml_free(&jflap.xml);
    sb_diagram_free(&jflap.sketch.diagram);
    sb_names_free(&jflap.ids);
    sb_names_free(&jflap.declared);
    sb_map_free(&jflap.outputs);
    return status;
}
