#include "server/play/server.h"

#include "common/base/file.h"
#include "server/play/extension.h"
#include "server/play/shares.h"
#include "server/play/upkeep.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_UNSYNCED =
        2 << 20 /* bytes, which the next reply that needs a sync would have to wait for */
};

static bool holds_organisers_token(const sb_ledger *ledger, const char *path) {
    sb_text token = {0};
    sb_error unused;
    bool holds = sb_file_read_text(path, &token, &unused) == SB_OK && ledger->teams.count &&
                 sb_ledger_authenticate(ledger, token.items, strcspn(token.items, " \r\n")) ==
                     ledger->teams.items[0];
    sb_vec_free(&token);
    return holds;
}

static sb_status issue_organisers_token(sb_ledger *ledger, const char *path, sb_error *error) {
    char token[SB_TOKEN_SIZE];
    SB_TRY(ledger->teams.count
               ? sb_ledger_reissue(ledger, ledger->teams.items[0], token, error)
               : sb_ledger_add_team(ledger, "organiser", false, NULL, token, error));
    SB_TRY(sb_journal_sync(ledger->journal, error));
    token[SB_TOKEN_SIZE - 1] = '\n';
    return sb_file_write(path, token, sizeof token, 0600, error);
}

/* Deleting the file is how an organiser replaces a token that is lost or has leaked. */
static sb_status keep_organisers_token(sb_server *server, sb_error *error) {
    char *path = sb_format("%s/" SB_TOKEN_FILE, server->folder);
    sb_status status = holds_organisers_token(&server->ledger, path)
                           ? SB_OK
                           : issue_organisers_token(&server->ledger, path, error);
    free(path);
    return status;
}

/* A folder that is restored from a backup gets a new one, as its history may now differ. One that
 * cannot be written holds until the server stops. */
static void keep_identity(sb_server *server) {
    const size_t digits = sizeof server->identity - 1;
    char *path = sb_format("%s/identity", server->folder);
    sb_text kept = {0};
    sb_error unused;
    if (sb_file_read(path, &kept, &unused) == SB_OK &&
        strspn(kept.items, "0123456789abcdef") == digits) {
        memcpy(server->identity, kept.items, digits);
    } else {
        sb_random random = sb_random_from(sb_key_fresh());
        snprintf(server->identity, sizeof server->identity, "%016" PRIx64, sb_random_bits(&random));
        sb_file_write(path, server->identity, digits, 0600, &unused);
    }
    sb_vec_free(&kept);
    free(path);
}

static sb_status start_extensions(sb_server *server, sb_error *error) {
    for (const sb_extension *const *each = sb_extensions; *each; each++) {
        void *state = NULL;
        if ((*each)->start)
            SB_TRY((*each)->start(server, &state, error));
        sb_vec_push(&server->extension_states, state);
    }
    return SB_OK;
}

static void report_torn_tail(const sb_server *server) {
    if (!server->store->torn)
        return;
    char *message = sb_format("recovered the journal: dropped a torn last record of %" PRIu64
                              " bytes, left by a crash",
                              server->store->torn);
    server->host->warn(server->host, message);
    free(message);
}

static void free_server(sb_server *server) {
    sb_ledger_free(&server->ledger);
    sb_shares_free(server->shares);
    sb_vec_free(&server->extension_states);
    free(server->shares);
    free(server->store);
    free(server);
}

sb_status sb_server_open(const char *folder, const sb_limits *limits, sb_host *host,
                         sb_server **opened, sb_error *error) {
    sb_server *server = sb_alloc(1, sizeof *server);
    *server = (sb_server){.host = host,
                          .limits = *limits,
                          .ledger.limits = &server->limits,
                          .store = sb_alloc(1, sizeof *server->store),
                          .folder = folder,
                          .shares = sb_alloc(1, sizeof *server->shares)};
    sb_status status = sb_store_open(server->store, folder, &server->ledger, error);
    if (status != SB_OK) {
        free_server(server);
        return status;
    }
    report_torn_tail(server);
    keep_identity(server);
    server->upkeep = sb_upkeep_new(server);
    status = keep_organisers_token(server, error);
    if (status == SB_OK)
        status = start_extensions(server, error);
    if (status == SB_OK)
        *opened = server;
    else
        sb_server_close(server, &(sb_error){0});
    return status;
}

sb_status sb_server_close(sb_server *server, sb_error *error) {
    for (size_t i = server->extension_states.count; i--;)
        if (sb_extensions[i]->stop)
            sb_extensions[i]->stop(server->extension_states.items[i]);
    sb_status status = sb_upkeep_finish(server->upkeep, error);
    sb_store_close(server->store);
    free_server(server);
    return status;
}

void sb_server_submit(sb_server *server, sb_job *job) {
    server->host->submit(server->host, job);
}

void *sb_server_state(const sb_server *server, const sb_extension *extension) {
    for (size_t i = 0; i < server->extension_states.count; i++)
        if (sb_extensions[i] == extension)
            return server->extension_states.items[i];
    return NULL;
}

void sb_server_await(sb_server *server, sb_waiter *waiter) {
    waiter->next = server->waiters;
    server->waiters = waiter;
}

bool sb_server_wants_sync(const sb_server *server) {
    const sb_journal *journal = &server->store->journal;
    return server->waiters || (!journal->broken && journal->end - journal->synced > MOST_UNSYNCED);
}

void sb_server_synced(sb_server *server, uint64_t position, int failure) {
    sb_journal *journal = &server->store->journal;
    server->syncs++;
    if (failure)
        journal->broken = failure;
    if (!journal->broken)
        journal->synced = SB_MAX(journal->synced, position);
    sb_waiter *waiter = server->waiters;
    server->waiters = NULL;
    for (sb_waiter *next; waiter; waiter = next) {
        next = waiter->next;
        if (waiter->position <= journal->synced || journal->broken)
            waiter->wake(waiter, waiter->position <= journal->synced);
        else
            sb_server_await(server, waiter);
    }
}
