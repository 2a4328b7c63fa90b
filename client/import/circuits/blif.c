/* Berkeley Logic Interchange Format: one flat model, with latches and external don't-cares. */
#include "client/import/circuits/circuits.h"
#include "client/import/circuits/lines.h"
#include "common/base/json.h"

typedef struct {
    sb_netlist *netlist;
    sb_lines lines;
    bool in_dont_cares; /* past `.exdc`, where only the inputs keep their meaning */
    sb_text name;

    const char *defined; /* by the open `.names`; NULL if none is open */
    uint32_t defined_line;
    sb_ids columns, cubes, cube;
    char phase; /* '1' if the rows list the ON-set, '0' if the OFF-set */
} parser;

/* Timing, layout and annotations: none changes a function. */
static const char *const ignored[] = {".area",
                                      ".attr",
                                      ".clock",
                                      ".clock_event",
                                      ".cname",
                                      ".code",
                                      ".cycle",
                                      ".default_input_arrival",
                                      ".default_input_drive",
                                      ".default_max_input_load",
                                      ".default_output_load",
                                      ".default_output_required",
                                      ".delay",
                                      ".input_arrival",
                                      ".input_drive",
                                      ".latch_order",
                                      ".max_input_load",
                                      ".model",
                                      ".output_load",
                                      ".output_required",
                                      ".param",
                                      ".wire",
                                      ".wire_load_slope",
                                      NULL};

/* No name in a file holds a blank, so this prefix keeps the two networks apart. */
static const char *dont_care_name(parser *blif, const char *name) {
    blif->name.count = 0;
    sb_text_printf(&blif->name, ".exdc %s", name);
    return blif->name.items;
}

static const char *scoped(parser *blif, const char *name) {
    if (!blif->in_dont_cares)
        return name;
    sb_literal outer = sb_netlist_signal(blif->netlist, name, blif->lines.number);
    bool input = sb_netlist_gate(blif->netlist, outer)->kind == SB_GATE_INPUT;
    return input ? name : dont_care_name(blif, name);
}

static sb_literal signal_of(parser *blif, const char *name) {
    return sb_netlist_signal(blif->netlist, scoped(blif, name), blif->lines.number);
}

static sb_status open_cover(parser *blif, sb_error *error) {
    if (blif->lines.words.count < 2)
        return sb_fail_at(error, blif->lines.number, "`.names` names no signal");
    blif->columns.count = blif->cubes.count = 0;
    for (size_t i = 1; i + 1 < blif->lines.words.count; i++)
        sb_vec_push(&blif->columns, signal_of(blif, blif->lines.words.items[i]));
    blif->defined = sb_vec_last(&blif->lines.words);
    blif->defined_line = blif->lines.number;
    blif->phase = '1';
    return SB_OK;
}

static sb_status close_cover(parser *blif, sb_error *error) {
    if (!blif->defined)
        return SB_OK;
    sb_literal any = sb_netlist_or(blif->netlist, blif->cubes.items, blif->cubes.count);
    const char *name = scoped(blif, blif->defined);
    blif->defined = NULL;
    return sb_netlist_define(blif->netlist, name, blif->phase == '1' ? any : sb_not(any),
                             blif->defined_line, error);
}

/* Joins the row's words, since a long one may be broken anywhere. */
static const char *whole_row(parser *blif) {
    blif->name.count = 0;
    for (size_t i = 0; i < blif->lines.words.count; i++)
        sb_text_add(&blif->name, blif->lines.words.items[i]);
    return sb_text_string(&blif->name);
}

static sb_status add_row(parser *blif, sb_error *error) {
    uint32_t line = blif->lines.number;
    if (!blif->defined)
        return sb_fail_at(error, line, "`%s` is neither a directive nor a row of a `.names`",
                          blif->lines.words.items[0]);
    const char *row = whole_row(blif);
    size_t width = blif->columns.count;
    if (strlen(row) != width + 1 || strspn(row, "01-") <= width || row[width] == '-')
        return sb_fail_at(error, line, "a row for `%s` needs %zu of 0, 1 or -, and then 0 or 1",
                          blif->defined, width);
    if (blif->cubes.count && blif->phase != row[width])
        return sb_fail_at(error, line, "the rows for `%s` end in both 0 and 1", blif->defined);
    blif->phase = row[width];
    blif->cube.count = 0;
    for (size_t i = 0; i < width; i++)
        if (row[i] != '-')
            sb_vec_push(&blif->cube, blif->columns.items[i] ^ (row[i] == '0'));
    sb_vec_push(&blif->cubes, sb_netlist_and(blif->netlist, blif->cube.items, blif->cube.count));
    return SB_OK;
}

static sb_status add_ports(parser *blif, bool inputs, sb_error *error) {
    sb_netlist *netlist = blif->netlist;
    for (size_t i = 1; i < blif->lines.words.count && !blif->in_dont_cares; i++) {
        const char *name = blif->lines.words.items[i];
        if (inputs)
            SB_TRY(sb_netlist_declare(netlist, &netlist->inputs, name, blif->lines.number, error));
        else
            sb_netlist_add_output(netlist, name, signal_of(blif, name));
    }
    return SB_OK;
}

/* `.latch` and `.conn` both give a source and then the signal that it drives. */
static sb_status add_link(parser *blif, bool latch, sb_error *error) {
    char **words = blif->lines.words.items;
    uint32_t line = blif->lines.number;
    if (blif->lines.words.count < 3)
        return sb_fail_at(error, line, "`%s` needs an input and an output", words[0]);
    if (latch)
        return sb_netlist_declare(blif->netlist, &blif->netlist->latches, words[2], line, error);
    sb_literal source = signal_of(blif, words[1]);
    return sb_netlist_define(blif->netlist, scoped(blif, words[2]), source, line, error);
}

/* The state table only restates the logic that follows it. */
static void skip_state_table(parser *blif) {
    while (sb_lines_next(&blif->lines) && strcmp(blif->lines.words.items[0], ".end_kiss") != 0)
        continue;
}

static sb_status obey(parser *blif, const char *directive, sb_error *error) {
    if (!strcmp(directive, ".names"))
        return open_cover(blif, error);
    if (!strcmp(directive, ".inputs") || !strcmp(directive, ".outputs"))
        return add_ports(blif, directive[1] == 'i', error);
    if (sb_is_among(directive, (const char *[]){".latch", ".conn", ".barbuf", NULL}))
        return add_link(blif, directive[1] == 'l', error);
    if (sb_is_among(directive, (const char *[]){".subckt", ".gate", ".mlatch", ".search", NULL}))
        return sb_fail_at(error, blif->lines.number,
                          "`%s` needs other models or a cell library; flatten the circuit first, "
                          "as ABC's `strash; write_blif` does",
                          directive);
    if (!strcmp(directive, ".exdc"))
        blif->in_dont_cares = true;
    else if (!strcmp(directive, ".start_kiss"))
        skip_state_table(blif);
    else if (!sb_is_among(directive, ignored))
        return sb_fail_at(error, blif->lines.number, "`%s` is no BLIF directive that Sibyl knows",
                          directive);
    return SB_OK;
}

static void attach_dont_cares(parser *blif) {
    sb_netlist *netlist = blif->netlist;
    for (size_t i = 0; i < netlist->outputs.count; i++) {
        sb_port *output = &netlist->outputs.items[i];
        const char *name = dont_care_name(blif, sb_names_at(&netlist->port_names, output->name));
        if (sb_names_find(&netlist->signals, name) != SB_NONE)
            output->care = sb_not(sb_netlist_signal(netlist, name, 0));
    }
}

static sb_status parse(parser *blif, sb_source *loaded, sb_error *error) {
    while (sb_lines_next(&blif->lines)) {
        const char *first = blif->lines.words.items[0];
        if (*first != '.') {
            SB_TRY(add_row(blif, error));
            continue;
        }
        SB_TRY(close_cover(blif, error));
        if (!strcmp(first, ".end") || (!strcmp(first, ".model") && blif->netlist->outputs.count)) {
            if (sb_lines_next(&blif->lines))
                sb_source_note(loaded, "read the first model, and nothing from line %u on",
                               blif->lines.number);
            break;
        }
        SB_TRY(obey(blif, first, error));
    }
    SB_TRY(close_cover(blif, error));
    attach_dont_cares(blif);
    return SB_OK;
}

/* NULL if there are none: to other writers, the line is only a comment. */
static json_t *read_true_names(const char *text) {
    size_t start = strlen(SB_BLIF_TRUE_NAMES);
    if (strncmp(text, SB_BLIF_TRUE_NAMES, start) != 0)
        return NULL;
    return json_loadb(text + start, strcspn(text + start, "\n"), 0, NULL);
}

static void restore_names(sb_netlist *netlist, const json_t *true_names) {
    for (size_t i = 0; true_names && i < netlist->inputs.count; i++) {
        sb_port *input = &netlist->inputs.items[i];
        const char *name = sb_json_text(true_names, sb_names_at(&netlist->port_names, input->name));
        if (name && *name)
            sb_netlist_name_port(netlist, input, name);
    }
}

sb_status sb_read_blif(const sb_input *input, sb_netlist *netlist, sb_source *loaded,
                       sb_error *error) {
    parser blif = {netlist, {input->text}};
    json_t *true_names = read_true_names(input->text);
    sb_status status = parse(&blif, loaded, error);
    restore_names(netlist, true_names);
    json_decref(true_names);
    sb_vec_free(&blif.lines.words);
    sb_vec_free(&blif.name);
    sb_vec_free(&blif.columns);
    sb_vec_free(&blif.cubes);
    sb_vec_free(&blif.cube);
    return status;
}
