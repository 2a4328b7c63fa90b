#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"team", "task", NULL};
    SB_TRY(sb_args_need_reason(args, error));
    return sb_ruling_run(args, "contest.grant", keys,
                         "Granted; the team's best attempt will count.", error);
}

const sb_command sb_command_contest_grant = {
    .name = "contest grant",
    .arguments = "TEAM TASK",
    .least = 2,
    .most = 2,
    .summary = "Give a team one more attempt at a task (organiser)",
    .details = "The new attempt has a new target, unless the task is one fixed model.",
    .examples = "sibyl contest grant owls final/dfa-n50-k2/3 --reason 'power cut, confirmed'",
    .options = {sb_reason_option, sb_server_options},
    .run = run,
};
