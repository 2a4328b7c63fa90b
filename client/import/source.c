/* Tells what a SOURCE is, and sends it to its generator or reader. */
#include "client/import/automata/automata.h"
#include "client/import/catalogue.h"
#include "client/import/circuits/circuits.h"
#include "client/import/format.h"
#include "common/base/file.h"
#include "common/generate/generate.h"

/* For a source that is no circuit. */
static sb_status apply_options(const sb_source_options *options, sb_source *loaded,
                               sb_error *error) {
    bool obdd = !sb_kind_is_automaton(loaded->model.signature.kind);
    if (options->output && strcmp(options->output, "-") != 0 && !options->shared)
        sb_source_note(loaded,
                       "ignored --output, which picks a circuit's output and names no file");
    if (options->order && !obdd)
        sb_source_note(loaded, "ignored --order, which applies to OBDDs");
    if (options->order && obdd && strcmp(options->order, "declared") != 0)
        return sb_circuit_reorder(loaded, options->order, error);
    return SB_OK;
}

static sb_status read_as(const sb_format_row *format, const sb_input *input, sb_source *loaded,
                         sb_error *error) {
    if (format->read_circuit)
        return sb_circuit_load(format->read_circuit, input, loaded, error);
    SB_TRY(format->read(input, loaded, error));
    return apply_options(input->options, loaded, error);
}

static sb_status generate(const char *source, const sb_source_options *options, sb_source *loaded,
                          sb_error *error) {
    sb_shape shape;
    SB_TRY(sb_shape_parse(source, &shape, error));
    if (shape.seeded)
        loaded->key = sb_key_from_seed(shape.seed);
    sb_model model;
    SB_TRY(sb_generate(&shape, &loaded->key, &model, &loaded->generator, error));
    loaded->model = model;
    if (!sb_kind_is_automaton(shape.kind))
        sb_source_note(loaded, "generator: %s", loaded->generator);
    return apply_options(options, loaded, error);
}

/* A regular expression, a formula, or the DOT text of one of the catalogue's automata. */
static sb_status read_inline(const char *source, const sb_source_options *options,
                             sb_source *loaded, sb_error *error) {
    const char *regex = sb_after_prefix(source, "regex:"),
               *formula = sb_after_prefix(source, "formula:");
    sb_format_row format = {.read = regex ? sb_read_regex : sb_read_dot,
                            .read_circuit = formula ? sb_read_formula : NULL};
    char *text = sb_strdup(regex ? regex : formula ? formula : source);
    sb_status status = read_as(&format, &(sb_input){text, strlen(text), options}, loaded, error);
    free(text);
    if (status != SB_OK)
        sb_error_locate(error, "%s", formula ? "the formula" : "the regular expression");
    return status;
}

static sb_status read_catalogue_entry(const char *name, const sb_source_options *options,
                                      sb_source *loaded, sb_error *error) {
    const sb_catalogue_entry *entry = sb_catalogue;
    while (entry->name && strcmp(entry->name, name) != 0)
        entry++;
    if (!entry->name)
        return sb_fail(error, SB_NOT_FOUND, "the catalogue has no `%s`; `sibyl catalogue` lists it",
                       name);
    sb_status status =
        read_inline(entry->source, &(sb_source_options){.order = entry->order}, loaded, error);
    return status == SB_OK ? apply_options(options, loaded, error) : status;
}

static sb_status read_contents(const char *path, sb_text *text, const sb_source_options *options,
                               sb_source *loaded, sb_error *error) {
    const sb_format_row *format = sb_format_of_path(path);
    if (!format)
        format = sb_format_of_text(text->items);
    if (!format)
        return sb_fail(error, SB_INVALID,
                       "its format is none of those that Sibyl reads: model JSON, DOT, JFLAP, "
                       "BLIF, PLA, AIGER, .bench and DIMACS CNF");
    if (!text->count)
        return sb_fail(error, SB_INVALID, "the file is empty");
    if (!format->raw &&
        !sb_after_prefix(text->items, "aig ")) /* binary AIGER, under whatever name */
        SB_TRY(sb_text_tidy_lines(text, error));
    return read_as(format, &(sb_input){text->items, text->count, options}, loaded, error);
}

static sb_status read_file(const char *path, const sb_source_options *options, sb_source *loaded,
                           sb_error *error) {
    sb_text text = {0};
    sb_status status = sb_file_read_text(path, &text, error);
    if (status == SB_NOT_FOUND && (strpbrk(path, ":*|&") || !strpbrk(path, "./"))) {
        sb_error_set(
            error,
            "%s; a SOURCE that is no file starts with dfa:, mealy:, moore:, obdd:, regex:, "
            "formula: or catalogue:",
            error->message);
    } else if (status == SB_OK) {
        const char *foreign = sb_foreign_format(path, text.items);
        status = read_contents(path, &text, options, loaded, error);
        if (status == SB_INVALID && foreign)
            sb_error_set(error, "this is %s", foreign);
        if (status != SB_OK)
            sb_error_locate(error, "%s", path);
    }
    sb_vec_free(&text);
    return status;
}

static sb_status load(const char *source, const sb_source_options *options, sb_source *loaded,
                      sb_error *error) {
    const char *entry = sb_after_prefix(source, "catalogue:");
    if (sb_shape_recognised(source))
        SB_TRY(generate(source, options, loaded, error));
    else if (entry)
        SB_TRY(read_catalogue_entry(entry, options, loaded, error));
    else if (sb_after_prefix(source, "regex:") || sb_after_prefix(source, "formula:"))
        SB_TRY(read_inline(source, options, loaded, error));
    else
        SB_TRY(read_file(source, options, loaded, error));
    if (!loaded->generator || options->order)
        sb_model_normalise(&loaded->model);
    return sb_signature_check(&loaded->model.signature, error);
}

sb_status sb_source_load(const char *source, const sb_source_options *options, sb_source *loaded,
                         sb_error *error) {
    *loaded = (sb_source){.key = options->key};
    sb_status status = load(source, options, loaded, error);
    if (status != SB_OK)
        sb_source_free(loaded);
    return status;
}

sb_rules sb_source_rules(const sb_source *source, sb_rules rules) {
    rules.test = source->generator ? sb_test_of_random(source->model.signature.kind) : SB_TEST_AUTO;
    return rules;
}

void sb_source_free(sb_source *source) {
    sb_model_free(&source->model);
    sb_machine_free(&source->care);
    sb_vec_free(&source->notes);
}
