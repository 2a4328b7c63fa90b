/* A request's course: wait for its turn, pass the check of access, run its steps, wait for the
 * disk, reply. */
#include "server/play/request.h"

#include "server/play/shares.h"

#include <stddef.h>

#define REQUEST_OF(member, pointer) ((sb_request *)((char *)(pointer)-offsetof(sb_request, member)))

static void reply(sb_request *request, sb_status status) {
    json_t *arguments = request->arguments, *result = request->result;
    request->arguments = NULL;
    request->reply(request, status);
    json_decref(arguments);
    json_decref(result);
}

static void succeed(sb_request *request) {
    reply(request, SB_OK);
}

static void wake(sb_waiter *waiter, bool durable) {
    sb_request *request = REQUEST_OF(waiter, waiter);
    if (durable)
        sb_shares_charge(request, succeed);
    else
        reply(request, sb_journal_check(request->server->ledger.journal, &request->error));
}

static void finish(sb_request *request, sb_status status) {
    const sb_ledger *ledger = &request->server->ledger;
    request->durable = status == SB_OK ? SB_MIN(request->durable, ledger->durable) : 0;
    if (request->holds_reply || request->durable <= ledger->journal->synced) {
        reply(request, status);
        return;
    }
    request->waiter = (sb_waiter){request->durable, wake};
    sb_server_await(request->server, &request->waiter);
}

static void settle(sb_request *request, sb_status status) {
    if (request->work)
        request->server->host->submit(request->server->host, &request->job);
    else if (!request->suspended)
        finish(request, status);
}

static void do_work(sb_job *job) {
    sb_request *request = REQUEST_OF(job, job);
    request->worked = request->work(request);
}

static void go_on(sb_request *request) {
    request->work = NULL;
    settle(request, request->then(request, request->worked));
}

static void resume(sb_job *job) {
    sb_shares_charge(REQUEST_OF(job, job), go_on);
}

sb_status sb_request_defer_in(sb_request *request, uint32_t lane, sb_step *work, sb_then *then) {
    request->work = work;
    request->then = then;
    request->job = (sb_job){do_work, resume, lane};
    return SB_OK;
}

sb_status sb_request_defer(sb_request *request, sb_step *work, sb_then *then) {
    return sb_request_defer_in(request, request->team ? request->team->id : SB_LANE_STRANGERS, work,
                               then);
}

sb_status sb_request_suspend(sb_request *request, sb_then *then) {
    request->suspended = true;
    request->then = then;
    return SB_OK;
}

void sb_request_wake(sb_request *request, sb_status status) {
    request->suspended = false;
    request->worked = status;
    sb_shares_charge(request, go_on);
}

sb_status sb_request_pass(sb_request *request, sb_access access, sb_step *step) {
    SB_TRY(sb_access_check(request->server, request->team, access, &request->error));
    return step(request);
}

static void run(sb_request *request) {
    settle(request, sb_request_pass(request, request->access, request->step));
}

void sb_request_start(sb_request *request, sb_access access, sb_step *step) {
    request->access = access;
    request->step = step;
    request->result = NULL;
    request->durable = UINT64_MAX;
    sb_shares_take(request, run);
}

double sb_requests_take_turns(sb_server *server) {
    return sb_shares_next(server, run);
}
