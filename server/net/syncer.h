/* Syncs the journal on a thread of its own. Whatever is written while one sync runs shares the
 * next, so the more teams wait, the more each sync serves. */
#pragma once

#include "server/play/server.h"

#include <stdatomic.h>
#include <uv.h>

typedef struct {
    uv_async_t done;
    uv_thread_t thread;
    uv_sem_t wanted;
    sb_server *server;
    bool running, stopping;
    uint64_t position; /* that the running sync covers */
    atomic_int failure;
} sb_syncer;

sb_status sb_syncer_start(sb_syncer *syncer, uv_loop_t *loop, sb_server *server, sb_error *error);

/* Starts a sync, unless one is running. */
void sb_syncer_kick(sb_syncer *syncer);

/* No sync may be running. */
void sb_syncer_stop(sb_syncer *syncer);
