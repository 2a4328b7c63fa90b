/* Checks a server's targets, and the team's attempts at them, for a sweep. */
#include "client/bench/hosted.h"

#include "client/bench/feasibility.h"
#include "common/base/hash.h"
#include "common/rules/json.h"

#include <inttypes.h>

size_t sb_suite_hosted_runs(const sb_suite *suite) {
    size_t count = 0;
    for (size_t i = 0; i < suite->runs; i++)
        count += sb_suite_run_at(suite, i).target->origin == SB_HOSTED;
    return count;
}

/* A contest's task has no stamp, as its server never replaces it; but its rules can be amended. */
static uint64_t hash_served(const sb_remote *remote, const sb_task_report *report) {
    const char *server = report->stamp ? "" : sb_remote_identity(remote);
    json_t *facts = json_pack("{ss ss sb}", "server", server, "kind",
                              sb_kind_name(report->task.signature.kind), "tested", report->tested);
    sb_rules_write(facts, &report->task.rules, SB_IN_SUITE);
    sb_text text = {0};
    sb_text_add_json(&text, facts);
    uint64_t hash = XXH3_64bits_withSeed(text.items, text.count, report->stamp);
    sb_vec_free(&text);
    return hash;
}

static sb_status meet_target(const sb_experiment *experiment, sb_suite_target *target,
                             sb_names *seen, sb_remote *remote, sb_error *error) {
    const char *name = target->source;
    uint32_t earlier = seen->count;
    if (sb_names_add(seen, name) < earlier)
        return sb_fail(error, SB_INVALID,
                       "the server's `%s` is listed twice, and a team has one attempt at a time",
                       name);
    if (experiment->rules.count > 1 || strcmp(experiment->rules.items[0].text, "{}") != 0)
        return sb_fail(error, SB_INVALID, "`%s` has the server's rules, so leave out `rules`",
                       name);
    sb_task_report report;
    SB_TRY(sb_remote_status(remote, name, &report, error));
    sb_status status = sb_experiment_check_task(experiment, &report.task, error);
    target->served = hash_served(remote, &report);
    target->takes_turns = report.task.rules.attempts != SB_UNLIMITED;
    sb_signature_free(&report.task.signature);
    if (status != SB_OK)
        sb_error_locate(error, "%s", name);
    return status;
}

sb_status sb_suite_meet_hosted(sb_suite *suite, sb_remote *remote, sb_error *error) {
    sb_names seen = {0};
    sb_status status = SB_OK;
    for (size_t i = 0; i < suite->experiments.count; i++) {
        const sb_experiment *experiment = &suite->experiments.items[i];
        for (size_t j = 0; status == SB_OK && j < experiment->targets.count; j++)
            if (experiment->targets.items[j].origin == SB_HOSTED)
                status =
                    meet_target(experiment, &experiment->targets.items[j], &seen, remote, error);
    }
    sb_names_free(&seen);
    return status;
}

sb_status sb_hosted_check_same(const sb_suite_target *target, const sb_remote *remote,
                               const sb_task_report *report, sb_error *error) {
    if (hash_served(remote, report) != target->served)
        return sb_fail(error, SB_CONFLICT, "`%s` or its rules were replaced during the sweep",
                       target->source);
    return SB_OK;
}

sb_status sb_hosted_status(const sb_suite_target *target, sb_remote *remote, sb_task_report *report,
                           sb_error *error) {
    SB_TRY(sb_remote_status(remote, target->source, report, error));
    sb_status status = sb_hosted_check_same(target, remote, report, error);
    if (status != SB_OK)
        sb_signature_free(&report->task.signature);
    return status;
}

sb_status sb_hosted_probe(const sb_suite_target *target, const sb_remote_options *server,
                          sb_error *error) {
    sb_remote *remote;
    SB_TRY(sb_remote_connect(server, &remote, error));
    sb_task_report report;
    sb_status status = sb_hosted_status(target, remote, &report, error);
    if (status == SB_OK)
        sb_signature_free(&report.task.signature);
    sb_remote_free(remote);
    return status;
}

/* Only where attempts are limited does a new one close the last. */
static bool would_close_attempt(const sb_task_report *report) {
    return report->task.rules.attempts != SB_UNLIMITED && sb_attempt_live(&report->attempt);
}

bool sb_hosted_has_unused_attempt(const sb_task_report *report) {
    const sb_attempt_report *attempt = &report->attempt;
    return would_close_attempt(report) && attempt->state == SB_ATTEMPT_OPEN &&
           !sb_counts_cost(&attempt->counts) && !attempt->counts.equivalence;
}

sb_status sb_hosted_check_attempts(const char *name, const sb_task_report *report, size_t runs,
                                   bool may_close, sb_error *error) {
    const sb_attempt_report *attempt = &report->attempt;
    bool unused = sb_hosted_has_unused_attempt(report);
    if (would_close_attempt(report) && !unused && !may_close)
        return sb_fail(error, SB_CONFLICT,
                       "attempt %u at `%s` is open, and a run would close it with its %" PRIu64
                       " queries unsubmitted: end it with `sibyl learn` or `sibyl submit`, or give "
                       "it up with --new-attempt",
                       attempt->number, name,
                       attempt->counts.membership + attempt->counts.equivalence);
    uint64_t allowed = report->task.rules.attempts, used = attempt->number - unused;
    if (runs + used > allowed)
        return sb_fail(error, SB_DENIED,
                       "each of the %zu runs to do on `%s` takes an attempt; it allows %" PRIu64
                       ", and your team has had %" PRIu64,
                       runs, name, allowed, used);
    return SB_OK;
}
