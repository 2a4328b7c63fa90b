#include "client/cli/contest/file.h"
#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    SB_TRY(sb_args_need_reason(args, error));
    return sb_contest_file_send(args, "contest.amend", error);
}

const sb_command sb_command_contest_amend = {
    .name = "contest amend",
    .arguments = "FILE",
    .least = 1,
    .most = 1,
    .summary = "Replace the contest's file, and score everything by the new one (organiser)",
    .details = "Times, weights, costs and tie-breaks may change, and phases and categories may be\n"
               "added. A task that any team has played keeps its targets and rules.",
    .examples = "sibyl contest amend contest.json --reason 'one more day, after the outage'",
    .options = {sb_reason_option, sb_server_options},
    .run = run,
};
