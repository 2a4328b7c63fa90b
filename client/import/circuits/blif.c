/* Berkeley Logic Interchange Format: models within models, latches and external don't-cares. */
#include "client/import/circuits/blif_models.h"
#include "client/import/circuits/circuits.h"
#include "common/base/json.h"

/* Limit (files): words in all the copies of models that a BLIF file's `.subckt` lines make. */
#define SB_MAX_BLIF_COPIED_WORDS 10000000U

/* One use of a model. The first is the circuit itself. */
typedef struct {
    uint32_t model, depth;
} instance;

typedef struct {
    sb_netlist *netlist;
    sb_blif_file file;
    SB_VEC(instance) instances;
    size_t current, copied_words;

    char **words; /* of the statement being read */
    size_t count;
    uint32_t line;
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
                                      ".search",
                                      ".wire",
                                      ".wire_load_slope",
                                      NULL};

/* No name in a file holds a blank, so this prefix keeps the two networks apart. */
static const char *dont_care_name(parser *blif, const char *name) {
    blif->name.count = 0;
    sb_text_printf(&blif->name, ".exdc %s", name);
    return blif->name.items;
}

static const sb_blif_model *model_of(const parser *blif, size_t use) {
    return &blif->file.models.items[blif->instances.items[use].model];
}

/* Nor does any hold a `#`. */
static const char *inner_name(parser *blif, size_t use, const char *name) {
    blif->name.count = 0;
    sb_text_printf(&blif->name, "%.40s#%zu/%s", model_of(blif, use)->name, use, name);
    return blif->name.items;
}

static const char *scoped(parser *blif, const char *name) {
    if (blif->current)
        return inner_name(blif, blif->current, name);
    if (!blif->in_dont_cares)
        return name;
    sb_literal outer = sb_netlist_signal(blif->netlist, name, blif->line);
    bool input = sb_netlist_gate(blif->netlist, outer)->kind == SB_GATE_INPUT;
    return input ? name : dont_care_name(blif, name);
}

static sb_literal signal_of(parser *blif, const char *name) {
    return sb_netlist_signal(blif->netlist, scoped(blif, name), blif->line);
}

static sb_status open_cover(parser *blif, sb_error *error) {
    if (blif->count < 2)
        return sb_fail_at(error, blif->line, "`.names` names no signal");
    blif->columns.count = blif->cubes.count = 0;
    for (size_t i = 1; i + 1 < blif->count; i++)
        sb_vec_push(&blif->columns, signal_of(blif, blif->words[i]));
    blif->defined = blif->words[blif->count - 1];
    blif->defined_line = blif->line;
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
    for (size_t i = 0; i < blif->count; i++)
        sb_text_add(&blif->name, blif->words[i]);
    return sb_text_string(&blif->name);
}

static sb_status add_row(parser *blif, sb_error *error) {
    uint32_t line = blif->line;
    if (!blif->defined)
        return sb_fail_at(error, line, "`%s` is neither a directive nor a row of a `.names`",
                          blif->words[0]);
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
    for (size_t i = 1; i < blif->count && !blif->in_dont_cares && !blif->current; i++) {
        const char *name = blif->words[i];
        if (inputs)
            SB_TRY(sb_netlist_declare(netlist, &netlist->inputs, name, blif->line, error));
        else
            sb_netlist_add_output(netlist, name, signal_of(blif, name));
    }
    return SB_OK;
}

/* `.latch` and `.conn` both give a source and then the signal that it drives. */
static sb_status add_link(parser *blif, bool latch, sb_error *error) {
    char **words = blif->words;
    uint32_t line = blif->line;
    if (blif->count < 3)
        return sb_fail_at(error, line, "`%s` needs an input and an output", words[0]);
    if (latch)
        return sb_netlist_declare(blif->netlist, &blif->netlist->latches, scoped(blif, words[2]),
                                  line, error);
    sb_literal source = signal_of(blif, words[1]);
    return sb_netlist_define(blif->netlist, scoped(blif, words[2]), source, line, error);
}

static sb_status connect_port(parser *blif, size_t use, const char *pair, sb_error *error) {
    const sb_blif_model *model = model_of(blif, use);
    size_t size = strcspn(pair, "=");
    uint32_t input = sb_names_find_bytes(&model->inputs, pair, size);
    uint32_t output = sb_names_find_bytes(&model->outputs, pair, size);
    if (!pair[size] || (input == SB_NONE && output == SB_NONE))
        return sb_fail_at(error, blif->line, "`%s` is not PORT=SIGNAL for a port of `%s`", pair,
                          model->name);
    const char *outer = pair + size + 1;
    if (!*outer)
        return SB_OK;
    if (input != SB_NONE) {
        sb_literal source = signal_of(blif, outer);
        const char *port = inner_name(blif, use, sb_names_at(&model->inputs, input));
        return sb_netlist_define(blif->netlist, port, source, blif->line, error);
    }
    const char *port = inner_name(blif, use, sb_names_at(&model->outputs, output));
    sb_literal source = sb_netlist_signal(blif->netlist, port, blif->line);
    return sb_netlist_define(blif->netlist, scoped(blif, outer), source, blif->line, error);
}

static sb_status refuse_cell(const parser *blif, sb_error *error) {
    const char *cell = blif->words[blif->count > 1];
    if (*cell == '$')
        return sb_fail_at(error, blif->line,
                          "`%s` is one of Yosys's own cells; in Yosys, run `" SB_YOSYS_STEPS
                          "` before `write_blif`",
                          cell);
    if (!strcmp(*blif->words, ".gate") || !strcmp(*blif->words, ".mlatch"))
        return sb_fail_at(error, blif->line,
                          "`%s` is a cell of a library; in ABC, run `read_library LIBRARY; "
                          "read_blif FILE; strash; write_blif plain.blif`",
                          cell);
    return sb_fail_at(error, blif->line,
                      "`%s %s` needs a model that is not in this file; add it at the end",
                      *blif->words, cell);
}

/* Only wires the ports. The model's own statements wait their turn, so nesting needs no stack. */
static sb_status add_instance(parser *blif, sb_error *error) {
    uint32_t model = sb_names_find(&blif->file.names, blif->words[blif->count > 1]);
    if (model == SB_NONE || blif->in_dont_cares)
        return refuse_cell(blif, error);
    uint32_t depth = blif->instances.items[blif->current].depth + 1;
    if (depth >= blif->file.models.count)
        return sb_fail_at(error, blif->line, "this `.subckt` makes a model a part of itself");
    blif->copied_words += blif->file.models.items[model].words;
    if (blif->copied_words > SB_MAX_BLIF_COPIED_WORDS)
        return sb_fail(error, SB_LIMIT, "written out, its models are over the limit of %u words",
                       SB_MAX_BLIF_COPIED_WORDS);
    sb_vec_push(&blif->instances, (instance){model, depth});
    for (size_t i = 2; i < blif->count; i++)
        SB_TRY(connect_port(blif, blif->instances.count - 1, blif->words[i], error));
    return SB_OK;
}

static sb_status obey(parser *blif, const char *directive, sb_error *error) {
    if (!strcmp(directive, ".names"))
        return open_cover(blif, error);
    if (!strcmp(directive, ".inputs") || !strcmp(directive, ".outputs"))
        return add_ports(blif, directive[1] == 'i', error);
    if (sb_is_among(directive, (const char *[]){".latch", ".conn", ".barbuf", NULL}))
        return add_link(blif, directive[1] == 'l', error);
    if (!strcmp(directive, ".subckt"))
        return add_instance(blif, error);
    if (sb_is_among(directive, (const char *[]){".gate", ".mlatch", NULL}))
        return refuse_cell(blif, error);
    if (!strcmp(directive, ".blackbox"))
        return sb_fail_at(error, blif->line, "the model `%s` is a black box, with no logic to read",
                          model_of(blif, blif->current)->name);
    if (!strcmp(directive, ".exdc"))
        blif->in_dont_cares = true;
    else if (!sb_is_among(directive, ignored))
        return sb_fail_at(error, blif->line, "`%s` is no BLIF directive that Sibyl knows",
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

/* A state table may only restate logic that is there too. */
static sb_status check_state_table(parser *blif, const sb_blif_model *model, sb_error *error) {
    for (uint32_t id = 0; model->table_line && id < model->outputs.count; id++) {
        sb_literal output = signal_of(blif, sb_names_at(&model->outputs, id));
        if (sb_netlist_gate(blif->netlist, output)->kind == SB_GATE_UNDEFINED)
            return sb_fail_at(error, model->table_line,
                              "this model is a KISS2 state table with no logic, which Sibyl does "
                              "not read; draw it as a Mealy machine in DOT");
    }
    return SB_OK;
}

/* Only the circuit's own don't-cares count, and not those of its parts. */
static sb_status read_instance(parser *blif, sb_error *error) {
    const sb_blif_model *model = model_of(blif, blif->current);
    for (size_t i = model->first; i < model->end && !(blif->current && blif->in_dont_cares); i++) {
        const sb_blif_statement *statement = &blif->file.statements.items[i];
        blif->words = &blif->file.words.items[statement->first];
        blif->count = statement->count;
        blif->line = statement->line;
        if (**blif->words != '.') {
            SB_TRY(add_row(blif, error));
            continue;
        }
        SB_TRY(close_cover(blif, error));
        SB_TRY(obey(blif, *blif->words, error));
    }
    SB_TRY(close_cover(blif, error));
    blif->in_dont_cares = false;
    return check_state_table(blif, model, error);
}

static sb_status parse(parser *blif, sb_source *loaded, sb_error *error) {
    sb_vec_push(&blif->instances, (instance){sb_blif_top(&blif->file, loaded)});
    for (; blif->current < blif->instances.count; blif->current++)
        SB_TRY(read_instance(blif, error));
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
    json_t *true_names = read_true_names(input->text);
    parser blif = {netlist, sb_blif_split(input->text)};
    sb_status status = parse(&blif, loaded, error);
    restore_names(netlist, true_names);
    json_decref(true_names);
    sb_blif_file_free(&blif.file);
    sb_vec_free(&blif.instances);
    sb_vec_free(&blif.name);
    sb_vec_free(&blif.columns);
    sb_vec_free(&blif.cubes);
    sb_vec_free(&blif.cube);
    return status;
}
