/* A blocking connection to sibyld that mends itself when it drops. */
#pragma once

#include "common/base/json.h"
#include "common/base/random.h"
#include "common/base/stop.h"
#include "common/wire/task.h"

enum {
    SB_DEFAULT_PATIENCE = 60 /* seconds */
};

typedef struct {
    const char *address; /* HOST:PORT */
    const char *token;
    const char *fingerprint; /* of the server's certificate; NULL for plain TCP */
    bool plaintext;          /* allows plain TCP to another machine */
    double patience;         /* seconds to go on trying once a connection has dropped */
    /* Optional. Once this is set, no query is sent, replies to those already sent are awaited for a
     * few seconds at most, and calls fail with SB_INTERRUPTED. A signal handler may set it. */
    sb_stop *stop;
    void (*notice)(const char *sentence); /* optional: told of drops, recoveries and receipts */
    const char *receipts;                 /* the folder to keep those of contests in */
} sb_remote_options;

typedef struct sb_remote sb_remote;

/* Connects and says hello, failing at once if nothing listens. Copies the options' strings. */
sb_status sb_remote_connect(const sb_remote_options *options, sb_remote **remote, sb_error *error);
void sb_remote_free(sb_remote *remote);

/* Lends the options, and the name of the token's team. */
const sb_remote_options *sb_remote_options_of(const sb_remote *remote);
const char *sb_remote_team(const sb_remote *remote);

/* Lends what the server calls itself, which is the same at any address. Where it gives no name, its
 * address stands in. */
const char *sb_remote_identity(const sb_remote *remote);

/* Whether the connection is past mending. */
bool sb_remote_is_lost(const sb_remote *remote);

/* Releases `arguments`, which may be NULL; the caller releases `*result`. A call is never sent
 * twice: if the connection drops first, the error says that it may have been carried out. */
sb_status sb_remote_call(sb_remote *remote, const char *name, json_t *arguments, json_t **result,
                         sb_error *error);

/* The same, and appends the bytes that come beside the result to `data`. */
sb_status sb_remote_fetch(sb_remote *remote, const char *name, json_t *arguments, json_t **result,
                          sb_bytes *data, sb_error *error);

/* A call with no arguments that changes nothing, and so is sent again after a drop. */
sb_status sb_remote_look_up(sb_remote *remote, const char *name, json_t **result, sb_error *error);

/* A call too. `key` may be NULL, for a fresh one of the server's. */
sb_status sb_remote_add_target(sb_remote *remote, const char *name, const sb_task *task,
                               const sb_machine *machine, const sb_key *key, json_t **result,
                               sb_error *error);

/* The task and the team's latest attempt; it opens none. The caller frees report->task.signature.
 */
sb_status sb_remote_status(sb_remote *remote, const char *target, sb_task_report *report,
                           sb_error *error);
