/* A task is a hosted target or an extension's. This file asks the right one. */
#include "server/play/tasks.h"

static const sb_extension *provider_of(const sb_request *request, const sb_attempt *attempt) {
    for (const sb_extension *each = request->server->extensions; *attempt->provider && each->name;
         each++)
        if (!strcmp(each->name, attempt->provider))
            return each;
    return NULL;
}

const sb_extension *sb_task_provider(const sb_request *request, const char *name) {
    for (const sb_extension *each = request->server->extensions; each->name; each++)
        if (each->offers && strchr(name, '/') && each->offers(each->state, request->team, name))
            return each;
    return NULL;
}

sb_status sb_task_hosted(sb_request *request, const char *name, sb_hosted **hosted) {
    *hosted = sb_ledger_target(&request->server->ledger, name);
    if (!*hosted || (*hosted)->listing != SB_LISTED ||
        sb_team_is_confined(request->server, request->team))
        return sb_fail(&request->error, SB_NOT_FOUND,
                       "there is no target called `%s`; `sibyl tasks` lists those that are open",
                       name);
    return SB_OK;
}

bool sb_attempt_is_held(const sb_server *server, const sb_attempt *attempt) {
    uint64_t now = sb_now(), heard = SB_MAX(attempt->active, attempt->holder.since);
    return attempt->holder.play && !attempt->ended &&
           (now - SB_MIN(now, heard)) / 1000 < server->limits.hold_seconds;
}

sb_attempt_report sb_attempt_tell(const sb_request *request, const sb_attempt *attempt) {
    if (!attempt)
        return (sb_attempt_report){0};
    const sb_extension *provider = provider_of(request, attempt);
    bool scored =
        attempt->submitted && (!*attempt->provider || request->team->is.organiser ||
                               (provider && (!provider->reveals_score ||
                                             provider->reveals_score(provider->state, attempt))));
    return (sb_attempt_report){attempt->number,
                               sb_attempt_state_of(attempt),
                               attempt->counts,
                               scored ? attempt->right : 0,
                               scored ? attempt->total : 0,
                               .played = sb_attempt_is_held(request->server, attempt)};
}

/* Both terms grow with each target, and neither tells anything of its machine or its key. */
uint64_t sb_hosted_stamp(const sb_hosted *hosted) {
    return hosted->added + hosted->id;
}

/* In a contest or a lab it would be a free equivalence query, on a target that may be another
 * team's too. */
bool sb_attempt_may_be_judged(const sb_request *request, const sb_attempt *attempt) {
    return request->team->is.organiser || !*attempt->provider;
}

sb_judgement sb_attempt_judge(const sb_request *request, const sb_attempt *attempt) {
    if (sb_attempt_may_be_judged(request, attempt))
        return attempt->exact ? SB_RIGHT : SB_WRONG;
    sb_attempt_report told = sb_attempt_tell(request, attempt);
    if (told.correct < told.total)
        return SB_WRONG;
    /* Only a right hypothesis has the full score on hidden words. */
    bool shown = told.total && attempt->task.rules.test == SB_TEST_COVERING;
    return shown && attempt->exact ? SB_RIGHT : SB_UNTOLD;
}

bool sb_attempt_has_receipts(const sb_request *request, const sb_attempt *attempt) {
    const sb_extension *provider = provider_of(request, attempt);
    return provider && provider->gives_receipts &&
           provider->gives_receipts(provider->state, attempt);
}

static sb_status describe_task(sb_request *request, const char *name, sb_task_report *report) {
    const sb_extension *provider = sb_task_provider(request, name);
    if (provider)
        return provider->describe(provider->state, request->team, name, report, &request->error);
    sb_hosted *hosted;
    SB_TRY(sb_task_hosted(request, name, &hosted));
    sb_signature signature = sb_hosted_signature(hosted);
    report->task = (sb_task){sb_signature_copy(&signature), hosted->target->task.rules};
    report->stamp = sb_hosted_stamp(hosted);
    return SB_OK;
}

void sb_task_focus(const sb_request *request, const sb_attempt *attempt, sb_task_report *report) {
    uint64_t attempts = report->task.rules.attempts;
    sb_signature_free(&report->task.signature);
    sb_signature signature = sb_hosted_signature(attempt->hosted);
    report->task = (sb_task){sb_signature_copy(&signature), attempt->task.rules};
    report->task.rules.attempts = attempts;
    report->stamp = *attempt->provider ? 0 : sb_hosted_stamp(attempt->hosted);
    report->attempt = sb_attempt_tell(request, attempt);
}

sb_status sb_task_describe(sb_request *request, const char *name, sb_task_report *report) {
    *report = (sb_task_report){0};
    SB_TRY(describe_task(request, name, report));
    const sb_attempt *latest = sb_ledger_latest(&request->server->ledger, request->team, name);
    if (latest && !latest->ended)
        sb_task_focus(request, latest, report);
    report->attempt = sb_attempt_tell(request, latest);
    return SB_OK;
}

sb_status sb_task_admit(sb_request *request, const sb_attempt *attempt) {
    const sb_extension *provider = provider_of(request, attempt);
    if (provider)
        return provider->admit(provider->state, request->team, attempt->name, &request->error);
    if (attempt->hosted->listing != SB_LISTED)
        return sb_fail(&request->error, SB_NOT_FOUND, "the organiser has withdrawn `%s`",
                       attempt->name);
    return SB_OK;
}
