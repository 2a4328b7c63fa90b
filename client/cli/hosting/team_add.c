#include "client/cli/hosting/connect.h"
#include "client/cli/hosting/invitation.h"
#include "client/cli/hosting/invite.h"

static const sb_option options[] = {
    {"unranked", NULL, "it plays but takes no rank, as a baseline does"},
    {0},
};

static sb_status run(const sb_args *args, sb_error *error) {
    json_t *arguments;
    SB_TRY(sb_name_arguments("name", args->words[0], &arguments, error));
    json_object_set_new(arguments, "ranked", json_boolean(!sb_args_flag(args, "unranked")));
    return sb_invite_team(args, "team.add", arguments, error);
}

const sb_command sb_command_team_add = {
    .name = "team add",
    .arguments = "NAME",
    .least = 1,
    .most = 1,
    .summary = "Add a team, and show its token and invitation (organiser)",
    .examples = "sibyl team add owls --token-file data/organiser.token\n"
                "sibyl team add owls --address contest.example.org:7411 --json",
    .options = {options, sb_invitation_options, sb_server_options},
    .run = run,
};
