#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_ruling_run(args, "contest.resume", NULL, "Play has resumed.", error);
}

const sb_command sb_command_contest_resume = {
    .name = "contest resume",
    .arguments = "",
    .summary = "Let play go on after a pause (organiser)",
    .examples = "sibyl contest resume",
    .options = {sb_reason_option, sb_server_options},
    .run = run,
};
