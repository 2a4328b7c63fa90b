#include "server/play/upkeep.h"

enum {
    VERIFIED_AT_ONCE = 32 << 20
};

typedef struct {
    sb_job job;
    sb_server *server;
    bool running;
    sb_status status;
    sb_error error;
} chore;

typedef struct {
    chore chore;
    sb_checkpoint checkpoint;
    uint64_t tried; /* the position of the latest, whether or not it was saved */
    int sync_failure;
} saving;

struct sb_upkeep {
    saving saving;
    chore verifying;
    bool troubled; /* the journal's trouble has been reported */
};

static void warn(const sb_server *server, const sb_error *error) {
    server->host->warn(server->host, error->message);
}

static void save(sb_job *job) {
    saving *self = (saving *)job;
    sb_store *store = self->chore.server->store;
    self->sync_failure = sb_journal_flush(&store->journal);
    self->chore.status =
        self->sync_failure
            ? sb_fail(&self->chore.error, SB_IO, "%s", strerror(self->sync_failure))
            : sb_checkpoint_save(&self->checkpoint, store->database, &self->chore.error);
    if (self->chore.status != SB_OK)
        sb_error_locate(&self->chore.error, "cannot save a checkpoint");
}

static void saved(sb_job *job) {
    saving *self = (saving *)job;
    sb_server *server = self->chore.server;
    self->chore.running = false;
    sb_checkpoint_free(&self->checkpoint, self->chore.status == SB_OK);
    if (self->chore.status == SB_OK)
        server->store->saved = self->tried;
    else
        warn(server, &self->chore.error);
    sb_server_synced(server, self->tried, self->sync_failure);
}

/* A checkpoint must not cover records that a failed disk may have lost. */
static bool begin_saving(saving *self) {
    sb_server *server = self->chore.server;
    const sb_journal *journal = &server->store->journal;
    if (self->chore.running || journal->broken || journal->end == server->store->saved)
        return false;
    self->chore.running = true;
    self->tried = journal->end;
    sb_checkpoint_take(&self->checkpoint, &server->ledger);
    return true;
}

void sb_upkeep_save(sb_server *server) {
    saving *self = &server->upkeep->saving;
    if (begin_saving(self))
        sb_server_submit(server, &self->chore.job);
}

static void verify(sb_job *job) {
    chore *self = (chore *)job;
    sb_store *store = self->server->store;
    uint64_t until = SB_MIN(store->unread + VERIFIED_AT_ONCE, store->unread_end);
    self->status = sb_store_verify(store, &store->unread, until, store->unread_end, &self->error);
}

static void verified(sb_job *job) {
    chore *self = (chore *)job;
    self->running = false;
    if (self->status != SB_OK)
        warn(self->server, &self->error);
}

sb_upkeep *sb_upkeep_new(sb_server *server) {
    sb_upkeep *upkeep = sb_alloc(1, sizeof *upkeep);
    upkeep->saving.chore = (chore){{save, saved, SB_LANE_STORE}, server};
    upkeep->saving.tried = server->store->saved;
    upkeep->verifying = (chore){{verify, verified, SB_LANE_STORE}, server};
    return upkeep;
}

/* The journal holds everything, so a checkpoint that fails only slows the next start. */
sb_status sb_upkeep_finish(sb_upkeep *upkeep, sb_error *error) {
    sb_server *server = upkeep->saving.chore.server;
    if (begin_saving(&upkeep->saving)) {
        save(&upkeep->saving.chore.job);
        saved(&upkeep->saving.chore.job);
    }
    free(upkeep);
    return sb_journal_sync(&server->store->journal, error);
}

static void report_trouble(sb_server *server) {
    sb_error error;
    bool troubled = sb_journal_check(&server->store->journal, &error) != SB_OK;
    if (troubled && !server->upkeep->troubled)
        warn(server, &error);
    server->upkeep->troubled = troubled;
}

void sb_upkeep_turn(sb_server *server) {
    sb_store *store = server->store;
    chore *verifying = &server->upkeep->verifying;
    report_trouble(server);
    if (server->stopping)
        return;
    if (store->journal.end - server->upkeep->saving.tried >= server->limits.checkpoint)
        sb_upkeep_save(server);
    if (!verifying->running && verifying->status == SB_OK && store->unread < store->unread_end) {
        verifying->running = true;
        sb_server_submit(server, &verifying->job);
    }
}

static sb_status outcome(const chore *done, sb_error *error) {
    if (done->running || done->status == SB_OK)
        return SB_OK;
    *error = done->error;
    return SB_IO;
}

sb_status sb_upkeep_health(const sb_server *server, sb_error *error) {
    SB_TRY(sb_journal_check(&server->store->journal, error));
    SB_TRY(outcome(&server->upkeep->verifying, error));
    return outcome(&server->upkeep->saving.chore, error);
}
