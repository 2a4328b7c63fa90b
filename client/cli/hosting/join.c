/* `sibyl join`: tries an invitation and saves it. */
#include "client/cli/output.h"
#include "client/remote/invitation.h"
#include "client/remote/remote.h"
#include "common/base/file.h"

static sb_status read_invitation(const char *given, sb_invitation *invitation, sb_error *error) {
    if (strcmp(given, "-") != 0)
        return sb_invitation_parse(given, invitation, error);
    sb_text text = {0};
    sb_status status = sb_file_read_text("/dev/stdin", &text, error);
    if (status == SB_OK)
        status = sb_invitation_parse(sb_text_string(&text), invitation, error);
    sb_vec_free(&text);
    return status;
}

static void report(const sb_args *args, const sb_remote *remote, const char *path) {
    const sb_remote_options *used = sb_remote_options_of(remote);
    if (sb_args_flag(args, "json")) {
        sb_print_json(json_pack("{ss ss ss?}", "team", sb_remote_team(remote), "server",
                                used->address, "fingerprint", used->fingerprint));
        return;
    }
    sb_print("Joined %s as %s", used->address, sb_remote_team(remote));
    sb_note("The invitation is kept in %s. `sibyl tasks` lists what there is to play.", path);
}

/* The invitation is tried first, so that a bad one never replaces a good one. */
static sb_status join(const sb_args *args, const sb_invitation *invitation, sb_error *error) {
    sb_remote_options options = {invitation->address, invitation->token, invitation->fingerprint,
                                 .plaintext = !invitation->fingerprint};
    sb_remote *remote;
    SB_TRY(sb_remote_connect(&options, &remote, error));
    char *path = NULL;
    sb_status status = sb_invitation_save(invitation, &path, error);
    if (status == SB_OK)
        report(args, remote, path);
    if (status == SB_OK && (getenv("SIBYL_SERVER") || getenv("SIBYL_TOKEN")))
        sb_note("SIBYL_SERVER or SIBYL_TOKEN is set, and comes before the invitation.");
    free(path);
    sb_remote_free(remote);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    sb_invitation invitation;
    SB_TRY(read_invitation(args->words[0], &invitation, error));
    sb_status status = join(args, &invitation, error);
    sb_invitation_free(&invitation);
    return status;
}

const sb_command sb_command_join = {
    .name = "join",
    .arguments = "INVITATION",
    .summary = "Check an invitation and keep it, so that other commands need no options",
    .details = "It is kept in ~/.config/sibyl/invitation, in place of any earlier one.\n"
               "Give - to read it from standard input, out of sight of the shell's history.",
    .examples = "sibyl join sibyl://TOKEN@contest.example.org:7411/FINGERPRINT\n"
                "sibyl join - < invitation.txt",
    .run = run,
};
