/* Finding or starting the attempt that a play is about. */
#include "server/play/steps.h"

#include <inttypes.h>

/* The holder's own session may come back on a new connection before the old one is seen to die. */
static sb_status check_free(sb_play *play, const sb_attempt *attempt) {
    if (!play->alone || !sb_attempt_is_held(play->request.server, attempt) ||
        attempt->holder.play == play || attempt->holder.session == play->session.id)
        return SB_OK;
    return sb_fail(&play->request.error, SB_UNAVAILABLE,
                   "`%s` is being played by another client of your team", play->task);
}

static void hold(sb_play *play) {
    play->holds = true;
    play->attempt->holder.play = play;
    play->attempt->holder.session = play->session.id;
    play->attempt->holder.since = sb_now();
}

static sb_status bind_to(sb_play *play, sb_attempt *attempt) {
    SB_TRY(check_free(play, attempt));
    if (play->mode != SB_OPEN_SUBMITTED && !sb_attempt_session(attempt, play->session.id)) {
        sb_record record = {.type = SB_RECORD_SESSION, .session = play->session};
        SB_TRY(sb_task_admit(&play->request, attempt));
        SB_TRY(sb_ledger_check_space(sb_play_ledger(play), attempt->team, &play->request.error));
        SB_TRY(sb_ledger_record(sb_play_ledger(play), attempt, &record, &play->request.error));
    }
    sb_play_forget_base(play);
    sb_play_let_go(play);
    play->attempt = attempt;
    if (play->alone)
        hold(play);
    play->request.durable = attempt->durable;
    return SB_OK;
}

static sb_status resume(sb_play *play) {
    const sb_attempts *attempts = &play->request.team->attempts;
    for (size_t i = attempts->count; i--;) {
        sb_attempt *attempt = attempts->items[i];
        if (attempt->number == play->number && !strcmp(attempt->name, play->task) &&
            sb_attempt_session(attempt, play->session.id))
            return bind_to(play, attempt);
    }
    return sb_fail(&play->request.error, SB_CONFLICT,
                   "your team has no such session in attempt %u at `%s`", play->number, play->task);
}

static sb_status check_allowance(sb_play *play, uint32_t number) {
    sb_request *request = &play->request;
    sb_task_report report;
    SB_TRY(sb_task_describe(request, play->task, &report));
    sb_signature_free(&report.task.signature);
    if (number > report.task.rules.attempts)
        return sb_fail(&request->error, SB_DENIED,
                       "no attempts are left at `%s`: your team has had %u of %" PRIu64, play->task,
                       number - 1, report.task.rules.attempts);
    if (request->team->attempts.count >= request->server->limits.team_attempts)
        return sb_fail(&request->error, SB_LIMIT,
                       "your team has made %zu attempts in all (limit team-attempts)",
                       request->team->attempts.count);
    return sb_ledger_check_space(sb_play_ledger(play), request->team, &request->error);
}

static sb_status begin(sb_play *play, const char *provider, sb_hosted *hosted) {
    sb_attempt *attempt;
    SB_TRY(sb_ledger_open(sb_play_ledger(play), play->request.team, play->task, provider, hosted,
                          play->session, &attempt, &play->request.error));
    return bind_to(play, attempt);
}

static sb_status make_target(sb_request *request) {
    sb_play *play = sb_play_of(request);
    return play->maker->make(play->maker, &request->error);
}

static uint32_t next_number(const sb_play *play) {
    const sb_attempt *latest =
        sb_ledger_latest(sb_play_ledger(play), play->request.team, play->task);
    return latest ? latest->number + 1 : 1;
}

static sb_status admit(sb_play *play, const sb_extension *provider) {
    sb_request *request = &play->request;
    SB_TRY(provider->admit(provider->state, request->team, play->task, &request->error));
    return check_allowance(play, next_number(play));
}

static sb_status begin_on_made_target(sb_request *request, sb_status made) {
    sb_play *play = sb_play_of(request);
    sb_target *target = play->maker->target;
    sb_key key = play->maker->key;
    if (play->maker->free)
        play->maker->free(play->maker);
    free(play->maker);
    SB_TRY(made);
    /* Meanwhile, another connection may have opened this attempt, or the task may have closed. */
    const sb_extension *provider = sb_task_provider(request, play->task);
    if (!provider || next_number(play) != play->seen || admit(play, provider) != SB_OK) {
        sb_target_free(target);
        return sb_play_open(request);
    }
    sb_hosted *hosted;
    SB_TRY(
        sb_ledger_add_target(sb_play_ledger(play), NULL, target, &key, &hosted, &request->error));
    return begin(play, provider->name, hosted);
}

static sb_status open_new(sb_play *play) {
    sb_request *request = &play->request;
    const sb_extension *provider = sb_task_provider(request, play->task);
    uint32_t number = next_number(play);
    if (play->alone && play->number && play->number != number)
        return sb_fail(&request->error, SB_UNAVAILABLE,
                       "attempt %u at `%s` has just been played by another client of your team",
                       play->number, play->task);
    if (!provider) {
        sb_hosted *hosted;
        SB_TRY(sb_task_hosted(request, play->task, &hosted));
        SB_TRY(check_allowance(play, number));
        return begin(play, "", hosted);
    }
    SB_TRY(admit(play, provider));
    SB_TRY(provider->prepare(provider->state, request->team, play->task, number, &play->maker,
                             &request->error));
    play->seen = number;
    return sb_request_defer_in(request, SB_LANE_MAKING(request->team->id), make_target,
                               begin_on_made_target);
}

sb_status sb_play_open(sb_request *request) {
    sb_play *play = sb_play_of(request);
    if (play->mode == SB_OPEN_RESUME)
        return resume(play);
    sb_attempt *latest = sb_ledger_latest(sb_play_ledger(play), request->team, play->task);
    if (play->mode == SB_OPEN_SUBMITTED)
        return latest && latest->submitted && !*latest->provider
                   ? bind_to(play, latest)
                   : sb_fail(&request->error, SB_CONFLICT,
                             "your team has no submission at `%s` to send again", play->task);
    bool resent = latest && play->session.id && sb_attempt_session(latest, play->session.id);
    if (resent || (latest && !latest->ended && play->mode == SB_OPEN_CURRENT))
        return bind_to(play, latest);
    return open_new(play);
}
