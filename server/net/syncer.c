#include "server/net/syncer.h"

#include "server/store/journal.h"

static void run(void *context) {
    sb_syncer *syncer = context;
    for (uv_sem_wait(&syncer->wanted); !syncer->stopping; uv_sem_wait(&syncer->wanted)) {
        syncer->failure = sb_journal_flush(syncer->server->ledger.journal);
        uv_async_send(&syncer->done);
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
