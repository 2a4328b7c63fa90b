#include "common/wire/machine.h"

Sibyl__Machine *sb_wire_machine(sb_arena *arena, const sb_machine *machine) {
    Sibyl__Machine *message = SB_MESSAGE(arena, sibyl__machine);
    message->size = machine->size;
    message->start = machine->start;
    message->n_next = (size_t)machine->size * machine->width;
    message->next = machine->next.items;
    message->n_labels = (size_t)machine->size * machine->label_width;
    message->labels = machine->labels.items;
    return message;
}

static void copy_ids(uint32_t *to, const uint32_t *from, size_t count) {
    if (count)
        memcpy(to, from, count * sizeof *to);
}

static uint32_t *gather(sb_arena *arena, const sb_ids *table, size_t width, const sb_ids *rows) {
    uint32_t *cells = sb_arena_take(arena, rows->count * width, sizeof *cells);
    for (size_t i = 0; i < rows->count; i++)
        copy_ids(cells + i * width, table->items + rows->items[i] * width, width);
    return cells;
}

Sibyl__Machine *sb_wire_changes(sb_arena *arena, const sb_hypothesis *hypothesis) {
    const sb_machine *machine = &hypothesis->machine;
    const sb_ids *rows = &hypothesis->changed;
    Sibyl__Machine *message = sb_wire_machine(arena, machine);
    if (hypothesis->whole || rows->count == machine->size)
        return message;
    message->changes = true;
    message->n_rows = rows->count;
    message->rows = rows->items;
    message->n_next = rows->count * machine->width;
    message->next = gather(arena, &machine->next, machine->width, rows);
    message->n_labels = rows->count * machine->label_width;
    message->labels = gather(arena, &machine->labels, machine->label_width, rows);
    return message;
}

static uint32_t row_at(const Sibyl__Machine *message, size_t index) {
    return message->changes ? message->rows[index] : (uint32_t)index;
}

static size_t row_count(const Sibyl__Machine *message) {
    return message->changes ? message->n_rows : message->size;
}

/* Names the first cell that is missing, as that is what the sender has to mend. */
static sb_status check_cells(const Sibyl__Machine *message, const sb_signature *signature,
                             const sb_machine *shape, sb_error *error) {
    size_t rows = row_count(message), next = rows * shape->width;
    size_t labels = rows * shape->label_width;
    if (message->n_next == next && message->n_labels == labels)
        return SB_OK;
    sb_error_set(error, "%zu rows need %zu successors and %zu labels, but %zu and %zu came", rows,
                 next, labels, message->n_next, message->n_labels);
    if (message->n_next < next && signature->kind != SB_OBDD)
        sb_error_locate(
            error, "state %u has no transition on `%s`",
            row_at(message, message->n_next / shape->width),
            sb_names_at(&signature->input_names, (uint32_t)(message->n_next % shape->width)));
    return SB_INVALID;
}

static sb_status check_coverage(const Sibyl__Machine *message, const sb_machine *base,
                                sb_error *error) {
    if (!base->size)
        return sb_fail(error, SB_CONFLICT,
                       "this connection has no earlier hypothesis to change; send it whole");
    if (message->size < base->size)
        return sb_fail(error, SB_INVALID,
                       "changes cannot shrink a hypothesis from %u rows to %u; send it whole",
                       base->size, message->size);
    size_t added = message->size - base->size;
    bool *given = sb_alloc(added + 1, sizeof *given);
    for (size_t i = 0; i < message->n_rows; i++)
        if (message->rows[i] >= base->size && message->rows[i] < message->size)
            given[message->rows[i] - base->size] = true;
    size_t first_missing = 0;
    while (given[first_missing])
        first_missing++;
    free(given);
    if (first_missing < added)
        return sb_fail(error, SB_INVALID, "row %zu is new, but the changes leave it out",
                       base->size + first_missing);
    return SB_OK;
}

static sb_status check_changes(const Sibyl__Machine *message, const sb_signature *signature,
                               const sb_machine *base, sb_error *error) {
    SB_TRY(check_coverage(message, base, error));
    SB_TRY(check_cells(message, signature, base, error));
    if (message->start >= message->size)
        return sb_fail(error, SB_INVALID, "the start is row %u, but there are only %u rows",
                       message->start, message->size);
    for (size_t i = 0; i < message->n_rows; i++) {
        if (message->rows[i] >= message->size)
            return sb_fail(error, SB_INVALID, "row %u is changed, but there are only %u rows",
                           message->rows[i], message->size);
        SB_TRY(sb_signature_check_row(signature, message->size, message->rows[i],
                                      message->next + i * base->width,
                                      message->labels + i * base->label_width, error));
    }
    return SB_OK;
}

static void apply(const Sibyl__Machine *message, sb_machine *machine) {
    sb_machine_resize(machine, message->size);
    machine->start = message->start;
    for (size_t i = 0; i < row_count(message); i++) {
        uint32_t row = row_at(message, i);
        copy_ids(sb_machine_next(machine, row), message->next + i * machine->width, machine->width);
        copy_ids(sb_machine_labels(machine, row), message->labels + i * machine->label_width,
                 machine->label_width);
    }
}

/* Takes over `draft`, which replaces `*machine` if the message makes it valid. */
static sb_status apply_to_draft(const Sibyl__Machine *message, const sb_signature *signature,
                                sb_machine draft, sb_machine *machine, sb_error *error) {
    sb_status status = check_cells(message, signature, &draft, error);
    if (status == SB_OK) {
        apply(message, &draft);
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

sb_status sb_wire_read_machine(const Sibyl__Machine *message, const sb_signature *signature,
                               sb_machine *machine, sb_error *error) {
    if (!message)
        return sb_fail(error, SB_INVALID, "the request holds no machine");
    SB_TRY(sb_signature_check_size(signature, message->size, error));
    if (!message->changes && message->n_rows)
        return sb_fail(error, SB_INVALID, "`rows` is given, but `changes` is not set");
    if (!message->changes)
        return apply_to_draft(message, signature,
                              sb_machine_new(signature->kind, signature->inputs), machine, error);
    SB_TRY(check_changes(message, signature, machine, error));
    if (signature->kind == SB_OBDD)
        return apply_to_draft(message, signature, sb_machine_copy(machine), machine, error);
    apply(message, machine);
    return SB_OK;
}
