/* `sibyl target remove`: stops hosting a target. */
#include "client/arguments/connect.h"
#include "client/cli/output.h"

static sb_status run(const sb_args *args, sb_error *error) {
    json_t *arguments, *result;
    SB_TRY(sb_name_arguments("name", args->words[0], &arguments, error));
    SB_TRY(sb_args_call(args, "target.remove", arguments, &result, error));
    if (sb_args_flag(args, "json"))
        sb_print_json(json_incref(result));
    else
        sb_print("Removed %s", args->words[0]);
    json_decref(result);
    return SB_OK;
}

const sb_command sb_command_target_remove = {
    .name = "target remove",
    .arguments = "NAME",
    .least = 1,
    .most = 1,
    .summary = "Stop hosting a target (organiser)",
    .details = "Its attempts take no more queries. Their record is kept.",
    .examples = "sibyl target remove lock",
    .options = {sb_server_options},
    .run = run,
};
