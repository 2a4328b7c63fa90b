#include "server/contest/signing.h"

#include "common/contest/receipt.h"

static const char note_kind[] = "signing key";

static const char *stored_seed(const sb_contest_host *host) {
    return sb_json_text(sb_ledger_find_note(&host->server->ledger, note_kind, SB_CONTEST), "seed");
}

void sb_contest_recall_key(sb_contest_host *host) {
    sb_key seed;
    if (stored_seed(host) && sb_key_from_hex(stored_seed(host), &seed))
        host->signer = sb_signer_from(&seed);
}

sb_status sb_contest_make_key(sb_contest_host *host, sb_error *error) {
    if (stored_seed(host) || sb_contest_loaded(&host->contest))
        return SB_OK;
    sb_key seed = sb_key_fresh();
    json_t *note = json_pack("{ss}", "seed", sb_key_to_hex(&seed).text);
    sb_status status = sb_ledger_note(&host->server->ledger, note_kind, SB_CONTEST, note, error);
    json_decref(note);
    sb_contest_recall_key(host);
    return status;
}

bool sb_contest_gives_receipts(void *state, const sb_attempt *attempt) {
    const sb_contest_host *host = state;
    return host->contest.chain.links.count && sb_is_contest_attempt(attempt);
}

/* Number 0 is the latest. */
static const sb_attempt *find_attempt(const sb_team *team, const char *task, json_int_t number) {
    for (size_t i = team->attempts.count; i--;) {
        const sb_attempt *attempt = team->attempts.items[i];
        if ((!number || attempt->number == number) && !strcmp(attempt->name, task))
            return attempt;
    }
    return NULL;
}

sb_status sb_call_attempt_receipt(sb_request *request) {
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
