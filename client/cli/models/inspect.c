/* `sibyl inspect`: a source's kind, inputs and size. */
#include "client/arguments/options.h"
#include "client/cli/output.h"
#include "common/model/notation.h"
#include "common/model/obdd.h"

enum {
    SHOWN_NAMES = 32 /* a line or two of them */
};

static void add_count(json_t *facts, const char *key, const sb_machine *obdd) {
    char *count = sb_obdd_satisfying(obdd);
    json_object_set_new(facts, key, json_string(count));
    free(count);
}

/* An array for programs; for people, the first few on one line. */
static void add_names(json_t *facts, const char *key, const sb_names *names, bool whole) {
    if (!names->count)
        return;
    sb_text line = {0};
    for (uint32_t id = 0; id < SB_MIN(names->count, SHOWN_NAMES); id++)
        sb_text_printf(&line, "%s%s", id ? " " : "", sb_names_at(names, id));
    if (names->count > SHOWN_NAMES)
        sb_text_printf(&line, " (and %u more)", names->count - SHOWN_NAMES);
    json_object_set_new(facts, key, whole ? sb_names_to_json(names) : json_string(line.items));
    sb_vec_free(&line);
}

static json_t *describe(const sb_source *source, bool whole) {
    const sb_signature *signature = &source->model.signature;
    const sb_machine *machine = &source->model.machine;
    json_t *facts = json_pack("{ss si si}", "kind", sb_kind_name(machine->kind), "inputs",
                              (int)machine->inputs, "size", (int)sb_machine_count(machine));
    if (sb_kind_reads_assignments(machine->kind))
        add_count(facts, "satisfying", machine);
    else
        json_object_set_new(facts, "depth", json_integer(sb_machine_depth(machine)));
    if (source->has_care)
        add_count(facts, "care", &source->care);
    add_names(facts, sb_kind_is_automaton(machine->kind) ? "alphabet" : "names",
              &signature->input_names, whole);
    add_names(facts, "outputs", &signature->output_names, whole);
    if (source->generator)
        json_object_set_new(facts, "generator", json_string(source->generator));
    return facts;
}

static sb_status run(const sb_args *args, sb_error *error) {
    sb_source source;
    SB_TRY(sb_args_source(args, args->words[0], sb_key_from_seed(SB_DEFAULT_SEED), &source, error));
    sb_print_object(args, describe(&source, sb_args_flag(args, "json")));
    sb_source_free(&source);
    return SB_OK;
}

const sb_command sb_command_inspect = {
    .name = "inspect",
    .arguments = "SOURCE",
    .summary = "Show a model's kind, inputs and minimal size",
    .details =
        "A SOURCE is a file (model JSON, DOT, JFLAP, BLIF, PLA, AIGER, .bench, DIMACS CNF),\n"
        "or starts with dfa:, mealy:, moore:, obdd:, regex:, formula: or catalogue:.",
    .examples = "sibyl inspect 'regex:(a|b)*abb'\n"
                "sibyl inspect obdd:n=100,m=1000,seed=7 --json\n"
                "sibyl inspect adder.blif --output carry --order sift",
    .options = {sb_source_option_list},
    .run = run,
};
