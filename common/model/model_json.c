/* Reads model JSON with errors that name the place, and writes it straight to text. */
#include "common/model/model_json.h"

#include "common/model/notation.h"
#include "common/model/obdd.h"
#include "common/model/quoted.h"

static sb_status get_array(const json_t *model, const char *key, const json_t **array,
                           sb_error *error) {
    *array = json_object_get(model, key);
    if (!json_is_array(*array))
        return sb_fail(error, SB_INVALID, "`%s` %s", key,
                       *array ? "must be an array" : "is missing");
    return SB_OK;
}

static bool read_id(const json_t *json, uint32_t *id) {
    json_int_t value = json_integer_value(json);
    *id = (uint32_t)value;
    return json_is_integer(json) && value >= 0 && value < SB_NONE;
}

static sb_status get_id(const json_t *model, const char *key, uint32_t *id, sb_error *error) {
    const json_t *json = json_object_get(model, key);
    if (!read_id(json, id))
        return sb_fail(error, SB_INVALID, "`%s` %s", key,
                       json ? "must be a whole number from 0 to 4294967294" : "is missing");
    return SB_OK;
}

static sb_status read_names(const json_t *model, const char *key, sb_names *names,
                            sb_error *error) {
    const json_t *array;
    SB_TRY(get_array(model, key, &array, error));
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *name = json_string_value(json_array_get(array, i));
        if (!name)
            return sb_fail(error, SB_INVALID, "%s[%zu] must be a string", key, i);
        if (sb_names_add(names, name) != i)
            return sb_fail(error, SB_INVALID, "`%s` has `%s` twice", key, name);
    }
    return SB_OK;
}

/* A row that is too short passes, so that its first gap can be named. */
static sb_status get_row(const json_t *table, const char *key, uint32_t state, uint32_t width,
                         const json_t **row, sb_error *error) {
    *row = json_array_get(table, state);
    if (!json_is_array(*row) || json_array_size(*row) > width)
        return sb_fail(error, SB_INVALID,
                       "%s[%u] must be an array with one entry for each of the %u symbols", key,
                       state, width);
    return SB_OK;
}

static sb_status read_transitions(const json_t *table, sb_machine *machine, sb_error *error) {
    for (uint32_t state = 0; state < machine->size; state++) {
        const json_t *row;
        SB_TRY(get_row(table, "transitions", state, machine->width, &row, error));
        for (uint32_t a = 0; a < machine->width; a++) {
            const json_t *entry = json_array_get(row, a);
            uint32_t *next = sb_machine_next(machine, state) + a;
            if (!entry || json_is_null(entry))
                *next = SB_NONE;
            else if (!read_id(entry, next))
                return sb_fail(error, SB_INVALID, "transitions[%u][%u] must be a state's number",
                               state, a);
        }
    }
    return SB_OK;
}

static sb_status read_accepting(const json_t *json, sb_machine *dfa, sb_error *error) {
    const json_t *accepting;
    SB_TRY(get_array(json, "accepting", &accepting, error));
    for (size_t i = 0; i < json_array_size(accepting); i++) {
        uint32_t state;
        if (!read_id(json_array_get(accepting, i), &state) || state >= dfa->size)
            return sb_fail(error, SB_INVALID, "accepting[%zu] must be a state from 0 to %u", i,
                           dfa->size - 1);
        *sb_machine_labels(dfa, state) = 1;
    }
    return SB_OK;
}

static sb_status read_outputs(const json_t *json, sb_model *model, sb_error *error) {
    sb_machine *mealy = &model->machine;
    const json_t *table, *row;
    SB_TRY(get_array(json, "outputs", &table, error));
    if (json_array_size(table) != mealy->size)
        return sb_fail(error, SB_INVALID, "`outputs` has %zu rows, but `transitions` has %u",
                       json_array_size(table), mealy->size);
    for (uint32_t state = 0; state < mealy->size; state++) {
        SB_TRY(get_row(table, "outputs", state, mealy->width, &row, error));
        for (uint32_t a = 0; a < mealy->width; a++) {
            const char *name = json_string_value(json_array_get(row, a));
            if (!name)
                return sb_fail(error, SB_INVALID, "state %u has no output (a string) on `%s`",
                               state, sb_names_at(&model->signature.input_names, a));
            sb_machine_labels(mealy, state)[a] = sb_names_add(&model->signature.output_names, name);
        }
    }
    return sb_signature_check(&model->signature, error);
}

static sb_status read_state_outputs(const json_t *json, sb_model *model, sb_error *error) {
    sb_machine *moore = &model->machine;
    const json_t *outputs;
    SB_TRY(get_array(json, "outputs", &outputs, error));
    if (json_array_size(outputs) != moore->size)
        return sb_fail(error, SB_INVALID,
                       "`outputs` has %zu entries, but `transitions` has %u rows",
                       json_array_size(outputs), moore->size);
    for (uint32_t state = 0; state < moore->size; state++) {
        const char *name = json_string_value(json_array_get(outputs, state));
        if (!name)
            return sb_fail(error, SB_INVALID,
                           "outputs[%u] must be a string: a Moore machine has one output a state",
                           state);
        *sb_machine_labels(moore, state) = sb_names_add(&model->signature.output_names, name);
    }
    return sb_signature_check(&model->signature, error);
}

static sb_status read_automaton(const json_t *json, sb_model *model, sb_error *error) {
    sb_signature *signature = &model->signature;
    const json_t *table;
    SB_TRY(read_names(json, "alphabet", &signature->input_names, error));
    signature->inputs = signature->input_names.count;
    SB_TRY(sb_signature_check(signature, error));
    SB_TRY(get_array(json, "transitions", &table, error));
    SB_TRY(sb_signature_check_size(signature, json_array_size(table), error));
    model->machine = sb_machine_new(signature->kind, signature->inputs);
    sb_machine_resize(&model->machine, (uint32_t)json_array_size(table));
    SB_TRY(get_id(json, "initial", &model->machine.start, error));
    return read_transitions(table, &model->machine, error);
}

static sb_status read_obdd(const json_t *json, sb_model *model, sb_error *error) {
    sb_signature *signature = &model->signature;
    const json_t *nodes;
    SB_TRY(get_id(json, "variables", &signature->inputs, error));
    if (json_object_get(json, "names"))
        SB_TRY(read_names(json, "names", &signature->input_names, error));
    SB_TRY(sb_signature_check(signature, error));
    SB_TRY(get_array(json, "nodes", &nodes, error));
    SB_TRY(sb_signature_check_size(signature, json_array_size(nodes) + SB_SINKS, error));
    model->machine = sb_machine_new(SB_OBDD, signature->inputs);
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        uint32_t variable, low, high;
        if (json_array_size(node) != 3 || !read_id(json_array_get(node, 0), &variable) ||
            !read_id(json_array_get(node, 1), &low) || !read_id(json_array_get(node, 2), &high))
            return sb_fail(error, SB_INVALID,
                           "nodes[%zu] must be three whole numbers: variable, low, high", i);
        sb_obdd_add(&model->machine, variable, low, high);
    }
    return get_id(json, "root", &model->machine.start, error);
}

static sb_status read_model(const json_t *json, sb_model *model, sb_error *error) {
    const char *kind = sb_json_text(json, "kind");
    if (!kind || !sb_kind_parse(kind, &model->signature.kind))
        return sb_fail(
            error, SB_INVALID,
            "a model is an object whose `kind` is \"dfa\", \"mealy\", \"moore\" or \"obdd\"");
    switch (model->signature.kind) {
    case SB_DFA:
        SB_TRY(read_automaton(json, model, error));
        SB_TRY(read_accepting(json, &model->machine, error));
        break;
    case SB_MEALY:
        SB_TRY(read_automaton(json, model, error));
        SB_TRY(read_outputs(json, model, error));
        break;
    case SB_MOORE:
        SB_TRY(read_automaton(json, model, error));
        SB_TRY(read_state_outputs(json, model, error));
        break;
    case SB_OBDD:
        SB_TRY(read_obdd(json, model, error));
        break;
    }
    return sb_signature_check_machine(&model->signature, &model->machine, error);
}

sb_status sb_model_from_json(const json_t *json, sb_model *model, sb_error *error) {
    *model = (sb_model){0};
    sb_status status = read_model(json, model, error);
    if (status != SB_OK)
        sb_model_free(model);
    return status;
}

/* Tables are written as text: a jansson value for each cell would take ten times the memory. */
static void write_ids(const uint32_t *ids, size_t count, sb_text *text) {
    sb_text_add(text, "[");
    for (size_t i = 0; i < count; i++) {
        sb_text_add(text, i ? ", " : "");
        sb_text_add_number(text, ids[i]);
    }
    sb_text_add(text, "]");
}

static void write_obdd(const sb_signature *signature, const sb_machine *obdd, sb_text *text) {
    sb_text_printf(text, "\"variables\": %u, ", obdd->inputs);
    if (signature->input_names.count) {
        sb_text_add(text, "\"names\": ");
        sb_text_add_json(text, sb_names_to_json(&signature->input_names));
        sb_text_add(text, ", ");
    }
    sb_text_printf(text, "\"root\": %u, \"nodes\": [", obdd->start);
    for (uint32_t node = SB_SINKS; node < obdd->size; node++) {
        const uint32_t *child = sb_machine_next(obdd, node);
        sb_text_add(text, node > SB_SINKS ? ", " : "");
        write_ids((uint32_t[]){sb_obdd_variable(obdd, node), child[0], child[1]}, 3, text);
    }
    sb_text_add(text, "]");
}

static void write_accepting(const sb_machine *dfa, sb_text *text) {
    sb_ids accepting = {0};
    for (uint32_t state = 0; state < dfa->size; state++)
        if (*sb_machine_labels(dfa, state))
            sb_vec_push(&accepting, state);
    sb_text_add(text, ", \"accepting\": ");
    write_ids(accepting.items, accepting.count, text);
    sb_vec_free(&accepting);
}

/* A Mealy machine has a list for each state, and a Moore machine one list in all. */
static void write_outputs(const sb_signature *signature, const sb_machine *machine, sb_text *text) {
    bool nested = sb_kind_labels_transitions(machine->kind);
    sb_names quoted = sb_names_quoted(&signature->output_names);
    sb_symbols row = {0};
    sb_vec_resize(&row, nested ? machine->width : machine->size);
    sb_text_add(text, nested ? ", \"outputs\": [" : ", \"outputs\": ");
    for (size_t first = 0; first < machine->labels.count; first += row.count) {
        for (size_t i = 0; i < row.count; i++)
            row.items[i] = (sb_symbol)machine->labels.items[first + i];
        sb_text_add(text, first ? ", " : "");
        sb_quoted_add_word(text, &quoted, sb_word_of(&row));
    }
    sb_text_add(text, nested ? "]" : "");
    sb_vec_free(&row);
    sb_names_free(&quoted);
}

static void write_automaton(const sb_signature *signature, const sb_machine *machine,
                            sb_text *text) {
    sb_text_add(text, "\"alphabet\": ");
    sb_text_add_json(text, sb_names_to_json(&signature->input_names));
    sb_text_printf(text, ", \"initial\": %u", machine->start);
    if (sb_kind_is_acceptor(machine->kind))
        write_accepting(machine, text);
    sb_text_add(text, ", \"transitions\": [");
    for (uint32_t state = 0; state < machine->size; state++) {
        sb_text_add(text, state ? ", " : "");
        write_ids(sb_machine_next(machine, state), machine->width, text);
    }
    sb_text_add(text, "]");
}

void sb_model_write_json(const sb_signature *signature, const sb_machine *machine, sb_text *text) {
    sb_text_printf(text, "{\"kind\": \"%s\", ", sb_kind_name(machine->kind));
    switch (machine->kind) {
    case SB_DFA:
        write_automaton(signature, machine, text);
        break;
    case SB_MEALY:
    case SB_MOORE:
        write_automaton(signature, machine, text);
        write_outputs(signature, machine, text);
        break;
    case SB_OBDD:
        write_obdd(signature, machine, text);
        break;
    }
    sb_text_add(text, "}");
}

json_t *sb_model_to_json(const sb_signature *signature, const sb_machine *machine) {
    sb_text text = {0};
    sb_model_write_json(signature, machine, &text);
    json_t *json = json_loadb(text.items, text.count, 0, NULL);
    sb_vec_free(&text);
    return json;
}
