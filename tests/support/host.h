/* A server with no sockets or threads, in a temporary folder. Its jobs and syncs happen only when
 * the test says so. A failure here ends the program. */
#pragma once

#include "server/play/lifecycle.h"

typedef struct {
    sb_host host;
    char *folder;
    sb_server *server;
    SB_VEC(sb_job *) jobs;
} sb_test_host;

/* Makes the folder, under TMPDIR. */
void sb_test_host_init(sb_test_host *self);
/* Removes it. The server must be closed. */
void sb_test_host_free(sb_test_host *self);

sb_status sb_test_host_open(sb_test_host *self, sb_error *error);
/* Settles, then closes the server. */
void sb_test_host_close(sb_test_host *self);

/* Reports the whole journal as synced, or that errno. */
void sb_test_host_sync(sb_test_host *self, int failure);
/* Lets every request go as far as it can with no sync or job. */
void sb_test_host_take_turns(sb_test_host *self);
/* The same with jobs. */
void sb_test_host_run_jobs(sb_test_host *self);
/* The same with syncs too. */
void sb_test_host_settle(sb_test_host *self);

/* Hosts a generated target. */
void sb_test_host_add(sb_test_host *self, const char *name, const char *shape, sb_rules rules);
void sb_test_host_enrol(sb_test_host *self, const char *name, char token[SB_TOKEN_SIZE]);
