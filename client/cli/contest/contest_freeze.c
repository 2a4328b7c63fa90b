#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_freeze_run(args, true, "Play goes on, and the public standings are frozen in", error);
}

const sb_command sb_command_contest_freeze = {
    .name = "contest freeze",
    .arguments = "",
    .summary = "Hide later results from the public standings (organiser)",
    .details = "Later results show as pending until `contest unfreeze` or `contest close`.",
    .examples = "sibyl contest freeze\n"
                "sibyl standings --live",
    .options = {sb_freeze_options, sb_server_options},
    .run = run,
};
