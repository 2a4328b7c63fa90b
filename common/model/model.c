/* Renumbering a model's symbols: into sorted order, or into that of another signature. */
#include "common/model/model.h"

sb_model sb_model_copy(const sb_model *model) {
    return (sb_model){sb_signature_copy(&model->signature), sb_machine_copy(&model->machine)};
}

void sb_model_free(sb_model *model) {
    sb_signature_free(&model->signature);
    sb_machine_free(&model->machine);
}

/* Each name's id in `to`, or `missing`. The caller frees the result. */
static uint32_t *renumbering(const sb_names *from, const sb_names *to, uint32_t missing) {
    uint32_t *ids = sb_alloc(from->count, sizeof *ids);
    for (uint32_t id = 0; id < from->count; id++) {
        uint32_t found = sb_names_find(to, sb_names_at(from, id));
        ids[id] = found == SB_NONE ? missing : found;
    }
    return ids;
}

/* For an automaton whose input symbols are those of `to`, in any order. */
static sb_machine renumbered(const sb_model *model, const sb_signature *to) {
    const sb_signature *from = &model->signature;
    uint32_t *input = renumbering(&from->input_names, &to->input_names, SB_NONE);
    uint32_t *output = renumbering(&from->output_names, &to->output_names, SB_NO_OUTPUT);
    sb_machine result = sb_machine_copy(&model->machine);
    for (uint32_t state = 0; state < result.size; state++) {
        for (uint32_t a = 0; a < result.inputs; a++)
            sb_machine_next(&result, state)[input[a]] = sb_machine_next(&model->machine, state)[a];
        for (uint32_t a = 0; sb_kind_has_outputs(result.kind) && a < result.label_width; a++) {
            uint32_t label = sb_machine_labels(&model->machine, state)[a];
            uint32_t column = sb_kind_labels_transitions(result.kind) ? input[a] : a;
            sb_machine_labels(&result, state)[column] =
                label == SB_NO_OUTPUT ? label : output[label];
        }
    }
    free(input);
    free(output);
    return result;
}

static sb_names reachable_outputs(const sb_model *model) {
    const sb_machine *machine = &model->machine;
    const sb_names *all = &model->signature.output_names;
    sb_names used = {0};
    if (!sb_kind_has_outputs(machine->kind))
        return used;
    bool *seen = sb_alloc(SB_NO_OUTPUT + 1, sizeof *seen);
    sb_ids states = {0};
    sb_machine_reach(machine, &states);
    for (size_t i = 0; i < states.count; i++)
        for (uint32_t a = 0; a < machine->label_width; a++)
            seen[sb_machine_labels(machine, states.items[i])[a]] = true;
    for (uint32_t id = 0; id < all->count; id++)
        if (seen[id])
            sb_names_add(&used, sb_names_at(all, id));
    sb_vec_free(&states);
    free(seen);
    return used;
}

static void sort_alphabets(sb_model *model) {
    sb_names outputs = reachable_outputs(model);
    sb_model sorted = {.signature = {model->signature.kind, model->signature.inputs,
                                     sb_names_sorted(&model->signature.input_names),
                                     sb_names_sorted(&outputs)}};
    sorted.machine = renumbered(model, &sorted.signature);
    sb_names_free(&outputs);
    sb_model_free(model);
    *model = sorted;
}

void sb_model_normalise(sb_model *model) {
    if (sb_kind_is_automaton(model->signature.kind))
        sort_alphabets(model);
    sb_machine minimal = sb_machine_minimal(&model->machine);
    sb_machine_free(&model->machine);
    model->machine = minimal;
}

static sb_machine with_columns(const sb_machine *whole, const sb_ids *columns) {
    sb_machine part = sb_machine_new(whole->kind, (uint32_t)columns->count);
    sb_machine_resize(&part, whole->size);
    part.start = whole->start;
    for (uint32_t state = 0; state < part.size; state++) {
        for (uint32_t a = 0; a < part.width; a++)
            sb_machine_next(&part, state)[a] = sb_machine_next(whole, state)[columns->items[a]];
        for (uint32_t a = 0; a < part.label_width; a++)
            sb_machine_labels(&part, state)[a] = sb_machine_labels(
                whole, state)[sb_kind_labels_transitions(part.kind) ? columns->items[a] : a];
    }
    return part;
}

bool sb_model_restrict(sb_model *model, const sb_names *kept) {
    sb_signature *signature = &model->signature;
    sb_names names = {0};
    sb_ids columns = {0};
    for (uint32_t a = 0; a < signature->inputs; a++) {
        const char *name = sb_names_at(&signature->input_names, a);
        if (sb_names_find(kept, name) != SB_NONE) {
            sb_names_add(&names, name);
            sb_vec_push(&columns, a);
        }
    }
    if (!names.count)
        return false;
    sb_machine part = with_columns(&model->machine, &columns);
    sb_vec_free(&columns);
    sb_machine_free(&model->machine);
    sb_names_free(&signature->input_names);
    model->machine = part;
    signature->input_names = names;
    signature->inputs = names.count;
    sb_model_normalise(model);
    return true;
}

/* Variables go by position. Names matter only where they show the same variables reordered. */
static sb_status check_variables(const sb_signature *given, const sb_signature *wanted,
                                 sb_error *error) {
    if (given->inputs != wanted->inputs)
        return sb_fail(error, SB_INVALID, "it has %u variables, where %u are expected",
                       given->inputs, wanted->inputs);
    if (sb_names_first_missing(&given->input_names, &wanted->input_names))
        return SB_OK;
    for (uint32_t v = 0; v < given->input_names.count; v++) {
        const char *name = sb_names_at(&given->input_names, v);
        if (sb_names_find(&wanted->input_names, name) != v)
            return sb_fail(error, SB_INVALID,
                           "its variables are in another order: `%s` is where `%s` is expected",
                           name, sb_names_at(&wanted->input_names, v));
    }
    return SB_OK;
}

sb_status sb_model_translate(const sb_model *model, const sb_signature *signature,
                             sb_machine *machine, sb_error *error) {
    const sb_signature *given = &model->signature;
    if (given->kind != signature->kind)
        return sb_fail(error, SB_INVALID, "its kind is %s, where %s is expected",
                       sb_kind_name(given->kind), sb_kind_name(signature->kind));
    if (!sb_kind_is_automaton(given->kind)) {
        SB_TRY(check_variables(given, signature, error));
        *machine = sb_machine_copy(&model->machine);
        return SB_OK;
    }
    const char *extra = sb_names_first_missing(&given->input_names, &signature->input_names);
    if (extra)
        return sb_fail(error, SB_INVALID, "its symbol `%s` is not in the expected alphabet", extra);
    const char *lacking = sb_names_first_missing(&signature->input_names, &given->input_names);
    if (lacking)
        return sb_fail(error, SB_INVALID, "its alphabet lacks the symbol `%s`", lacking);
    *machine = renumbered(model, signature);
    return SB_OK;
}
