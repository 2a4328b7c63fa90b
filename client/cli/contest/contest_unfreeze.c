#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_ruling_run(args, "contest.unfreeze", NULL, "The freeze is lifted.", error);
}

const sb_command sb_command_contest_unfreeze = {
    .name = "contest unfreeze",
    .arguments = "",
    .summary = "Show the results that a freeze has hidden (organiser)",
    .examples = "sibyl contest unfreeze --phase final",
    .options = {sb_phase_option, sb_server_options},
    .run = run,
};
