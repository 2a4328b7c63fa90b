#include "client/cli/hosting/connect.h"
#include "client/cli/output.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const columns[] = {"lab", "code", "joined", "marked", "title", NULL};
    json_t *labs;
    SB_TRY(sb_args_call(args, "lab.list", NULL, &labs, error));
    sb_print_rows(args, labs, columns, "No lab has started. Try `sibyl lab start dfa`.");
    return SB_OK;
}

const sb_command sb_command_lab_list = {
    .name = "lab list",
    .arguments = "",
    .summary = "List the labs that have started (organiser)",
    .examples = "sibyl lab list",
    .options = {sb_server_options},
    .run = run,
};
