/* The inside of a connection, for this folder alone. */
#pragma once

#include "client/remote/link.h"
#include "client/remote/remote.h"

struct sb_remote {
    sb_remote_options options;
    sb_fingerprint pinned;
    char *team, *identity;
    sb_deadline deadline;
    sb_link *link; /* NULL while it is down */
    bool hopeless; /* it went down in a way that reconnecting would not mend */
    bool stranger; /* the peer took the connection, and has sent no reply of Sibyl's */
    uint64_t last_id;
    /* Since the last reply that moved the caller forward; 0 if nothing has gone wrong. */
    double give_up_at, pause;
    /* Optional: run on each new link, after the welcome. */
    sb_status (*rebind)(void *context, sb_error *error);
    void *context;
};

/* A request and the kind of reply that it must get. */
typedef struct {
    Sibyl__Request request;
    Sibyl__Reply__BodyCase expected;
    Sibyl__Reply *reply; /* lent until the next reply */
} sb_rpc;

#define SB_RPC(KIND, field, body, REPLY)                                                           \
    ((sb_rpc){SB_REQUEST(KIND, field, body), SIBYL__REPLY__BODY_##REPLY})

/* The link must be up. It gives the request its id. */
void sb_rpc_send(sb_remote *remote, sb_rpc *rpc);

/* Passes over the replies to earlier requests. After a failure, the link is down unless the server
 * refused the request. */
sb_status sb_rpc_await(sb_remote *remote, sb_rpc *rpc, sb_error *error);

/* Both of those. */
sb_status sb_rpc_once(sb_remote *remote, sb_rpc *rpc, sb_error *error);

/* The same for a request that may be sent twice, mending the link as often as need be. */
sb_status sb_rpc_run(sb_remote *remote, sb_rpc *rpc, sb_error *error);

/* Makes a call as sb_remote_fetch does, but has `run`, such as one of those two, send it. */
typedef sb_status sb_rpc_runner(sb_remote *remote, sb_rpc *rpc, sb_error *error);
sb_status sb_rpc_call(sb_remote *remote, sb_rpc_runner *run, const char *name, json_t *arguments,
                      json_t **result, sb_bytes *data, sb_error *error);

/* One try at bringing the link up. */
sb_status sb_remote_dial(sb_remote *remote, sb_error *error);

/* Brings the link up if it is down, with `*error` saying why it is. */
sb_status sb_remote_reconnect(sb_remote *remote, sb_error *error);

/* Refuses to start anything once asked to stop; otherwise mends the link. */
sb_status sb_remote_prepare(sb_remote *remote, sb_error *error);

/* Whether the last failure was a drop, so that mending and sending again may help. */
static inline bool sb_remote_dropped(const sb_remote *remote) {
    return !remote->link && !remote->hopeless;
}

/* Passes on the outcome of reading a reply, blaming the server for a failure. */
sb_status sb_remote_check_reply(sb_remote *remote, sb_status status, sb_error *error);

/* Passes a sentence to the options' `notice`. */
void sb_remote_tell(const sb_remote *remote, const char *sentence);
