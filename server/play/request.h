/* One request, from any transport. Every one passes through sb_request_start, which gives each team
 * its share of the loop, checks its access, and holds the reply until it is durable. */
#pragma once

#include "server/play/access.h"

#include <sys/queue.h>

/* A step of a request, on the loop. The request ends with its status, unless it returns
 * sb_request_defer or sb_request_suspend. */
typedef sb_status sb_step(sb_request *request);
/* The step after work on a worker, which ended with `worked`. */
typedef sb_status sb_then(sb_request *request, sb_status worked);

/* The transport zeroes it, fills in the first group, and keeps it alive until `reply`, even if its
 * client has gone. It may embed the request, to give `reply` and its own steps more to work on. */
struct sb_request {
    sb_server *server;
    sb_team *team; /* NULL without a token */
    /* Called once, perhaps before sb_request_start returns. It may free the request. */
    void (*reply)(sb_request *request, sb_status status);
    bool holds_reply; /* the transport itself waits until the journal is synced to `durable` */

    sb_error error;
    uint64_t durable;     /* a step may lower it from the ledger's */
    void *context;        /* the steps' own */
    json_t *arguments;    /* a call's: an object. Released after `reply`, as is `result`. */
    json_t *result;       /* a call's; NULL stands for {} */
    sb_bytes *attachment; /* for a call's bytes beside its result; NULL unless it came over TCP */
    const struct sb_call *call;

    /* Private. */
    sb_access access;
    sb_step *step, *work;
    sb_then *then;
    bool suspended;
    sb_status worked;
    sb_job job;
    sb_waiter waiter;
    STAILQ_ENTRY(sb_request) link;
};

void sb_request_start(sb_request *request, sb_access access, sb_step *step);

/* Within a step: goes on with another, if the caller has that access. */
sb_status sb_request_pass(sb_request *request, sb_access access, sb_step *step);

/* `return sb_request_defer(...)` runs `work` on a worker, in the team's lane, and then `then`,
 * which always comes. The ledger may have changed by then. `work` may write request->error. */
sb_status sb_request_defer(sb_request *request, sb_step *work, sb_then *then);
/* The same in another lane. */
sb_status sb_request_defer_in(sb_request *request, uint32_t lane, sb_step *work, sb_then *then);

/* `return sb_request_suspend(...)` leaves the request waiting. A later turn of the loop must wake
 * it, and `then` gets that status. */
sb_status sb_request_suspend(sb_request *request, sb_then *then);
void sb_request_wake(sb_request *request, sb_status status);

/* Runs the requests whose turn has come. Gives the seconds until the next can run, or INFINITY. */
double sb_requests_take_turns(sb_server *server);
