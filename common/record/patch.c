/* Checks a patch in full before it touches the machine. */
#include "common/record/patch.h"

void sb_patch_free(sb_patch *patch) {
    sb_vec_free(&patch->rows);
    sb_vec_free(&patch->next);
    sb_vec_free(&patch->labels);
}

sb_patch sb_patch_view(const sb_machine *machine) {
    return (sb_patch){
        .whole = true,
        .size = machine->size,
        .start = machine->start,
        .next = {machine->next.items, (size_t)machine->size * machine->width},
        .labels = {machine->labels.items, (size_t)machine->size * machine->label_width},
    };
}

static void copy_ids(uint32_t *to, const uint32_t *from, size_t count) {
    if (count)
        memcpy(to, from, count * sizeof *to);
}

static uint32_t row_at(const sb_patch *patch, size_t index) {
    return patch->whole ? (uint32_t)index : patch->rows.items[index];
}

static size_t row_count(const sb_patch *patch) {
    return patch->whole ? patch->size : patch->rows.count;
}

/* Names the first cell that is missing, as that is what the sender has to mend. */
static sb_status check_cells(const sb_patch *patch, const sb_signature *signature,
                             const sb_machine *shape, sb_error *error) {
    size_t rows = row_count(patch), next = rows * shape->width;
    size_t labels = rows * shape->label_width;
    if (patch->next.count == next && patch->labels.count == labels)
        return SB_OK;
    sb_error_set(error, "%zu rows need %zu successors and %zu labels, but %zu and %zu came", rows,
                 next, labels, patch->next.count, patch->labels.count);
    if (patch->next.count < next && sb_kind_is_automaton(signature->kind))
        sb_error_locate(
            error, "state %u has no transition on `%s`",
            row_at(patch, patch->next.count / shape->width),
            sb_names_at(&signature->input_names, (uint32_t)(patch->next.count % shape->width)));
    return SB_INVALID;
}

static sb_status check_coverage(const sb_patch *patch, const sb_machine *base, sb_error *error) {
    if (!base->size)
        return sb_fail(error, SB_CONFLICT,
                       "this connection has no earlier hypothesis to change; send it whole");
    if (patch->size < base->size)
        return sb_fail(error, SB_INVALID,
                       "changes cannot shrink a hypothesis from %u rows to %u; send it whole",
                       base->size, patch->size);
    size_t added = patch->size - base->size;
    bool *given = sb_alloc(added + 1, sizeof *given);
    for (size_t i = 0; i < patch->rows.count; i++)
        if (patch->rows.items[i] >= base->size && patch->rows.items[i] < patch->size)
            given[patch->rows.items[i] - base->size] = true;
    size_t first_missing = 0;
    while (given[first_missing])
        first_missing++;
    free(given);
    if (first_missing < added)
        return sb_fail(error, SB_INVALID, "row %zu is new, but the changes leave it out",
                       base->size + first_missing);
    return SB_OK;
}

static sb_status check_changes(const sb_patch *patch, const sb_signature *signature,
                               const sb_machine *base, sb_error *error) {
    SB_TRY(check_coverage(patch, base, error));
    SB_TRY(check_cells(patch, signature, base, error));
    if (patch->start >= patch->size)
        return sb_fail(error, SB_INVALID, "the start is row %u, but there are only %u rows",
                       patch->start, patch->size);
    for (size_t i = 0; i < patch->rows.count; i++) {
        if (patch->rows.items[i] >= patch->size)
            return sb_fail(error, SB_INVALID, "row %u is changed, but there are only %u rows",
                           patch->rows.items[i], patch->size);
        SB_TRY(sb_signature_check_row(signature, patch->size, patch->rows.items[i],
                                      patch->next.items + i * base->width,
                                      patch->labels.items + i * base->label_width, error));
    }
    return SB_OK;
}

static void apply(const sb_patch *patch, sb_machine *machine) {
    sb_machine_resize(machine, patch->size);
    machine->start = patch->start;
    for (size_t i = 0; i < row_count(patch); i++) {
        uint32_t row = row_at(patch, i);
        copy_ids(sb_machine_next(machine, row), patch->next.items + i * machine->width,
                 machine->width);
        copy_ids(sb_machine_labels(machine, row), patch->labels.items + i * machine->label_width,
                 machine->label_width);
    }
}

/* Takes over `draft`, which replaces `*machine` if the patch makes it valid. */
static sb_status apply_to_draft(const sb_patch *patch, const sb_signature *signature,
                                sb_machine draft, sb_machine *machine, sb_error *error) {
    sb_status status = check_cells(patch, signature, &draft, error);
    if (status == SB_OK) {
        apply(patch, &draft);
        status = sb_signature_check_machine(signature, &draft, error);
    }
    if (status != SB_OK) {
        sb_machine_free(&draft);
        return status;
    }
    sb_machine_free(machine);
    *machine = draft;
    return SB_OK;
}

sb_status sb_patch_apply(const sb_patch *patch, const sb_signature *signature, sb_machine *machine,
                         sb_error *error) {
    SB_TRY(sb_signature_check_size(signature, patch->size, error));
    if (patch->whole && patch->rows.count)
        return sb_fail(error, SB_INVALID, "`rows` is given, but `changes` is not set");
    if (patch->whole)
        return apply_to_draft(patch, signature, sb_machine_new(signature->kind, signature->inputs),
                              machine, error);
    SB_TRY(check_changes(patch, signature, machine, error));
    if (!sb_kind_is_automaton(signature->kind))
        return apply_to_draft(patch, signature, sb_machine_copy(machine), machine, error);
    apply(patch, machine);
    return SB_OK;
}
