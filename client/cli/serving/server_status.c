#include "client/cli/hosting/connect.h"
#include "client/cli/output.h"

static sb_status run(const sb_args *args, sb_error *error) {
    json_t *status;
    SB_TRY(sb_args_call(args, "server.status", NULL, &status, error));
    sb_print_object(args, status);
    return SB_OK;
}

const sb_command sb_command_server_status = {
    .name = "server status",
    .arguments = "",
    .summary = "Show the server's totals, and any trouble with its disk (organiser)",
    .examples = "sibyl server status",
    .options = {sb_server_options},
    .run = run,
};
