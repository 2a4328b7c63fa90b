/* A run's result, as `learn --json` prints it and a sweep records it (docs/commands.md). */
#pragma once

#include "common/base/json.h"
#include "common/learn/driver.h"

/* `target` is the machine that was learned, where this process has it, and otherwise NULL. */
json_t *sb_result_json(const sb_plan *plan, const sb_rules *rules, const sb_machine *target,
                       const sb_outcome *outcome);
