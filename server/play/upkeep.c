/* Upkeep's two jobs in the store's lane: saving a checkpoint, and checking old records. */
#include "server/play/upkeep.h"

#include "server/ledger/checkpoint.h"

enum {
    VERIFIED_AT_ONCE = 32 << 20 /* bytes a job: a checkpoint in the same lane never waits long */
};

typedef struct {
    sb_job job;
    sb_server *server;
    bool running;
    sb_status status;
    sb_error error;
} store_job;

struct sb_upkeep {
    store_job saving, verifying; /* the first one's job stands for the whole */
    sb_checkpoint checkpoint;    /* its position stays, whether or not it was saved */
    int sync_failure;
    bool troubled; /* the journal's trouble has been reported */
};

static void submit(store_job *self) {
    self->running = true;
    self->server->host->submit(self->server->host, &self->job);
}

static void finish(sb_job *job) {
    store_job *self = (store_job *)job;
    self->running = false;
    if (self->status != SB_OK)
        sb_server_warn(self->server, "%s", self->error.message);
}

static void save(sb_job *job) {
    sb_upkeep *upkeep = (sb_upkeep *)job;
    store_job *self = &upkeep->saving;
    sb_store *store = self->server->store;
    upkeep->sync_failure = sb_journal_flush(&store->journal);
    self->status = upkeep->sync_failure
                       ? sb_fail(&self->error, SB_IO, "%s", strerror(upkeep->sync_failure))
                       : sb_checkpoint_save(&upkeep->checkpoint, store->database, &self->error);
    if (self->status != SB_OK)
        sb_error_locate(&self->error, "cannot save a checkpoint");
}

static void saved(sb_job *job) {
    sb_upkeep *upkeep = (sb_upkeep *)job;
    sb_server *server = upkeep->saving.server;
    finish(job);
    sb_checkpoint_free(&upkeep->checkpoint, upkeep->saving.status == SB_OK);
    if (upkeep->saving.status == SB_OK)
        server->store->saved = upkeep->checkpoint.position;
    sb_server_synced(server, upkeep->checkpoint.position, upkeep->sync_failure);
}

/* A checkpoint must not cover records that a failed disk may have lost. */
static bool take_checkpoint(sb_server *server) {
    const sb_journal *journal = &server->store->journal;
    if (server->upkeep->saving.running || journal->broken || journal->end == server->store->saved)
        return false;
    sb_checkpoint_take(&server->upkeep->checkpoint, &server->ledger);
    return true;
}

void sb_upkeep_save(sb_server *server) {
    if (take_checkpoint(server))
        submit(&server->upkeep->saving);
}

static void verify(sb_job *job) {
    store_job *self = (store_job *)job;
    sb_store *store = self->server->store;
    uint64_t until = SB_MIN(store->unread + VERIFIED_AT_ONCE, store->unread_end);
    self->status = sb_store_verify(store, &store->unread, until, store->unread_end, &self->error);
}

sb_upkeep *sb_upkeep_new(sb_server *server) {
    sb_upkeep upkeep = {{{save, saved, SB_LANE_STORE}, server},
                        {{verify, finish, SB_LANE_STORE}, server},
                        {server->store->saved}};
    return sb_duplicate(&upkeep, 1, sizeof upkeep);
}

/* The journal holds everything, so a checkpoint that fails only slows the next start. */
sb_status sb_upkeep_finish(sb_upkeep *upkeep, sb_error *error) {
    sb_server *server = upkeep->saving.server;
    if (take_checkpoint(server)) {
        save(&upkeep->saving.job);
        saved(&upkeep->saving.job);
    }
    free(upkeep);
    return sb_journal_sync(&server->store->journal, error);
}

void sb_upkeep_turn(sb_server *server) {
    sb_upkeep *upkeep = server->upkeep;
    const sb_store *store = server->store;
    sb_error error;
    bool troubled = sb_journal_check(&store->journal, &error) != SB_OK;
    if (troubled && !upkeep->troubled)
        sb_server_warn(server, "%s", error.message);
    upkeep->troubled = troubled;
    if (server->stopping)
        return;
    if (store->journal.end - upkeep->checkpoint.position >= server->limits.checkpoint)
        sb_upkeep_save(server);
    if (!upkeep->verifying.running && upkeep->verifying.status == SB_OK &&
        store->unread < store->unread_end)
        submit(&upkeep->verifying);
}

static sb_status outcome(const store_job *done, sb_error *error) {
    if (done->running || done->status == SB_OK)
        return SB_OK;
    *error = done->error;
    return SB_IO;
}

sb_status sb_upkeep_health(const sb_server *server, sb_error *error) {
    SB_TRY(sb_journal_check(&server->store->journal, error));
    SB_TRY(outcome(&server->upkeep->verifying, error));
    return outcome(&server->upkeep->saving, error);
}
