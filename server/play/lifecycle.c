/* A server's start, from its data folder to its extensions, and its end. */
#include "server/play/lifecycle.h"

#include "common/base/file.h"
#include "server/ledger/checkpoint.h"
#include "server/play/extension.h"
#include "server/play/loans.h"
#include "server/play/shares.h"
#include "server/play/upkeep.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static bool holds_organisers_token(const sb_ledger *ledger, const char *path) {
    sb_text token = {0};
    sb_error unused;
    bool holds = sb_file_read_text(path, &token, &unused) == SB_OK && ledger->teams.count &&
                 sb_ledger_authenticate(ledger, token.items, strcspn(token.items, " \r\n")) ==
                     ledger->teams.items[0];
    sb_vec_free(&token);
    return holds;
}

/* Deleting the file is how an organiser replaces a token that is lost or has leaked. */
static sb_status keep_organisers_token(sb_ledger *ledger, const char *path, sb_error *error) {
    if (holds_organisers_token(ledger, path))
        return SB_OK;
    char token[SB_TOKEN_SIZE];
    SB_TRY(ledger->teams.count
               ? sb_ledger_reissue(ledger, ledger->teams.items[0], token, error)
               : sb_ledger_add_team(ledger, "organiser", false, NULL, token, error));
    SB_TRY(sb_journal_sync(ledger->journal, error));
    token[SB_TOKEN_SIZE - 1] = '\n';
    return sb_file_write(path, token, sizeof token, 0600, error);
}

/* A folder that is restored from a backup gets a new one, as its history may now differ. One that
 * cannot be written holds until the server stops. */
static void keep_identity(sb_server *server, const char *path) {
    const size_t digits = sizeof server->identity - 1;
    sb_text kept = {0};
    sb_error unused;
    if (sb_file_read(path, &kept, &unused) == SB_OK &&
        strspn(kept.items, "0123456789abcdef") == digits) {
        memcpy(server->identity, kept.items, digits);
    } else {
        snprintf(server->identity, sizeof server->identity, "%016" PRIx64, sb_random_fresh());
        sb_file_write(path, server->identity, digits, 0600, &unused);
    }
    sb_vec_free(&kept);
}

static sb_status start(sb_server *server, const sb_features *features, sb_error *error) {
    if (server->store->torn)
        sb_server_warn(server,
                       "recovered the journal: dropped a torn last record of %" PRIu64
                       " bytes, left by a crash",
                       server->store->torn);
    keep_identity(server, sb_store_path(server->store, "identity").text);
    server->upkeep = sb_upkeep_new(server);
    SB_TRY(keep_organisers_token(&server->ledger, sb_store_path(server->store, SB_TOKEN_FILE).text,
                                 error));
    for (size_t i = 0; i < features->extension_count; i++) {
        sb_extension *each = memcpy(&server->extensions[i], features->extensions[i], sizeof *each);
        each->state = sb_alloc(1, each->state_size);
        if (each->start)
            SB_TRY(each->start(each->state, server, error));
    }
    return SB_OK;
}

sb_status sb_server_open(const char *folder, const sb_limits *limits, const sb_features *features,
                         sb_host *host, sb_server **opened, sb_error *error) {
    sb_store store;
    SB_TRY(sb_store_open(&store, folder, error));
    sb_server *server = sb_alloc(1, sizeof *server);
    *server =
        (sb_server){.host = host,
                    .calls = features->calls,
                    .extensions = sb_alloc(features->extension_count + 1, sizeof(sb_extension)),
                    .limits = *limits,
                    .ledger.limits = &server->limits,
                    .store = sb_duplicate(&store, 1, sizeof store),
                    .shares = sb_alloc(1, sizeof *server->shares)};
    sb_status status = sb_ledger_recover(&server->ledger, server->store, error);
    if (status == SB_OK)
        status = start(server, features, error);
    if (status == SB_OK)
        *opened = server;
    else
        sb_server_close(server, &(sb_error){0});
    return status;
}

double sb_server_turn(sb_server *server) {
    sb_loans_turn(server);
    double seconds = sb_requests_take_turns(server);
    sb_upkeep_turn(server);
    return fmin(seconds, sb_loans_next(server));
}

sb_status sb_server_close(sb_server *server, sb_error *error) {
    sb_loans_free(server);
    for (sb_extension *each = server->extensions; each->name; each++) {
        each->stop(each->state);
        free(each->state);
    }
    /* There is no upkeep if recovery failed, and half a ledger must not be saved. */
    sb_status status = server->upkeep ? sb_upkeep_finish(server->upkeep, error) : SB_OK;
    sb_store_close(server->store);
    sb_ledger_free(&server->ledger);
    sb_shares_free(server->shares);
    free(server->extensions);
    sb_vec_free(&server->roles);
    sb_lookalikes_free(&server->entrant_names);
    free(server->store);
    free(server);
    return status;
}
