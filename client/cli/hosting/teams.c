/* `sibyl team add` and `team reissue`, which issue a token and show its invitation. */
#include "client/cli/hosting/teams.h"

#include "client/cli/output.h"
#include "client/remote/socket.h"

const sb_option sb_invitation_options[] = {
    {"address", "HOST:PORT", "where teams reach the server, if not as this command does"},
    {0},
};

/* A server with TLS, or on every address, is meant for other machines. */
static bool is_wrong_for_teams(const sb_remote_options *used) {
    static const char *const starts[] = {"0.0.0.0:", "[::]", "127.", "localhost:", "[::1]"};
    const size_t wildcards = 2;
    for (size_t i = 0; i < (used->fingerprint ? SB_COUNT(starts) : wildcards); i++)
        if (sb_starts_with(used->address, starts[i]))
            return true;
    return false;
}

sb_status sb_invitation_base(const sb_args *args, const sb_remote *remote, char **base,
                             sb_error *error) {
    const sb_remote_options *used = sb_remote_options_of(remote);
    const char *address = sb_args_text(args, "address");
    if (address && (!sb_address_valid(address) || strpbrk(address, "/@ ")))
        return sb_fail(error, SB_USAGE, "--address takes HOST:PORT, not `%s`", address);
    if (!address && is_wrong_for_teams(used))
        sb_note("Invitations will name %s, which works only on this machine; "
                "--address HOST:PORT gives the one that teams use.",
                used->address);
    *base = sb_invitation_base_of(address ? address : used->address, used->fingerprint);
    return SB_OK;
}

static void show(const sb_args *args, const char *base, json_t *team) {
    const char *token = sb_json_text(team, "token");
    char *invitation = sb_invitation_for(base, token ? token : "");
    json_object_set_new(team, "invitation", json_string(invitation));
    free(invitation);
    sb_print_object(args, team);
    if (!sb_args_flag(args, "json"))
        sb_note("The token is shown only this once. The team runs `sibyl join INVITATION`.");
}

/* Releases `more`. */
static sb_status invite(const sb_args *args, const char *call, json_t *more, sb_error *error) {
    sb_remote *remote = NULL;
    char *base = NULL;
    json_t *arguments, *team;
    SB_TRY(sb_args_pack(args, (const char *[]){"name", NULL}, more, &arguments, error));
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

static const sb_option add_options[] = {
    {"unranked", NULL, "it plays but takes no rank, as a baseline does"},
    {0},
};

static sb_status add(const sb_args *args, sb_error *error) {
    return invite(args, "team.add", json_pack("{sb}", "ranked", !sb_args_flag(args, "unranked")),
                  error);
}

const sb_command sb_command_team_add = {
    .name = "team add",
    .arguments = "NAME",
    .summary = "Add a team, and show its token and invitation (organiser)",
    .examples = "sibyl team add owls --token-file data/organiser.token\n"
                "sibyl team add owls --address contest.example.org:7411 --json",
    .options = {add_options, sb_invitation_options, sb_server_options},
    .run = add,
};

static sb_status reissue(const sb_args *args, sb_error *error) {
    return invite(args, "team.reissue", NULL, error);
}

const sb_command sb_command_team_reissue = {
    .name = "team reissue",
    .arguments = "NAME",
    .summary = "Replace a team's token, and show its new invitation (organiser)",
    .details = "The old token stops working at once. The team keeps its attempts and results.",
    .examples = "sibyl team reissue owls --address contest.example.org:7411",
    .options = {sb_invitation_options, sb_server_options},
    .run = reissue,
};
