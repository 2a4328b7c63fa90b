#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"name", NULL};
    SB_TRY(sb_args_need_reason(args, error));
    return sb_ruling_run(args, "team.rank", keys, "The team is ranked.", error);
}

const sb_command sb_command_team_rank = {
    .name = "team rank",
    .arguments = "NAME",
    .least = 1,
    .most = 1,
    .summary = "Give an unranked team a place again (organiser)",
    .examples = "sibyl team rank owls --reason 'appeal upheld'",
    .options = {sb_reason_option, sb_server_options},
    .run = run,
};
