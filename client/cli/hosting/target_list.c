/* `sibyl target list`: a server's targets. */
#include "client/arguments/connect.h"
#include "client/cli/output.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const columns[] = {
        "name",     "kind", "inputs", "size", "budget", "cost_budget", "equivalence_budget",
        "attempts", NULL};
    json_t *targets;
    SB_TRY(sb_args_call(args, "target.list", NULL, &targets, error));
    sb_print_rows(args, targets, columns,
                  "The server hosts no targets; the organiser adds one with `sibyl target add`.");
    return SB_OK;
}

const sb_command sb_command_target_list = {
    .name = "target list",
    .summary = "List a server's targets and their rules",
    .details = "Only the organiser is told their sizes.",
    .examples = "sibyl target list",
    .options = {sb_server_options},
    .run = run,
};
