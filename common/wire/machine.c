/* Machine messages, which borrow the tables wherever they can. */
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

static uint32_t *gather(sb_arena *arena, const sb_ids *table, size_t width, const sb_ids *rows) {
    uint32_t *cells = sb_arena_take(arena, rows->count * width, sizeof *cells);
    for (size_t i = 0; i < rows->count; i++)
        memcpy(cells + i * width, table->items + rows->items[i] * width, width * sizeof *cells);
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

sb_patch sb_wire_lend_patch(const Sibyl__Machine *message) {
    return (sb_patch){.whole = !message->changes,
                      .size = message->size,
                      .start = message->start,
                      .rows = {message->rows, message->n_rows},
                      .next = {message->next, message->n_next},
                      .labels = {message->labels, message->n_labels}};
}

sb_status sb_wire_read_machine(const Sibyl__Machine *message, const sb_signature *signature,
                               sb_machine *machine, sb_error *error) {
    if (!message)
        return sb_fail(error, SB_INVALID, "the request holds no machine");
    sb_patch patch = sb_wire_lend_patch(message);
    return sb_patch_apply(&patch, signature, machine, error);
}
