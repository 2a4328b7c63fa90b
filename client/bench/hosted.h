/* Targets that a server hosts. */
#pragma once

#include "client/bench/suite.h"
#include "client/remote/remote.h"

size_t sb_suite_hosted_runs(const sb_suite *suite);

/* Notes in `served` what is behind each name. Refuses a target that the server lacks, that does not
 * suit a learner, that comes with rules of the suite's, or that two entries share. */
sb_status sb_suite_meet_hosted(sb_suite *suite, sb_remote *remote, sb_error *error);

/* Refuses a report that is not of the target that the sweep began with. */
sb_status sb_hosted_check_same(const sb_suite_target *target, const sb_remote *remote,
                               const sb_task_report *report, sb_error *error);

/* sb_remote_status, and then that check. On failure there is nothing to free. */
sb_status sb_hosted_status(const sb_suite_target *target, sb_remote *remote, sb_task_report *report,
                           sb_error *error);

/* The same check over a connection of its own, to tell the server's failures from a learner's. */
sb_status sb_hosted_probe(const sb_suite_target *target, const sb_remote_options *server,
                          sb_error *error);

/* Whether the team has an open attempt that has cost nothing, and so will do for a run. */
bool sb_hosted_has_unused_attempt(const sb_task_report *report);

/* Refuses if that many runs would need more attempts than are left, or unless `may_close`, would
 * close an attempt that has been paid for. */
sb_status sb_hosted_check_attempts(const char *name, const sb_task_report *report, size_t runs,
                                   bool may_close, sb_error *error);
