/* A server without its sockets and threads: the net layer, a test or a fuzzer drives it. */
#pragma once

#include "server/ledger/ledger.h"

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
    /* A line for the operator. */
    void (*warn)(struct sb_host *host, const char *message);
} sb_host;

struct sb_server {
    sb_host *host;
    sb_limits limits;
    sb_ledger ledger;
    struct sb_store *store;
    const char *folder;
    char identity[16 + 1]; /* hexadecimal; by it, clients know the server at any address */
    /* For invitations. The net layer sets them; `fingerprint` is NULL without TLS. */
    const char *listen_address, *http_address, *fingerprint;
    bool https;
    volatile sig_atomic_t stopping; /* start no more jobs than a request needs */

    SB_VEC(void *) extension_states;
    struct sb_upkeep *upkeep;
    struct sb_shares *shares;
    sb_waiter *waiters;
    uint64_t syncs;
};

/* Locks the data folder, making it if need be, and recovers its state. */
sb_status sb_server_open(const char *folder, const sb_limits *limits, sb_host *host,
                         sb_server **opened, sb_error *error);
/* Saves a checkpoint and frees the server. No job or request may be under way. */
sb_status sb_server_close(sb_server *server, sb_error *error);

void sb_server_submit(sb_server *server, sb_job *job);

/* What the extension's `start` made. */
void *sb_server_state(const sb_server *server, const sb_extension *extension);

/* The host calls this before it waits for events. It resumes requests whose turn has come, and
 * gives the seconds within which to call it again. */
double sb_server_turn(sb_server *server);

/* Wakes the waiter from a later sb_server_synced. */
void sb_server_await(sb_server *server, sb_waiter *waiter);
/* Whether the host should sync the journal now. It then reports how far, or its errno. */
bool sb_server_wants_sync(const sb_server *server);
void sb_server_synced(sb_server *server, uint64_t position, int failure);
