#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"task", NULL};
    SB_TRY(sb_args_need_reason(args, error));
    return sb_ruling_run(args, "contest.reinstate", keys, "It counts again.", error);
}

const sb_command sb_command_contest_reinstate = {
    .name = "contest reinstate",
    .arguments = "TASK",
    .least = 1,
    .most = 1,
    .summary = "Bring back a void task with its results (organiser)",
    .examples = "sibyl contest reinstate final/dfa-n50-k2/3 --reason 'appeal upheld'",
    .options = {sb_reason_option, sb_server_options},
    .run = run,
};
