#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"name", NULL};
    return sb_ruling_run(args, "team.revoke", keys,
                         "The token is revoked; `sibyl team reissue` makes a new one.", error);
}

const sb_command sb_command_team_revoke = {
    .name = "team revoke",
    .arguments = "NAME",
    .least = 1,
    .most = 1,
    .summary = "Stop a team's token from working (organiser)",
    .details = "It holds at once, on open connections too. The team's results stay.",
    .examples = "sibyl team revoke owls",
    .options = {sb_server_options},
    .run = run,
};
