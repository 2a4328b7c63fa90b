/* The thread that syncs the journal. */
#include "server/net/syncer.h"

enum {
    CACHED_BYTES = 16 << 20, /* the journal's tail, which requests that are sent again read back */
    UNCACHED_AT_ONCE = 2 << 20 /* the largest piece in which the kernel caches a file */
};

/* Old records are seldom read. Left in the system's cache they would crowd out all else, and each
 * write would need fresh pages, which cost more than answering the batch does. */
static uint64_t uncache(const sb_journal *journal, uint64_t from, uint64_t synced) {
    if (synced < from + CACHED_BYTES + UNCACHED_AT_ONCE)
        return from;
    uint64_t to = (synced - CACHED_BYTES) / UNCACHED_AT_ONCE * UNCACHED_AT_ONCE;
    sb_journal_uncache(journal, from, to);
    return to;
}

static void run(void *context) {
    sb_syncer *syncer = context;
    const sb_journal *journal = syncer->server->ledger.journal;
    uint64_t cached_from = 0;
    for (uv_sem_wait(&syncer->wanted); !syncer->stopping; uv_sem_wait(&syncer->wanted)) {
        uint64_t position = syncer->position;
        syncer->failure = sb_journal_flush(journal);
        uv_async_send(&syncer->done);
        cached_from = uncache(journal, cached_from, position);
    }
}

static void on_done(uv_async_t *done) {
    sb_syncer *syncer = (sb_syncer *)done;
    syncer->running = false;
    sb_server_synced(syncer->server, syncer->position, syncer->failure);
}

sb_status sb_syncer_start(sb_syncer *syncer, uv_loop_t *loop, sb_server *server, sb_error *error) {
    *syncer = (sb_syncer){.server = server};
    int code = uv_sem_init(&syncer->wanted, 0);
    if (code || (code = uv_thread_create(&syncer->thread, run, syncer)))
        return sb_fail(error, SB_IO, "cannot start a thread: %s", uv_strerror(code));
    uv_async_init(loop, &syncer->done, on_done);
    return SB_OK;
}

void sb_syncer_kick(sb_syncer *syncer) {
    if (syncer->running)
        return;
    syncer->running = true;
    syncer->position = syncer->server->ledger.journal->end;
    uv_sem_post(&syncer->wanted);
}

void sb_syncer_stop(sb_syncer *syncer) {
    syncer->stopping = true;
    uv_sem_post(&syncer->wanted);
    uv_thread_join(&syncer->thread);
    uv_sem_destroy(&syncer->wanted);
    uv_close((uv_handle_t *)&syncer->done, NULL);
}
