/* A task and an attempt at it, as commands print them. */
#pragma once

#include "common/base/json.h"
#include "common/wire/task.h"

/* A percentage; null if `total` is 0. */
json_t *sb_score_json(uint64_t correct, uint64_t total);

/* Sets `attempt`, `state`, the counts and `score`, a percentage; null where there is none. */
void sb_describe_attempt(json_t *object, const sb_attempt_report *attempt);
