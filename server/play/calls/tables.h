/* The server's own calls (docs/http.md). */
#pragma once

#include "server/play/calls.h"

extern const sb_call sb_team_calls[], sb_target_calls[], sb_attempt_calls[], sb_data_calls[];

/* A row of `target.list`. */
json_t *sb_hosted_to_json(const sb_request *request, const sb_hosted *hosted);

/* The state, the counts and any score. Beside a task's rules, "equivalence" is taken. */
json_t *sb_report_to_json(const sb_attempt_report *report);
