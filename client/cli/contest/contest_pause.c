#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_ruling_run(args, "contest.pause", NULL,
                         "Paused; `sibyl contest resume` lets play go on.", error);
}

const sb_command sb_command_contest_pause = {
    .name = "contest pause",
    .arguments = "",
    .summary = "Stop all play for now (organiser)",
    .details = "Open attempts are kept. No deadline moves; `sibyl contest amend` does that.",
    .examples = "sibyl contest pause --reason 'moving the server'",
    .options = {sb_reason_option, sb_server_options},
    .run = run,
};
