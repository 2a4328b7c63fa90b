/* `sibyl convert`: a source into another format. */
#include "client/arguments/options.h"
#include "client/cli/output.h"

static void report(const sb_args *args, const char *path, const sb_machine *machine) {
    uint32_t size = sb_machine_count(machine);
    sb_report_done(args,
                   json_pack("{ss si si}", "kind", sb_kind_name(machine->kind), "inputs",
                             (int)machine->inputs, "size", (int)size),
                   "wrote %s: %s, %u %s%s", path, sb_kind_title(machine->kind), size,
                   sb_kinds[machine->kind].row, sb_plural(size));
}

static sb_status run(const sb_args *args, sb_error *error) {
    SB_TRY(sb_check_source_kept(args->words[0], args->words[1], error));
    sb_source source;
    SB_TRY(sb_args_source(args, args->words[0], sb_key_from_seed(SB_DEFAULT_SEED), &source, error));
    const sb_model *model = &source.model;
    sb_status status = sb_export(args->words[1], &model->signature, &model->machine, error);
    if (status == SB_OK)
        report(args, args->words[1], &model->machine);
    sb_source_free(&source);
    return status;
}

const sb_command sb_command_convert = {
    .name = "convert",
    .arguments = "SOURCE FILE",
    .summary = "Write a minimal model in another format, or as a picture",
    .details =
        "The extension picks the format: .json, .dot or .gv, .jff (automata), .blif (OBDDs),\n"
        ".svg or .png.",
    .examples = "sibyl convert 'regex:(a|b)*abb' abb.jff\n"
                "sibyl convert mealy:n=50,k=5,outputs=3,seed=1 target.dot\n"
                "sibyl convert 'formula:a & b | !c' picture.svg",
    .options = {sb_source_option_list},
    .run = run,
};
