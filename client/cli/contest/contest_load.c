/* `sibyl contest load`: starts a contest. */
#include "client/arguments/connect.h"
#include "client/cli/contest/file.h"
#include "client/cli/output.h"

static sb_status run(const sb_args *args, sb_error *error) {
    SB_TRY(sb_contest_file_send(args, "contest.load", error));
    sb_note("Loaded. Publish the commitment now: it will show any change to a target or a rule.");
    return SB_OK;
}

const sb_command sb_command_contest_load = {
    .name = "contest load",
    .arguments = "FILE",
    .least = 1,
    .most = 1,
    .summary = "Start a contest from its file (organiser)",
    .details = "The server draws the contest's secret. A data folder holds one contest.",
    .examples = "sibyl contest load contest.json --token-file data/organiser.token",
    .options = {sb_server_options},
    .run = run,
};
