/* `sibyl team list`, `revoke`, `rank` and `unrank`. */
#include "client/cli/contest/ruling.h"
#include "client/cli/output.h"

static sb_status run_list(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"name", "ranked", "revoked", "attempts", "details", NULL};
    json_t *teams;
    SB_TRY(sb_args_call(args, "team.list", NULL, &teams, error));
    sb_print_rows(args, teams, keys, "There are no teams yet.");
    return SB_OK;
}

const sb_command sb_command_team_list = {
    .name = "team list",
    .summary = "List the teams (organiser)",
    .examples = "sibyl team list",
    .options = {sb_server_options},
    .run = run_list,
};

static sb_status run_revoke(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"name", NULL};
    return sb_ruling_run(args, "team.revoke", keys,
                         "The token is revoked; `sibyl team reissue` makes a new one.", error);
}

const sb_command sb_command_team_revoke = {
    .name = "team revoke",
    .arguments = "NAME",
    .summary = "Stop a team's token from working (organiser)",
    .details = "It holds at once, on open connections too. The team's results stay.",
    .examples = "sibyl team revoke owls",
    .options = {sb_server_options},
    .run = run_revoke,
};

static sb_status run_rank(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"name", NULL};
    SB_TRY(sb_args_need_reason(args, error));
    return sb_ruling_run(args, "team.rank", keys, "The team is ranked.", error);
}

const sb_command sb_command_team_rank = {
    .name = "team rank",
    .arguments = "NAME",
    .summary = "Give an unranked team a place again (organiser)",
    .examples = "sibyl team rank owls --reason 'appeal upheld'",
    .options = {sb_reason_option, sb_server_options},
    .run = run_rank,
};

static sb_status run_unrank(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"name", NULL};
    SB_TRY(sb_args_need_reason(args, error));
    return sb_ruling_run(args, "team.unrank", keys, "The team is unranked.", error);
}

const sb_command sb_command_team_unrank = {
    .name = "team unrank",
    .arguments = "NAME",
    .summary = "Keep a team in the standings, but with no place (organiser)",
    .examples = "sibyl team unrank owls --reason 'members of the jury'",
    .options = {sb_reason_option, sb_server_options},
    .run = run_unrank,
};
