/* The signed receipt by which a team can prove what its attempt asked. */
#include "common/contest/receipt.h"
#include "server/contest/contest.h"

/* Number 0 is the latest. */
static const sb_attempt *find_attempt(const sb_team *team, const char *task, json_int_t number) {
    for (size_t i = team->attempts.count; i--;) {
        const sb_attempt *attempt = team->attempts.items[i];
        if ((!number || attempt->number == number) && !strcmp(attempt->name, task))
            return attempt;
    }
    return NULL;
}

static sb_status give_receipt(sb_request *request) {
    sb_contest_host *host = sb_contest_host_of(request->server);
    const char *task;
    json_int_t number = 0;
    SB_TRY(sb_call_unpack(request, "{ss s?I !}", "task", &task, "number", &number));
    const sb_attempt *attempt = find_attempt(request->team, task, number);
    if (!attempt)
        return sb_fail(&request->error, SB_NOT_FOUND, "your team has no such attempt at `%s`",
                       task);
    if (!sb_contest_gives_receipts(host, attempt))
        return sb_fail(&request->error, SB_DENIED,
                       "receipts are for teams' attempts in a contest loaded by Sibyl 0.3.0 or "
                       "later");
    sb_statement statement = {.team = attempt->team->is.name,
                              .task = attempt->name,
                              .attempt = attempt->number,
                              .time = (sb_moment)sb_now(),
                              .ended = attempt->ended,
                              .counts = attempt->counts,
                              .trail = attempt->trail};
    request->result = sb_receipt_issue(&statement, &host->contest.chain, &host->signer);
    return SB_OK;
}

const sb_call sb_receipt_calls[] = {
    /* Call (task, [number]): a signed receipt for that attempt at a contest's task, or for the
     * latest. */
    {"attempt.receipt", SB_ENTRANT, give_receipt, .read_only = true},
    {0},
};
