#include "client/cli/hosting/invite.h"

#include "client/cli/hosting/connect.h"
#include "client/cli/hosting/invitation.h"
#include "client/cli/output.h"

static void show(const sb_args *args, const char *base, json_t *team) {
    const char *token = sb_json_text(team, "token");
    char *invitation = sb_invitation_for(base, token ? token : "");
    json_object_set_new(team, "invitation", json_string(invitation));
    free(invitation);
    sb_print_object(args, team);
    if (!sb_args_flag(args, "json"))
        sb_note("The token is shown only this once. The team runs `sibyl join INVITATION`.");
}

sb_status sb_invite_team(const sb_args *args, const char *call, json_t *arguments,
                         sb_error *error) {
    sb_remote *remote = NULL;
    char *base = NULL;
    json_t *team;
    sb_status status = sb_args_connect(args, NULL, &remote, error);
    if (status == SB_OK)
        status = sb_invitation_base(args, remote, &base, error);
    if (status == SB_OK)
        status = sb_remote_call(remote, call, json_incref(arguments), &team, error);
    if (status == SB_OK)
        show(args, base, team);
    json_decref(arguments);
    free(base);
    sb_remote_free(remote);
    return status;
}
