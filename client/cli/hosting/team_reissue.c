#include "client/cli/hosting/connect.h"
#include "client/cli/hosting/invitation.h"
#include "client/cli/hosting/invite.h"

static sb_status run(const sb_args *args, sb_error *error) {
    json_t *arguments;
    SB_TRY(sb_name_arguments("name", args->words[0], &arguments, error));
    return sb_invite_team(args, "team.reissue", arguments, error);
}

const sb_command sb_command_team_reissue = {
    .name = "team reissue",
    .arguments = "NAME",
    .least = 1,
    .most = 1,
    .summary = "Replace a team's token, and show its new invitation (organiser)",
    .details = "The old token stops working at once. The team keeps its attempts and results.",
    .examples = "sibyl team reissue owls --address contest.example.org:7411",
    .options = {sb_invitation_options, sb_server_options},
    .run = run,
};
