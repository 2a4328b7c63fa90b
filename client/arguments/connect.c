/* Takes the server and the token from options, the environment or a saved invitation. */
#include "client/arguments/connect.h"

#include "client/arguments/print.h"
#include "client/remote/folders.h"
#include "client/remote/invitation.h"
#include "common/base/file.h"

#include <libgen.h>
#include <unistd.h>

static const char default_server[] = "127.0.0.1:7411";

enum {
    /* Limit (commands): bytes in a token. */
    SB_MAX_TOKEN = 512,
    /* Limit (commands): the seconds of `--patience`: 30 days. */
    SB_MAX_PATIENCE = 30 * 24 * 60 * 60
};

const sb_option sb_server_options[] = {
    {"server", "HOST:PORT", "the server, or an invitation to it (or SIBYL_SERVER)"},
    {"token-file", "FILE", "a file that holds the token (or the token in SIBYL_TOKEN)"},
    {"fingerprint", "HEX", "use TLS, trusting this certificate (or SIBYL_FINGERPRINT)"},
    {"plaintext", NULL, "allow plain TCP to another machine (or SIBYL_PLAINTEXT=1)"},
    {"patience", "SECONDS", "how long to try to mend a dropped connection (default 60)"},
    {0},
};

/* What `options` borrows from. */
typedef struct {
    sb_remote_options options;
    sb_text token;
    json_t *neighbour; /* the server.json beside the token file */
    sb_invitation invitation;
} settings;

static const char *from_environment(const char *variable) {
    const char *value = getenv(variable);
    return value && *value ? value : NULL;
}

static const char *setting(const sb_args *args, const char *option, const char *variable) {
    const char *value = sb_args_text(args, option);
    return value ? value : from_environment(variable);
}

/* The token's text, less the white space round it. */
static sb_status trim_token(sb_text *text, const char *origin, const char **token,
                            sb_error *error) {
    static const char blank[] = " \t\r\n";
    if (!sb_is_text(sb_text_string(text), text->count))
        return sb_fail(error, SB_INVALID, "%s is not UTF-8 text", origin);
    char *start = text->items + strspn(text->items, blank), *end = start + strcspn(start, blank);
    if (start == end)
        return sb_fail(error, SB_INVALID, "%s holds no token", origin);
    if (end[strspn(end, blank)] || end - start > SB_MAX_TOKEN)
        return sb_fail(error, SB_INVALID,
                       "%s should hold one token, of at most %d bytes, and nothing else", origin,
                       SB_MAX_TOKEN);
    *end = '\0';
    *token = start;
    return SB_OK;
}

static sb_status find_token(const sb_args *args, settings *found, sb_error *error) {
    const char *path = sb_args_text(args, "token-file"), *given = from_environment("SIBYL_TOKEN");
    if (path)
        SB_TRY(sb_file_read_text(path, &found->token, error));
    else if (given)
        sb_text_add(&found->token, given);
    else
        return SB_OK;
    return trim_token(&found->token, path ? path : "SIBYL_TOKEN", &found->options.token, error);
}

static bool same_port(const char *address, const char *other) {
    const char *port = strrchr(address, ':'), *other_port = strrchr(other, ':');
    return port && other_port && !strcmp(port, other_port);
}

/* A server's data folder says how to reach it, so an organiser need only name the token. */
static void consult_neighbour(const char *token_file, settings *found) {
    char *copy = sb_strdup(token_file), *path = sb_format("%s/server.json", dirname(copy));
    sb_error ignored;
    if (sb_json_read_file(path, &found->neighbour, &ignored) != SB_OK)
        found->neighbour = NULL;
    free(path);
    free(copy);
    sb_remote_options *options = &found->options;
    const char *listen = sb_json_text(found->neighbour, "listen");
    if (!listen || (options->address && !same_port(options->address, listen)))
        return;
    if (!options->address)
        options->address = listen;
    if (!options->fingerprint)
        options->fingerprint = sb_json_text(found->neighbour, "fingerprint");
}

/* The default address may be another server's, which must not be sent this folder's token. */
static sb_status refuse_stopped(const char *token_file, sb_error *error) {
    char *copy = sb_strdup(token_file), *folder = dirname(copy);
    char *journal = sb_format("%s/journal", folder);
    sb_status status = SB_OK;
    if (access(journal, F_OK) == 0)
        status = sb_fail(error, SB_IO,
                         "no server is running on %s; start one with `sibyld --data %s`, or give "
                         "--server",
                         folder, folder);
    free(journal);
    free(copy);
    return status;
}

/* An invitation serves only its own server, so that its token never goes to another. */
static void accept_invitation(const sb_invitation *invitation, sb_remote_options *options) {
    if (!invitation->address ||
        (options->address && strcmp(options->address, invitation->address) != 0))
        return;
    options->address = invitation->address;
    options->plaintext |= !invitation->fingerprint;
    if (!options->token)
        options->token = invitation->token;
    if (!options->fingerprint)
        options->fingerprint = invitation->fingerprint;
}

static sb_status find_server(const sb_args *args, settings *found, sb_error *error) {
    sb_remote_options *options = &found->options;
    const char **given = options->token && sb_invitation_recognised(options->token)
                             ? &options->token
                             : &options->address;
    if (*given && sb_invitation_recognised(*given)) {
        SB_TRY(sb_invitation_parse(*given, &found->invitation, error));
        *given = NULL;
    } else {
        const char *token_file = sb_args_text(args, "token-file");
        if (token_file)
            consult_neighbour(token_file, found);
        if (token_file && !options->address)
            SB_TRY(refuse_stopped(token_file, error));
        SB_TRY(sb_invitation_load(&found->invitation, error));
        /* Nor does a token of the user's own go to the saved server unless that is named. */
        if (options->token && !options->address)
            options->address = default_server;
    }
    accept_invitation(&found->invitation, options);
    if (!options->token)
        return sb_fail(error, SB_DENIED,
                       "there is no token for this server: give --token-file, set SIBYL_TOKEN, or "
                       "run `sibyl join INVITATION`");
    return SB_OK;
}

static void note(const char *sentence) {
    sb_note("sibyl: %s", sentence);
}

static sb_status gather(const sb_args *args, settings *found, sb_error *error) {
    uint64_t patience = SB_DEFAULT_PATIENCE;
    SB_TRY(sb_args_number(args, "patience", 0, SB_MAX_PATIENCE, &patience, error));
    const char *plaintext = from_environment("SIBYL_PLAINTEXT");
    found->options.patience = (double)patience;
    found->options.notice = note;
    found->options.address = setting(args, "server", "SIBYL_SERVER");
    found->options.fingerprint = setting(args, "fingerprint", "SIBYL_FINGERPRINT");
    found->options.plaintext =
        sb_args_flag(args, "plaintext") || (plaintext && !strcmp(plaintext, "1"));
    SB_TRY(find_token(args, found, error));
    return find_server(args, found, error);
}

sb_status sb_args_connect(const sb_args *args, sb_stop *stop, sb_remote **remote, sb_error *error) {
    char *receipts = sb_user_path(SB_STATE_FOLDER, SB_RECEIPTS_FOLDER);
    settings found = {.options = {.stop = stop, .receipts = receipts}};
    sb_status status = gather(args, &found, error);
    if (status == SB_OK)
        status = sb_remote_connect(&found.options, remote, error);
    free(receipts);
    sb_vec_free(&found.token);
    json_decref(found.neighbour);
    sb_invitation_free(&found.invitation);
    return status;
}

sb_status sb_args_call(const sb_args *args, const char *name, json_t *arguments, json_t **result,
                       sb_error *error) {
    sb_remote *remote = NULL;
    sb_status status = sb_args_connect(args, NULL, &remote, error);
    if (status == SB_OK)
        status = sb_remote_call(remote, name, json_incref(arguments), result, error);
    json_decref(arguments);
    sb_remote_free(remote);
    return status;
}

static bool put_text(json_t *object, const char *key, const char *text) {
    return !text || json_object_set_new(object, key, json_string(text)) == 0;
}

sb_status sb_args_pack(const sb_args *args, const char *const *keys, json_t *more,
                       json_t **arguments, sb_error *error) {
    static const char *const options[] = {"reason", "phase", "task", "lab", "student"};
    *arguments = json_object();
    bool text = true;
    for (size_t i = 0; i < SB_COUNT(options); i++)
        text = text && put_text(*arguments, options[i], sb_args_text(args, options[i]));
    for (size_t i = 0; keys && keys[i] && i < args->count; i++)
        text = text && put_text(*arguments, keys[i], args->words[i]);
    json_object_update_new(*arguments, more);
    if (text)
        return SB_OK;
    json_decref(*arguments);
    return sb_fail(error, SB_USAGE, "the arguments must be UTF-8 text");
}
