/* Turns a drawn automaton into a complete, deterministic machine. */
#include "client/import/automata/diagram.h"

void sb_diagram_free(sb_diagram *diagram) {
    sb_vec_free(&diagram->accepting);
    sb_vec_free(&diagram->state_outputs);
    sb_names_free(&diagram->state_names);
    sb_names_free(&diagram->inputs);
    sb_names_free(&diagram->outputs);
    sb_vec_free(&diagram->arcs);
    sb_vec_free(&diagram->starts);
}

uint32_t sb_diagram_add_state(sb_diagram *diagram) {
    sb_vec_push(&diagram->accepting, false);
    return (uint32_t)diagram->accepting.count - 1;
}

uint32_t sb_diagram_state(sb_diagram *diagram, const char *name) {
    uint32_t state = sb_names_add(&diagram->state_names, name);
    return state < diagram->accepting.count ? state : sb_diagram_add_state(diagram);
}

static void note_unreached(const sb_diagram *diagram, size_t reached, sb_source *loaded) {
    if (reached < diagram->state_names.count)
        sb_source_note(loaded, "left out %zu of the %u states, which the start does not reach",
                       diagram->state_names.count - reached, diagram->state_names.count);
}

static bool accepts_anything(const sb_machine *dfa) {
    for (uint32_t state = 0; state < dfa->size; state++)
        if (*sb_machine_labels(dfa, state))
            return true;
    return false;
}

static sb_status finish_dfa(const sb_diagram *diagram, sb_source *loaded, sb_error *error) {
    sb_subset_findings findings = {0};
    SB_TRY(sb_diagram_determinise(diagram, &loaded->model.machine, &findings, error));
    if (!diagram->state_names.count)
        return SB_OK;
    if (findings.branched)
        sb_source_note(loaded, "determinised an NFA of %u state%s", diagram->state_names.count,
                       sb_plural(diagram->state_names.count));
    if (findings.has_sink)
        sb_source_note(loaded,
                       "completed the automaton: missing transitions go to a rejecting sink");
    note_unreached(diagram, findings.reached, loaded);
    if (!accepts_anything(&loaded->model.machine))
        sb_source_note(loaded, "warning: it has no accepting (final) state that the start reaches, "
                               "so its language is empty");
    return SB_OK;
}

static sb_status add_transition(const sb_diagram *diagram, const sb_arc *arc, sb_machine *machine,
                                sb_error *error) {
    const char *state = sb_names_at(&diagram->state_names, arc->from);
    const char *title = sb_kind_title(diagram->kind);
    if (arc->symbol == SB_NONE)
        return sb_fail_at(error, arc->line, "state `%s` moves on no input, which a %s cannot do",
                          state, title);
    uint32_t *next = &sb_machine_next(machine, arc->from)[arc->symbol];
    uint32_t *output = sb_kind_labels_transitions(diagram->kind)
                           ? &sb_machine_labels(machine, arc->from)[arc->symbol]
                           : NULL;
    if (*next != SB_NONE && (*next != arc->to || (output && *output != arc->output)))
        return sb_fail_at(error, arc->line,
                          "state `%s` has a second transition on `%s`, so this is a "
                          "nondeterministic transducer, not a %s",
                          state, sb_names_at(&diagram->inputs, arc->symbol), title);
    *next = arc->to;
    if (output)
        *output = arc->output;
    return SB_OK;
}

/* The last row is the sink, which minimisation drops if nothing leads to it. */
static void complete(const sb_diagram *diagram, sb_source *loaded) {
    sb_machine *machine = &loaded->model.machine;
    sb_names *outputs = &loaded->model.signature.output_names;
    uint32_t sink = machine->size - 1, undefined = sb_names_add_fresh(outputs, "undefined");
    for (size_t cell = 0; cell < machine->next.count; cell++)
        if (machine->next.items[cell] == SB_NONE)
            machine->next.items[cell] = sink;
    for (size_t cell = 0; cell < machine->labels.count; cell++)
        if (machine->labels.items[cell] == SB_NONE)
            machine->labels.items[cell] = undefined;
    sb_ids reached = {0};
    sb_machine_reach(machine, &reached);
    size_t missing = 0;
    for (size_t i = 0; i < reached.count; i++)
        for (uint32_t symbol = 0; symbol < machine->inputs && reached.items[i] != sink; symbol++)
            missing += sb_machine_next(machine, reached.items[i])[symbol] == sink;
    if (missing)
        sb_source_note(loaded,
                       "completed a partial %s: %zu missing transition%s to a sink, "
                       "with the new output `%s`",
                       sb_kind_title(diagram->kind), missing, missing == 1 ? " goes" : "s go",
                       sb_names_at(outputs, undefined));
    note_unreached(diagram, reached.count - (missing > 0), loaded);
    sb_vec_free(&reached);
}

static sb_status finish_transducer(const sb_diagram *diagram, sb_source *loaded, sb_error *error) {
    if (diagram->starts.count > 1)
        return sb_fail(error, SB_INVALID, "a %s has one start, but `%s` and `%s` are marked",
                       sb_kind_title(diagram->kind),
                       sb_names_at(&diagram->state_names, diagram->starts.items[0]),
                       sb_names_at(&diagram->state_names, diagram->starts.items[1]));
    SB_TRY(sb_signature_check_size(&loaded->model.signature, diagram->accepting.count, error));
    sb_machine *machine = &loaded->model.machine;
    *machine = sb_machine_new(diagram->kind, diagram->inputs.count);
    sb_machine_resize(machine, (uint32_t)diagram->accepting.count + 1);
    machine->start = diagram->starts.items[0];
    for (size_t cell = 0; cell < machine->next.count; cell++)
        machine->next.items[cell] = SB_NONE;
    for (size_t cell = 0; cell < machine->labels.count; cell++)
        machine->labels.items[cell] =
            cell < diagram->state_outputs.count ? diagram->state_outputs.items[cell] : SB_NONE;
    for (size_t i = 0; i < diagram->arcs.count; i++)
        SB_TRY(add_transition(diagram, &diagram->arcs.items[i], machine, error));
    complete(diagram, loaded);
    return SB_OK;
}

sb_status sb_diagram_finish(const sb_diagram *diagram, sb_source *loaded, sb_error *error) {
    if (!diagram->inputs.count)
        return sb_fail(error, SB_INVALID, "it uses no symbol, so it has no alphabet");
    loaded->model.signature = sb_signature_copy(
        &(sb_signature){diagram->kind, diagram->inputs.count, diagram->inputs, diagram->outputs});
    SB_TRY(sb_signature_check(&loaded->model.signature, error));
    switch (diagram->kind) {
    case SB_DFA:
        return finish_dfa(diagram, loaded, error);
    case SB_MEALY:
    case SB_MOORE:
        return finish_transducer(diagram, loaded, error);
    case SB_OBDD:
        break;
    }
    abort();
}
