/* Aligns and prints a grid of text. */
#include "client/cli/learning/grid.h"

#include "client/arguments/print.h"

#include <uniwidth.h>

void sb_grid_add(json_t *grid, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(json_array_get(grid, json_array_size(grid) - 1),
                          json_vsprintf(format, arguments));
    va_end(arguments);
}

void sb_grid_add_line(json_t *grid) {
    json_array_append_new(grid, json_array());
}

static int width_of(const json_t *cell) {
    return cell ? u8_strwidth((const uint8_t *)json_string_value(cell), "UTF-8") : 0;
}

void sb_grid_print(json_t *grid) {
    size_t columns = json_array_size(json_array_get(grid, 0));
    int *widths = sb_alloc(columns, sizeof *widths);
    for (size_t row = 0; row < json_array_size(grid); row++)
        for (size_t i = 0; i < columns; i++)
            widths[i] = SB_MAX(widths[i], width_of(json_array_get(json_array_get(grid, row), i)));
    sb_print("%s", "");
    for (size_t row = 0; row < json_array_size(grid); row++) {
        const json_t *cells = json_array_get(grid, row);
        sb_text line = {0};
        for (size_t i = 0, gap = 0; i < json_array_size(cells); i++) {
            sb_text_printf(&line, "%*s%s", (int)gap, "",
                           json_string_value(json_array_get(cells, i)));
            gap = (size_t)(widths[i] - width_of(json_array_get(cells, i))) + 2;
        }
        sb_print(SB_INDENT "%s", sb_text_string(&line));
        sb_vec_free(&line);
    }
    free(widths);
    json_decref(grid);
}

/* Whether the list holds `item`, which is released. */
static bool holds(const json_t *list, json_t *item) {
    bool found = false;
    for (size_t i = 0; i < json_array_size(list); i++)
        found |= json_equal(json_array_get(list, i), item);
    json_decref(item);
    return found;
}

static const char *mark_in(const json_t *step, const char *key, json_t *item) {
    return holds(json_object_get(json_object_get(step, "changed"), key), item) ? "*" : "";
}

static const char *edge_mark(const json_t *step, int row, int column) {
    if (holds(json_object_get(step, "pending"), json_pack("[ii]", row, column)))
        return "?";
    return mark_in(step, "edges", json_pack("[ii]", row, column));
}

static void add_label(json_t *grid, const sb_signature *signature, const sb_machine *machine,
                      uint32_t row) {
    uint32_t label = *sb_machine_labels(machine, row);
    const sb_names *names = &signature->input_names;
    switch (machine->kind) {
    case SB_DFA:
        sb_grid_add(grid, "%s", label ? "yes" : "no");
        break;
    case SB_MEALY: /* its labels are shown with its transitions */
        break;
    case SB_MOORE:
        sb_grid_add(grid, "%s", sb_signature_output(signature, label));
        break;
    case SB_OBDD:
        if (row < SB_SINKS)
            sb_grid_add(grid, "sink %u", row);
        else if (names->count)
            sb_grid_add(grid, "%s", sb_names_at(names, label));
        else
            sb_grid_add(grid, "x%u", label);
        break;
    }
}

static void add_edge(json_t *grid, const sb_signature *signature, const sb_machine *machine,
                     uint32_t row, uint32_t column, const char *mark) {
    uint32_t next = sb_machine_next(machine, row)[column];
    if (next == SB_NONE)
        sb_grid_add(grid, "-");
    else if (sb_kind_labels_transitions(machine->kind))
        sb_grid_add(grid, "%u/%s%s", next,
                    sb_signature_output(signature, sb_machine_labels(machine, row)[column]), mark);
    else
        sb_grid_add(grid, "%u%s", next, mark);
}

static void add_row(json_t *grid, const json_t *step, const sb_signature *signature,
                    const sb_machine *machine, uint32_t row) {
    const char *access = json_string_value(json_array_get(json_object_get(step, "access"), row));
    bool sink = !sb_kind_is_automaton(machine->kind) && row < SB_SINKS;
    sb_grid_add_line(grid);
    sb_grid_add(grid, "%s %u%s", row == machine->start ? "→" : " ", row,
                mark_in(step, "added", json_integer(row)));
    if (step)
        sb_grid_add(grid, "%s", access ? access : "");
    add_label(grid, signature, machine, row);
    for (uint32_t column = 0; column < machine->width && !sink; column++)
        add_edge(grid, signature, machine, row, column, edge_mark(step, (int)row, (int)column));
}

void sb_print_machine(const sb_signature *signature, const sb_machine *machine,
                      const json_t *step) {
    sb_kind kind = machine->kind;
    json_t *grid = json_pack("[[s]]", sb_kinds[kind].row);
    if (step)
        sb_grid_add(grid, "access");
    if (!sb_kind_labels_transitions(kind))
        sb_grid_add(grid, "%s",
                    sb_kind_is_acceptor(kind)   ? "accepts"
                    : sb_kind_has_outputs(kind) ? "output"
                                                : "tests");
    for (uint32_t column = 0; column < machine->width; column++)
        sb_grid_add(grid, "%s",
                    sb_kind_is_automaton(kind) ? sb_names_at(&signature->input_names, column)
                    : column                   ? "high"
                                               : "low");
    for (uint32_t row = 0; row < machine->size; row++)
        add_row(grid, step, signature, machine, row);
    sb_grid_print(grid);
}
