/* Automata in JFLAP 7's schema, laid out in a column for each distance from the start. */
#include "client/import/automata/automata.h"

#include <ctype.h>

enum {
    MARGIN = 80, /* pixels, as are the next: room for a state and its labels */
    COLUMN = 160,
    ROW = 110,
    STAGGER = 45 /* keeps an arrow that skips a column clear of the state between */
};

static void add_escaped(sb_text *text, const char *name) {
    for (const char *at = name; *at; at++) {
        if (strchr("<>&\"\t\n\r", *at))
            sb_text_printf(text, "&#%d;", *at);
        else
            sb_text_add_bytes(text, at, 1);
    }
}

/* JFLAP ignores the attribute. It keeps our reader from taking `ab` as two symbols, or λ as none.
 */
static void add_name(sb_text *text, const char *element, const char *name) {
    sb_text_printf(text, "<%s", element);
    if (!isalnum((unsigned char)name[0]) || name[1]) {
        sb_text_add(text, " exactly=\"");
        add_escaped(text, name);
        sb_text_add(text, "\"");
    }
    sb_text_add(text, ">");
    add_escaped(text, name);
    sb_text_printf(text, "</%s>", element);
}

static sb_status check_names(const sb_names *names, sb_error *error) {
    for (uint32_t id = 0; id < names->count; id++)
        for (const char *at = sb_names_at(names, id); *at; at++)
            if ((unsigned char)*at < ' ' && !strchr("\t\n\r", *at))
                return sb_fail(error, SB_INVALID, "XML cannot hold the control character in `%s`",
                               sb_names_at(names, id));
    return SB_OK;
}

static const char *type_of(sb_kind kind) {
    switch (kind) {
    case SB_DFA:
        return "fa";
    case SB_MEALY:
        return "mealy";
    case SB_MOORE:
        return "moore";
    case SB_OBDD:
        break;
    }
    abort();
}

static void add_states(const sb_signature *signature, const sb_machine *machine,
                       const sb_ids *states, sb_text *text) {
    uint32_t *columns = sb_alloc(machine->size, sizeof *columns); /* from 1 */
    uint32_t column = columns[machine->start] = 1, row = 0;
    for (size_t i = 0; i < states->count; i++, row++) {
        uint32_t state = states->items[i];
        row = columns[state] == column ? row : 0;
        column = columns[state];
        for (uint32_t symbol = 0; symbol < machine->inputs; symbol++)
            if (!columns[sb_machine_next(machine, state)[symbol]])
                columns[sb_machine_next(machine, state)[symbol]] = column + 1;
        bool accepting = sb_kind_is_acceptor(machine->kind) && *sb_machine_labels(machine, state);
        sb_text_printf(text, "\t\t<state id=\"%u\" name=\"q%u\"><x>%u.0</x><y>%u.0</y>%s%s", state,
                       state, MARGIN + (column - 1) * COLUMN,
                       MARGIN + row * ROW + column % 2 * STAGGER, i ? "" : "<initial/>",
                       accepting ? "<final/>" : "");
        if (sb_kind_has_state_outputs(machine->kind))
            add_name(text, "output",
                     sb_signature_output(signature, *sb_machine_labels(machine, state)));
        sb_text_add(text, "</state>\n");
    }
    free(columns);
}

static void add_transitions(const sb_signature *signature, const sb_machine *machine,
                            uint32_t state, sb_text *text) {
    for (uint32_t symbol = 0; symbol < machine->inputs; symbol++) {
        sb_text_printf(text, "\t\t<transition><from>%u</from><to>%u</to>", state,
                       sb_machine_next(machine, state)[symbol]);
        add_name(text, "read", sb_names_at(&signature->input_names, symbol));
        if (sb_kind_has_outputs(machine->kind)) /* JFLAP repeats a Moore state's output here */
            add_name(text, "transout",
                     sb_signature_output(signature, sb_step_label(machine, state, symbol)));
        sb_text_add(text, "</transition>\n");
    }
}

sb_status sb_write_jflap(const sb_signature *signature, const sb_machine *machine, sb_text *text,
                         sb_error *error) {
    SB_TRY(check_names(&signature->input_names, error));
    SB_TRY(check_names(&signature->output_names, error));
    sb_text_printf(text,
                   "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\n"
                   "<structure>\n\t<type>%s</type>\n\t<automaton>\n",
                   type_of(machine->kind));
    sb_ids states = {0};
    sb_machine_reach(machine, &states);
    add_states(signature, machine, &states, text);
    for (size_t i = 0; i < states.count; i++)
        add_transitions(signature, machine, states.items[i], text);
    sb_vec_free(&states);
    sb_text_add(text, "\t</automaton>\n</structure>\n");
    return SB_OK;
}
