/* Chooses between the team's open attempt and a new one, and opens it. */
#include "client/arguments/attempts.h"

#include "client/arguments/options.h"
#include "client/arguments/print.h"

#include <inttypes.h>

const sb_option sb_attempt_options[] = {
    {"new-attempt", NULL, "start a new attempt, giving up the open one if there is one"},
    {0},
};

sb_status sb_args_remote_task(const sb_args *args, sb_stop *stop, sb_remote_task *task,
                              sb_error *error) {
    *task = (sb_remote_task){0};
    SB_TRY(sb_args_connect(args, stop, &task->remote, error));
    return sb_remote_status(task->remote, args->words[0], &task->status, error);
}

void sb_remote_task_free(sb_remote_task *task) {
    sb_remote_session_free(task->session);
    sb_signature_free(&task->status.task.signature);
    sb_remote_free(task->remote);
}

static bool is_limited(const sb_task_report *status) {
    return status->task.rules.attempts != SB_UNLIMITED;
}

static bool takes_queries(const sb_task_report *status) {
    const sb_counts *counts = &status->attempt.counts;
    return status->attempt.state == SB_ATTEMPT_OPEN &&
           (!counts->membership || !sb_counts_spent(counts, &status->task));
}

static bool is_precious(const sb_args *args, const sb_task_report *status) {
    return is_limited(status) && sb_attempt_live(&status->attempt) &&
           !sb_args_flag(args, "new-attempt");
}

static sb_status refuse_unsubmitted(const sb_task_report *status, sb_error *error) {
    return sb_fail(error, SB_CONFLICT,
                   "attempt %u takes no more queries, but has not had its submission: make it "
                   "with `sibyl submit`, or give it up with --new-attempt",
                   status->attempt.number);
}

/* Only the free attempts at a hosted target, whose name has no slash, go on side by side. */
static bool has_one_at_a_time(const char *name, const sb_task_report *status) {
    return is_limited(status) || strchr(name, '/');
}

static sb_status check_not_played(const sb_args *args, const char *name,
                                  const sb_task_report *status, sb_error *error) {
    if (!status->attempt.played || !has_one_at_a_time(name, status) ||
        sb_args_flag(args, "new-attempt"))
        return SB_OK;
    return sb_fail(error, SB_UNAVAILABLE, "`%s` is being played by another client of your team",
                   name);
}

static void note_earlier_cost(const sb_remote_session *session) {
    const sb_attempt_report *attempt = &sb_remote_session_opened(session)->attempt;
    if (attempt->counts.membership || attempt->counts.equivalence)
        sb_note("Going on in attempt %u, which has already cost %" PRIu64 " membership and %" PRIu64
                " equivalence queries; --new-attempt starts afresh.",
                attempt->number, attempt->counts.membership, attempt->counts.equivalence);
}

sb_status sb_run_open(const sb_args *args, sb_remote_task *task, uint64_t seed, sb_error *error) {
    const sb_task_report *status = &task->status;
    const char *name = args->words[0];
    SB_TRY(check_not_played(args, name, status, error));
    bool precious = is_precious(args, status), keep = precious && takes_queries(status);
    if (precious && !keep && (status->tested || status->attempt.state == SB_ATTEMPT_LOCKED))
        return refuse_unsubmitted(status, error);
    sb_opening opening = {name, keep ? SIBYL__OPEN__MODE__CURRENT : SIBYL__OPEN__MODE__NEW, seed,
                          .alone = true};
    /* The number keeps it from replacing an attempt that a team-mate has just opened. */
    if (has_one_at_a_time(name, status) && !sb_args_flag(args, "new-attempt"))
        opening.attempt = status->attempt.number + !keep;
    SB_TRY(sb_remote_session_open(task->remote, &opening, &task->session, error));
    note_earlier_cost(task->session);
    return SB_OK;
}

/* Where attempts are free, only the same learner goes on in one, so that the server's counts stay
 * the run's; and a second run of it at the same time has an attempt to itself. */
static sb_status open_cache(sb_resumption *attempt, const sb_task_report *status,
                            const char *learner) {
    if (is_limited(status))
        return sb_resumption_open(attempt, status, "");
    sb_status outcome = sb_resumption_open(attempt, status, learner);
    return outcome == SB_CONFLICT ? sb_resumption_open(attempt, status, NULL) : outcome;
}

static bool needs_new_attempt(const sb_args *args, const sb_resumption *attempt,
                              const sb_task_report *status) {
    if (sb_args_flag(args, "new-attempt"))
        return true;
    if (sb_resumption_is_under_way(attempt))
        return false;
    return !is_limited(status) ||
           (sb_attempt_live(&status->attempt) && !takes_queries(status) && !status->tested);
}

sb_status sb_run_resume(const sb_args *args, sb_resumption *attempt, const sb_task_report *status,
                        const char *learner, uint64_t seed) {
    if (is_precious(args, status) && status->attempt.state == SB_ATTEMPT_LOCKED)
        return refuse_unsubmitted(status, attempt->error);
    SB_TRY(open_cache(attempt, status, learner));
    bool afresh = needs_new_attempt(args, attempt, status);
    if (afresh)
        SB_TRY(check_not_played(args, attempt->task, status, attempt->error));
    SB_TRY(sb_resumption_start(attempt, status, seed, afresh));
    if (!takes_queries(sb_remote_session_opened(attempt->session)))
        sb_resumption_guard_budget(attempt);
    note_earlier_cost(attempt->session);
    return SB_OK;
}

sb_status sb_ask_open(const sb_args *args, sb_remote_task *task, sb_error *error) {
    const sb_task_report *status = &task->status;
    const sb_attempt_report *latest = &status->attempt;
    bool fresh = sb_args_flag(args, "new-attempt");
    bool ended = latest->number && !sb_attempt_live(latest);
    if (ended && !fresh && is_limited(status) && latest->number < status->task.rules.attempts)
        return sb_fail(error, SB_CONFLICT,
                       "attempt %u of %" PRIu64 " is %s; --new-attempt spends the next one",
                       latest->number, status->task.rules.attempts,
                       sb_attempt_state_name(latest->state));
    sb_opening opening = {args->words[0],
                          fresh ? SIBYL__OPEN__MODE__NEW : SIBYL__OPEN__MODE__CURRENT,
                          SB_DEFAULT_SEED};
    SB_TRY(sb_remote_session_open(task->remote, &opening, &task->session, error));
    if (ended && !fresh)
        sb_note("Attempt %u is %s, so this is attempt %u.", latest->number,
                sb_attempt_state_name(latest->state),
                sb_remote_session_opened(task->session)->attempt.number);
    return SB_OK;
}
