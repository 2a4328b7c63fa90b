#include "common/record/patch.h"

#include "common/wire/machine.h"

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

sb_status sb_patch_apply(const sb_patch *patch, const sb_signature *signature, sb_machine *machine,
                         sb_error *error) {
    Sibyl__Machine message = SIBYL__MACHINE__INIT;
    message.changes = !patch->whole;
    message.size = patch->size;
    message.start = patch->start;
    message.n_rows = patch->rows.count;
    message.rows = patch->rows.items;
    message.n_next = patch->next.count;
    message.next = patch->next.items;
    message.n_labels = patch->labels.count;
    message.labels = patch->labels.items;
    return sb_wire_read_machine(&message, signature, machine, error);
}
