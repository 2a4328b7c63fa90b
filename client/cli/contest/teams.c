/* `sibyl team list`, `revoke`, `rank`, `unrank` and `learner`. */
#include "client/cli/contest/ruling.h"

const sb_command sb_command_team_list = {
    .name = "team list",
    .summary = "List the teams (organiser)",
    .examples = "sibyl team list",
    .options = {sb_server_options},
    .call = {"team.list", .columns = {"name", "ranked", "revoked", "attempts", "details"},
             .note = "There are no teams yet."},
};

const sb_command sb_command_team_revoke = {
    .name = "team revoke",
    .arguments = "NAME",
    .summary = "Stop a team's token from working (organiser)",
    .details = "It holds at once, on open connections too. The team's results stay.",
    .examples = "sibyl team revoke owls",
    .options = {sb_server_options},
    .call = {"team.revoke",
             {"name"},
             .note = "The token is revoked; `sibyl team reissue` makes a new one."},
};

const sb_command sb_command_team_rank = {
    .name = "team rank",
    .arguments = "NAME",
    .summary = "Give an unranked team a place again (organiser)",
    .examples = "sibyl team rank owls --reason 'appeal upheld'",
    .options = {sb_reason_option, sb_server_options},
    .call = {"team.rank", {"name"}, .needs_reason = true, .note = "The team is ranked."},
};

const sb_command sb_command_team_unrank = {
    .name = "team unrank",
    .arguments = "NAME",
    .summary = "Keep a team in the standings, but with no place (organiser)",
    .examples = "sibyl team unrank owls --reason 'members of the jury'",
    .options = {sb_reason_option, sb_server_options},
    .call = {"team.unrank", {"name"}, .needs_reason = true, .note = "The team is unranked."},
};

const sb_command sb_command_team_learner = {
    .name = "team learner",
    .arguments = "NAME",
    .summary = "Name your team's learner, for the standings and the archive",
    .examples = "sibyl team learner 'TTT with random walks'",
    .options = {sb_server_options},
    .call = {"team.learner",
             {"learner"},
             .note = "Named; the standings and the archive will show it."},
};
