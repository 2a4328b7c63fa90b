#include "client/cli/hosting/connect.h"
#include "client/cli/hosting/invitation.h"
#include "client/cli/output.h"

static const sb_option options[] = {
    {"unranked", NULL, "it plays but takes no rank, as a baseline does"},
    {0},
};

static sb_status add(const sb_args *args, sb_remote *remote, const char *base, sb_error *error) {
    json_t *arguments, *team;
    SB_TRY(sb_name_arguments("name", args->words[0], &arguments, error));
    json_object_set_new(arguments, "ranked", json_boolean(!sb_args_flag(args, "unranked")));
    SB_TRY(sb_remote_call(remote, "team.add", arguments, &team, error));
    const char *token = json_string_value(json_object_get(team, "token"));
    char *invitation = sb_invitation_for(base, token ? token : "");
    json_object_set_new(team, "invitation", json_string(invitation));
    if (sb_args_flag(args, "json")) {
        sb_print_json(json_incref(team));
    } else {
        sb_print_fields(team);
        sb_note("The token is shown only this once. The team runs `sibyl join INVITATION`.");
    }
    free(invitation);
    json_decref(team);
    return SB_OK;
}

static sb_status run(const sb_args *args, sb_error *error) {
    sb_remote *remote;
    SB_TRY(sb_args_connect(args, NULL, &remote, error));
    char *base = NULL;
    sb_status status = sb_invitation_base(args, remote, &base, error);
    if (status == SB_OK)
        status = add(args, remote, base, error);
    free(base);
    sb_remote_free(remote);
    return status;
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
