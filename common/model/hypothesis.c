/* Writes to a hypothesis, each noting the row that it changes. */
#include "common/model/hypothesis.h"

sb_hypothesis sb_hypothesis_new(sb_kind kind, uint32_t inputs) {
    return (sb_hypothesis){.machine = sb_machine_new(kind, inputs), .whole = true};
}

void sb_hypothesis_free(sb_hypothesis *hypothesis) {
    sb_machine_free(&hypothesis->machine);
    sb_vec_free(&hypothesis->changed);
    sb_vec_free(&hypothesis->is_changed);
}

void sb_hypothesis_replace(sb_hypothesis *hypothesis, sb_machine machine) {
    sb_hypothesis_free(hypothesis);
    *hypothesis = (sb_hypothesis){.machine = machine, .whole = true};
}

static void note_change(sb_hypothesis *hypothesis, uint32_t row) {
    if (hypothesis->whole)
        return;
    if (row >= hypothesis->is_changed.count)
        sb_vec_resize(&hypothesis->is_changed, hypothesis->machine.size);
    if (!hypothesis->is_changed.items[row]) {
        hypothesis->is_changed.items[row] = true;
        sb_vec_push(&hypothesis->changed, row);
    }
}

uint32_t sb_hypothesis_add(sb_hypothesis *hypothesis) {
    uint32_t row = sb_machine_add(&hypothesis->machine);
    note_change(hypothesis, row);
    return row;
}

static void set_cell(sb_hypothesis *hypothesis, uint32_t row, uint32_t *cell, uint32_t value) {
    if (*cell != value) {
        *cell = value;
        note_change(hypothesis, row);
    }
}

void sb_hypothesis_set_next(sb_hypothesis *hypothesis, uint32_t row, uint32_t column,
                            uint32_t next) {
    set_cell(hypothesis, row, sb_machine_next(&hypothesis->machine, row) + column, next);
}

void sb_hypothesis_set_label(sb_hypothesis *hypothesis, uint32_t row, uint32_t column,
                             uint32_t label) {
    set_cell(hypothesis, row, sb_machine_labels(&hypothesis->machine, row) + column, label);
}

void sb_hypothesis_settle(sb_hypothesis *hypothesis) {
    while (hypothesis->changed.count)
        hypothesis->is_changed.items[sb_vec_pop(&hypothesis->changed)] = false;
    hypothesis->whole = false;
}
