#include "client/cli/hosting/connect.h"
#include "client/cli/output.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"name", "ranked", "revoked", "attempts", "details", NULL};
    json_t *teams;
    SB_TRY(sb_args_call(args, "team.list", NULL, &teams, error));
    sb_print_rows(args, teams, keys, "There are no teams yet.");
    return SB_OK;
}

const sb_command sb_command_team_list = {
    .name = "team list",
    .arguments = "",
    .summary = "List the teams (organiser)",
    .examples = "sibyl team list",
    .options = {sb_server_options},
    .run = run,
};
