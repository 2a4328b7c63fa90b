/* `sibyl minimize`: a small OBDD for a function with don't-cares. */
#include "common/learn/own/minimize/minimize.h"

#include "client/arguments/options.h"
#include "client/cli/output.h"
#include "client/import/circuits/circuits.h"

enum {
    /* Limit (commands): `minimize --effort`. */
    SB_MAX_EFFORT = 1000
};

static const sb_option options[] = {
    {"out", "FILE", "write the small OBDD; the extension picks the format"},
    {"care-output", "NAME", "the output to take where CARE is a circuit"},
    {"effort", "N", "search for N million steps at most (default 10)"},
    {"seed", "S", "the seed of the search"},
    {0},
};

static sb_status check_kind(const sb_source *source, const char *name, sb_error *error) {
    sb_kind kind = source->model.signature.kind;
    return sb_kind_reads_assignments(kind)
               ? SB_OK
               : sb_fail(error, SB_INVALID, "%s is a %s, and minimize takes OBDDs", name,
                         sb_kind_title(kind));
}

/* The function keeps its order, and so its size; variables that only the care set has come last. */
static sb_status share_variables(sb_source *function, sb_source *care, sb_error *error) {
    sb_signature all = {SB_OBDD, .input_names = sb_variable_names(&function->model.signature)};
    sb_names more = sb_variable_names(&care->model.signature);
    sb_names_add_all(&all.input_names, &more);
    all.inputs = all.input_names.count;
    sb_status status = sb_source_fit(function, &all, error);
    if (status == SB_OK)
        status = sb_source_fit(care, &all, error);
    sb_names_free(&more);
    sb_signature_free(&all);
    return status;
}

/* Puts the care set that CARE names in place of any that the function came with. */
static sb_status load_care(const sb_args *args, sb_source *function, sb_error *error) {
    sb_source_options chosen = {sb_key_from_seed(SB_DEFAULT_SEED + 1),
                                sb_args_text(args, "care-output")};
    sb_source care;
    SB_TRY(sb_source_load(args->words[1], &chosen, &care, error));
    sb_print_notes(args->words[1], &care);
    sb_status status = check_kind(&care, args->words[1], error);
    if (status == SB_OK)
        status = share_variables(function, &care, error);
    if (status == SB_OK) {
        if (function->has_care)
            sb_note("note: the don't-cares in %s give way to %s", args->words[0], args->words[1]);
        sb_machine_free(&function->care);
        function->care = sb_machine_minimal(&care.model.machine);
        function->has_care = true;
    }
    sb_source_free(&care);
    return status;
}

static void report(const sb_args *args, const sb_source *source, const sb_machine *small) {
    int before = (int)sb_machine_count(&source->model.machine), size = (int)sb_machine_count(small);
    if (sb_args_flag(args, "json"))
        sb_print_json(json_pack("{si si si si}", "inputs", (int)small->inputs, "input_size", before,
                                "care_size", (int)sb_machine_count(&source->care), "size", size));
    else
        sb_print("%d node%s, from %d", size, sb_plural(size), before);
}

static sb_status minimize(const sb_args *args, sb_source *source, sb_error *error) {
    uint64_t effort = SB_MINIMIZE_EFFORT, seed = SB_DEFAULT_SEED;
    SB_TRY(sb_args_number(args, "effort", 1, SB_MAX_EFFORT, &effort, error));
    SB_TRY(sb_args_number(args, "seed", 0, UINT64_MAX, &seed, error));
    SB_TRY(check_kind(source, args->words[0], error));
    if (args->count > 1)
        SB_TRY(load_care(args, source, error));
    if (!source->has_care)
        return sb_fail(
            error, SB_INVALID,
            "%s marks no don't-cares for this output; give the care set as a second SOURCE",
            args->words[0]);
    const char *out = sb_args_text(args, "out");
    if (out)
        SB_TRY(sb_export_check(out, SB_OBDD, error));
    bool spent;
    sb_machine small =
        sb_obdd_minimize(&source->model.machine, &source->care, effort, seed, &spent);
    if (spent)
        sb_note("note: the effort ran out; a higher --effort may find a smaller one");
    sb_status status = out ? sb_export(out, &source->model.signature, &small, error) : SB_OK;
    if (status == SB_OK)
        report(args, source, &small);
    sb_machine_free(&small);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    for (size_t i = 0; i < args->count; i++)
        SB_TRY(sb_check_source_kept(args->words[i], sb_args_text(args, "out"), error));
    sb_source source;
    SB_TRY(sb_args_source(args, args->words[0], sb_key_from_seed(SB_DEFAULT_SEED), &source, error));
    sb_status status = minimize(args, &source, error);
    sb_source_free(&source);
    return status;
}

const sb_command sb_command_minimize = {
    .name = "minimize",
    .arguments = "SOURCE [CARE]",
    .summary = "Find a small OBDD that agrees with a function on a care set",
    .details = "The care set is where CARE is 1, or else all but the don't-cares of a PLA file.\n"
               "The result agrees with SOURCE there, and never has more nodes.",
    .examples = "sibyl minimize 'formula:a & b & c' 'formula:a | !b' --out small.dot\n"
                "sibyl minimize decoder.pla --output '#2' --out small.blif",
    .options = {options, sb_source_option_list},
    .run = run,
};
