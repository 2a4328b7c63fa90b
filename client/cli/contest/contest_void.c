#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"task", NULL};
    SB_TRY(sb_args_need_reason(args, error));
    return sb_ruling_run(args, "contest.void", keys,
                         "It is void for every team; `sibyl contest reinstate` undoes this.",
                         error);
}

const sb_command sb_command_contest_void = {
    .name = "contest void",
    .arguments = "TASK",
    .least = 1,
    .most = 1,
    .summary = "Take a task out of play and out of the scores (organiser)",
    .details = "TASK is PHASE/CELL/NUMBER, or PHASE/CELL for all of a cell's tasks.",
    .examples = "sibyl contest void final/dfa-n50-k2/3 --reason 'opened early by mistake'",
    .options = {sb_reason_option, sb_server_options},
    .run = run,
};
