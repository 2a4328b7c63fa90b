/* What the server's own calls (docs/reference/calls.md) lend to each other and to later folders. */
#pragma once

#include "server/play/calls.h"

/* A row of `target.list`. */
json_t *sb_hosted_to_json(const sb_request *request, const sb_hosted *hosted);

/* The state, the counts and any score. */
json_t *sb_report_to_json(const sb_attempt_report *report);

/* An attempt's counts and state, with its score if the caller may see that. */
json_t *sb_attempt_to_json(const sb_request *request, const sb_attempt *attempt);

/* Ends a step with a page of the attempt's queries, as `attempt.record` gives it. */
sb_status sb_attempt_tell_record(sb_request *request, const sb_attempt *attempt, uint64_t from);
/* The line of that record for an equivalence query. */
json_t *sb_verdict_to_json(const sb_task *task, const sb_patch *hypothesis,
                           const sb_verdict *verdict);

/* The path of a file that the organiser can fetch with `export.read`. The caller frees it. */
char *sb_export_path(const sb_server *server, const char *name);
