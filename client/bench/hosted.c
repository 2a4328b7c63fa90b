#include "client/bench/hosted.h"

#include "client/bench/suiting.h"

#include <inttypes.h>

bool sb_suite_is_hosted(const sb_suite *suite) {
    for (size_t i = 0; i < suite->experiments.count; i++)
        for (size_t j = 0; j < suite->experiments.items[i].targets.count; j++)
            if (suite->experiments.items[i].targets.items[j].origin == SB_HOSTED)
                return true;
    return false;
}

static sb_status check_target(const sb_experiment *experiment, const char *name, sb_names *seen,
                              sb_remote *remote, sb_error *error) {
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
    sb_signature_free(&report.task.signature);
    if (status != SB_OK) {
        sb_error_locate(error, "%s", name);
        return status;
    }
    size_t runs = experiment->seeds.count * sb_experiment_group_size(experiment);
    if (runs > report.task.rules.attempts)
        return sb_fail(error, SB_DENIED,
                       "each of the %zu runs on `%s` takes an attempt, and it allows %" PRIu64,
                       runs, name, report.task.rules.attempts);
    return SB_OK;
}

sb_status sb_suite_check_hosted(const sb_suite *suite, sb_remote *remote, sb_error *error) {
    sb_names seen = {0};
    sb_status status = SB_OK;
    for (size_t i = 0; i < suite->experiments.count; i++) {
        const sb_experiment *experiment = &suite->experiments.items[i];
        for (size_t j = 0; status == SB_OK && j < experiment->targets.count; j++)
            if (experiment->targets.items[j].origin == SB_HOSTED)
                status = check_target(experiment, experiment->targets.items[j].source, &seen,
                                      remote, error);
    }
    sb_names_free(&seen);
    return status;
}
