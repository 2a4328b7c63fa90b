#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_freeze_run(args, false, "The freeze is lifted in", error);
}

const sb_command sb_command_contest_unfreeze = {
    .name = "contest unfreeze",
    .arguments = "",
    .summary = "Show the results that a freeze has hidden (organiser)",
    .examples = "sibyl contest unfreeze --phase final",
    .options = {sb_freeze_options, sb_server_options},
    .run = run,
};
