#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_ruling_run(args, "contest.freeze", NULL,
                         "The public standings are frozen; play goes on.", error);
}

const sb_command sb_command_contest_freeze = {
    .name = "contest freeze",
    .arguments = "",
    .summary = "Hide later results from the public standings (organiser)",
    .details = "Later results show as pending until `contest unfreeze` or `contest close`.",
    .examples = "sibyl contest freeze\n"
                "sibyl standings --live",
    .options = {sb_phase_option, sb_server_options},
    .run = run,
};
