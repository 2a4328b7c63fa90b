/* The checks on signatures, machines and words that come from outside. */
#include "common/model/signature.h"

#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/model/assignment.h"
#include "common/model/obdd.h"

#include <inttypes.h>

sb_signature sb_signature_copy(const sb_signature *signature) {
    return (sb_signature){signature->kind, signature->inputs,
                          sb_names_copy(&signature->input_names),
                          sb_names_copy(&signature->output_names)};
}

void sb_signature_free(sb_signature *signature) {
    sb_names_free(&signature->input_names);
    sb_names_free(&signature->output_names);
}

const char *sb_signature_output(const sb_signature *signature, uint32_t output) {
    return output < signature->output_names.count ? sb_names_at(&signature->output_names, output)
                                                  : SB_NO_OUTPUT_NAME;
}

static sb_status check_names(const sb_names *names, const char *what, size_t least,
                             sb_error *error) {
    for (uint32_t id = 0; id < names->count; id++) {
        size_t size = sb_names_size(names, id);
        if (size < least)
            return sb_fail(error, SB_INVALID, "%s %u has an empty name", what, id);
        if (size > SB_MAX_NAME)
            return sb_fail(error, SB_LIMIT, "the name of %s %u is over the limit of %u bytes", what,
                           id, SB_MAX_NAME);
        if (!sb_is_text(sb_names_at(names, id), size))
            return sb_fail(error, SB_INVALID, "the name of %s %u, `%s`, is not UTF-8 text", what,
                           id, sb_names_at(names, id));
    }
    return SB_OK;
}

sb_status sb_signature_check(const sb_signature *signature, sb_error *error) {
    const char *what = sb_kinds[signature->kind].input;
    uint32_t most = sb_kinds[signature->kind].most_inputs, named = signature->input_names.count;
    if (!signature->inputs)
        return sb_fail(error, SB_INVALID, "a model needs at least one %s", what);
    if (signature->inputs > most)
        return sb_fail(error, SB_LIMIT, "%u %ss are over the limit of %u", signature->inputs, what,
                       most);
    if (named != signature->inputs && (named || sb_kind_is_automaton(signature->kind)))
        return sb_fail(error, SB_INVALID, "%u %ss have %u different names", signature->inputs, what,
                       named);
    if (signature->output_names.count > SB_MAX_SYMBOLS)
        return sb_fail(error, SB_LIMIT, "%u outputs are over the limit of %u",
                       signature->output_names.count, SB_MAX_SYMBOLS);
    SB_TRY(check_names(&signature->input_names, what, 1, error));
    return check_names(&signature->output_names, "output", 0, error);
}

sb_status sb_signature_check_size(const sb_signature *signature, uint64_t size, sb_error *error) {
    bool obdd = !sb_kind_is_automaton(signature->kind);
    if (size < (obdd ? SB_SINKS : 1))
        return sb_fail(error, SB_INVALID, "%s",
                       obdd ? "an OBDD's table needs its two sinks"
                            : "an automaton needs at least one state");
    if (size > SB_MAX_STATES)
        return sb_fail(error, SB_LIMIT, "%" PRIu64 " %ss are over the limit of %u", size,
                       sb_kinds[signature->kind].row, SB_MAX_STATES);
    if (!obdd && size * signature->inputs > SB_MAX_TRANSITIONS)
        return sb_fail(error, SB_LIMIT,
                       "%" PRIu64 " states times %u symbols is over the limit of %u transitions",
                       size, signature->inputs, SB_MAX_TRANSITIONS);
    return SB_OK;
}

static sb_status check_node(const sb_signature *signature, uint32_t size, uint32_t node,
                            const uint32_t *child, uint32_t variable, sb_error *error) {
    if (node < SB_SINKS) {
        if (child[0] == node && child[1] == node && variable == signature->inputs)
            return SB_OK;
        return sb_fail(error, SB_INVALID,
                       "row %u is a sink: it must lead to itself and have the label %u", node,
                       signature->inputs);
    }
    if (variable >= signature->inputs)
        return sb_fail(error, SB_INVALID, "node %u tests variable %u, but the last is %u", node,
                       variable, signature->inputs - 1);
    for (int value = 0; value < 2; value++)
        if (child[value] >= size)
            return sb_fail(error, SB_INVALID, "node %u's %s child is %u, but the last node is %u",
                           node, value ? "high" : "low", child[value], size - 1);
    return SB_OK;
}

static sb_status check_transitions(const sb_signature *signature, uint32_t size, uint32_t state,
                                   const uint32_t *next, sb_error *error) {
    for (uint32_t a = 0; a < signature->inputs; a++) {
        if (next[a] < size)
            continue;
        const char *name = sb_names_at(&signature->input_names, a);
        if (next[a] == SB_NONE)
            return sb_fail(error, SB_INVALID, "state %u has no transition on `%s`", state, name);
        return sb_fail(error, SB_INVALID, "state %u goes to %u on `%s`, but the last state is %u",
                       state, next[a], name, size - 1);
    }
    return SB_OK;
}

static bool is_output(const sb_signature *signature, uint32_t label) {
    return label < signature->output_names.count || label == SB_NO_OUTPUT;
}

static sb_status check_outputs(const sb_signature *signature, uint32_t state,
                               const uint32_t *outputs, sb_error *error) {
    for (uint32_t a = 0; a < signature->inputs; a++)
        if (!is_output(signature, outputs[a]))
            return sb_fail(error, SB_INVALID, "state %u gives output %u on `%s`, but there are %u",
                           state, outputs[a], sb_names_at(&signature->input_names, a),
                           signature->output_names.count);
    return SB_OK;
}

sb_status sb_signature_check_row(const sb_signature *signature, uint32_t size, uint32_t row,
                                 const uint32_t *next, const uint32_t *labels, sb_error *error) {
    switch (signature->kind) {
    case SB_DFA:
        if (labels[0] > 1)
            return sb_fail(error, SB_INVALID,
                           "state %u has the label %u; a DFA's labels are 0 and 1", row, labels[0]);
        break;
    case SB_MEALY:
        SB_TRY(check_outputs(signature, row, labels, error));
        break;
    case SB_MOORE:
        if (!is_output(signature, labels[0]))
            return sb_fail(error, SB_INVALID, "state %u gives output %u, but there are %u", row,
                           labels[0], signature->output_names.count);
        break;
    case SB_OBDD:
        return check_node(signature, size, row, next, labels[0], error);
    }
    return check_transitions(signature, size, row, next, error);
}

static sb_status check_order(const sb_machine *obdd, sb_error *error) {
    for (uint32_t node = SB_SINKS; node < obdd->size; node++)
        for (int value = 0; value < 2; value++) {
            uint32_t child = sb_machine_next(obdd, node)[value];
            if (sb_obdd_variable(obdd, child) <= sb_obdd_variable(obdd, node))
                return sb_fail(error, SB_INVALID,
                               "node %u tests variable %u, so its child, node %u, must test a "
                               "later one than that, not %u",
                               node, sb_obdd_variable(obdd, node), child,
                               sb_obdd_variable(obdd, child));
        }
    return SB_OK;
}

sb_status sb_signature_check_machine(const sb_signature *signature, const sb_machine *machine,
                                     sb_error *error) {
    if (machine->kind != signature->kind || machine->inputs != signature->inputs)
        return sb_fail(error, SB_INVALID, "the kind or the number of inputs is not the task's");
    SB_TRY(sb_signature_check_size(signature, machine->size, error));
    if (machine->start >= machine->size)
        return sb_fail(error, SB_INVALID, "the %s is %u, but the last %s is %u",
                       sb_kinds[machine->kind].start, machine->start, sb_kinds[machine->kind].row,
                       machine->size - 1);
    for (uint32_t row = 0; row < machine->size; row++)
        SB_TRY(sb_signature_check_row(signature, machine->size, row, sb_machine_next(machine, row),
                                      sb_machine_labels(machine, row), error));
    return sb_kind_is_automaton(machine->kind) ? SB_OK : check_order(machine, error);
}

static sb_status check_assignment(uint32_t variables, sb_word word, sb_error *error) {
    if (word.length != sb_assignment_cells(variables))
        return sb_fail(error, SB_INVALID, "an assignment must have exactly %u variables",
                       variables);
    if (variables % SB_CELL_BITS && word.symbols[word.length - 1] >> variables % SB_CELL_BITS)
        return sb_fail(error, SB_INVALID, "the assignment sets a bit past its %u variables",
                       variables);
    return SB_OK;
}

sb_status sb_signature_check_word(const sb_signature *signature, sb_word word, sb_error *error) {
    if (sb_kind_reads_assignments(signature->kind))
        return check_assignment(signature->inputs, word, error);
    if (word.length > SB_MAX_WORD)
        return sb_fail(error, SB_LIMIT, "a word of %zu symbols is over the limit of %u",
                       word.length, SB_MAX_WORD);
    for (size_t i = 0; i < word.length; i++)
        if (word.symbols[i] >= signature->inputs)
            return sb_fail(error, SB_INVALID,
                           "symbol %u, at position %zu, is outside the alphabet of %u symbols",
                           word.symbols[i], i + 1, signature->inputs);
    return SB_OK;
}
