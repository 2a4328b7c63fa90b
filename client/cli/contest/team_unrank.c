#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"name", NULL};
    SB_TRY(sb_args_need_reason(args, error));
    return sb_ruling_run(args, "team.unrank", keys, "The team is unranked.", error);
}

const sb_command sb_command_team_unrank = {
    .name = "team unrank",
    .arguments = "NAME",
    .least = 1,
    .most = 1,
    .summary = "Keep a team in the standings, but with no place (organiser)",
    .examples = "sibyl team unrank owls --reason 'members of the jury'",
    .options = {sb_reason_option, sb_server_options},
    .run = run,
};
