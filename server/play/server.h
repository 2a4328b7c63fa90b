/* A server without its sockets and threads. Its host drives it: the daemon, a test or a fuzzer. */
#pragma once

#include "common/contest/lookalikes.h"
#include "server/ledger/ledger.h"
#include "server/store/store.h"

#include <signal.h>

typedef struct sb_server sb_server;
typedef struct sb_request sb_request;
typedef struct sb_extension sb_extension;

/* Work that is too long for the loop. Embed it in whatever it needs. */
typedef struct sb_job {
    /* On a worker: it may read targets and its own data, and nothing else of the ledger. */
    void (*work)(struct sb_job *job);
    /* Back on the loop, where it may free the job. It always comes, even as the server stops. */
    void (*finish)(struct sb_job *job);
    uint32_t lane; /* a team's id. A lane runs one job at a time, and lanes take turns. */
    struct sb_job *next;
} sb_job;

/* The lanes of work that belongs to no team. */
#define SB_LANE_STORE UINT32_MAX
#define SB_LANE_BACKGROUND (UINT32_MAX - 1)
#define SB_LANE_STRANGERS (UINT32_MAX - 2)
/* Making a target can take seconds, so each team has a second lane for it, and these lanes get only
 * some of the workers. */
#define SB_LANE_MAKING(team) (1U << 30 | (team))
#define SB_LANE_IS_MAKING(lane) ((lane) >> 30 == 1)

/* Something to do once the journal is on the disk as far as `position`, or never will be. */
typedef struct sb_waiter {
    uint64_t position;
    void (*wake)(struct sb_waiter *waiter, bool durable);
    struct sb_waiter *next;
} sb_waiter;

/* What the server needs of whoever drives it. */
typedef struct sb_host {
    /* Calls `work` and later `finish`, neither before it returns. */
    void (*submit)(struct sb_host *host, sb_job *job);
    void (*warn)(const char *message);
} sb_host;

/* All that a server offers; server/registry.c has the lists. */
typedef struct {
    const struct sb_call *const *calls; /* tables of them, and then NULL */
    const sb_extension *const *extensions;
    size_t extension_count;
} sb_features;

struct sb_server {
    sb_host *host;
    const struct sb_call *const *calls;
    sb_extension *extensions; /* copies of those that have started, and then a zeroed one */
    sb_limits limits;
    sb_ledger ledger;
    sb_store *store;
    char identity[16 + 1]; /* hexadecimal; by it, clients know the server at any address */
    /* For invitations. The daemon sets them; `fingerprint` is NULL without TLS. */
    const char *listen_address, *http_address, *fingerprint;
    bool https;
    volatile sig_atomic_t stopping; /* start no more jobs than a request needs */

    sb_bytes roles;              /* by team: see access.h */
    sb_lookalikes entrant_names; /* of the first `teams_named` teams */
    size_t teams_named;
    struct sb_upkeep *upkeep;
    struct sb_shares *shares;
    SB_VEC(struct sb_loan *) loans;
    sb_waiter *waiters;
    uint64_t syncs;
};

/* A line for the operator. */
__attribute__((format(printf, 2, 3))) void sb_server_warn(const sb_server *server,
                                                          const char *format, ...);

/* The extension's own. */
void *sb_server_state(const sb_server *server, const sb_extension *extension);

/* Wakes the waiter from a later sb_server_synced. */
void sb_server_await(sb_server *server, sb_waiter *waiter);
/* Whether the host should sync the journal now. It then reports how far, or its errno. */
bool sb_server_wants_sync(const sb_server *server);
void sb_server_synced(sb_server *server, uint64_t position, int failure);
