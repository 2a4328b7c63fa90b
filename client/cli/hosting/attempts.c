/* Which attempt a command plays in. None gives up a limited attempt without being told to. */
#include "client/cli/hosting/connect.h"
#include "client/cli/options.h"
#include "client/cli/output.h"

#include <inttypes.h>

const sb_option sb_attempt_options[] = {
    {"new-attempt", NULL, "start a new attempt, giving up the open one if there is one"},
    {0},
};

static bool is_limited(const sb_task_report *status) {
    return status->task.rules.attempts != SB_UNLIMITED;
}

static bool takes_queries(const sb_task_report *status) {
    return status->attempt.state == SB_ATTEMPT_OPEN &&
           (!status->attempt.counts.membership ||
            status->attempt.counts.membership < status->task.rules.budget);
}

sb_status sb_run_open(const sb_args *args, sb_remote *remote, const char *target,
                      const sb_task_report *status, uint64_t seed, sb_session **session,
                      sb_error *error) {
    bool precious = is_limited(status) && sb_attempt_live(&status->attempt) &&
                    !sb_args_flag(args, "new-attempt");
    bool keep = precious && takes_queries(status);
    if (precious && !keep && (status->tested || status->attempt.state == SB_ATTEMPT_LOCKED))
        return sb_fail(error, SB_CONFLICT,
                       "attempt %u takes no more queries, but has not had its submission: make it "
                       "with `sibyl submit`, or give it up with --new-attempt",
                       status->attempt.number);
    sb_opening opening = {target, keep ? SIBYL__OPEN__MODE__CURRENT : SIBYL__OPEN__MODE__NEW, seed};
    SB_TRY(sb_session_open(remote, &opening, session, error));
    const sb_attempt_report *attempt = &sb_session_opened(*session)->attempt;
    if (attempt->counts.membership || attempt->counts.equivalence)
        sb_note("Going on in attempt %u, which has already cost %" PRIu64 " membership and %" PRIu64
                " equivalence queries; --new-attempt starts afresh.",
                attempt->number, attempt->counts.membership, attempt->counts.equivalence);
    return SB_OK;
}

sb_status sb_ask_open(const sb_args *args, sb_remote *remote, const char *target,
                      const sb_task_report *status, sb_session **session, sb_error *error) {
    const sb_attempt_report *latest = &status->attempt;
    bool fresh = sb_args_flag(args, "new-attempt");
    bool ended = latest->number && !sb_attempt_live(latest);
    if (ended && !fresh && is_limited(status) && latest->number < status->task.rules.attempts)
        return sb_fail(error, SB_CONFLICT,
                       "attempt %u of %" PRIu64 " is %s; --new-attempt spends the next one",
                       latest->number, status->task.rules.attempts,
                       sb_attempt_state_name(latest->state));
    sb_opening opening = {target, fresh ? SIBYL__OPEN__MODE__NEW : SIBYL__OPEN__MODE__CURRENT,
                          SB_DEFAULT_SEED};
    SB_TRY(sb_session_open(remote, &opening, session, error));
    if (ended && !fresh)
        sb_note("Attempt %u is %s, so this is attempt %u.", latest->number,
                sb_attempt_state_name(latest->state), sb_session_opened(*session)->attempt.number);
    return SB_OK;
}
