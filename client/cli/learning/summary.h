/* What `sibyl learn` prints at its end. */
#pragma once

#include "common/base/json.h"
#include "common/model/signature.h"

/* Prints a run's result, as `learn --json` would give it, for a person. */
void sb_print_summary(const char *target, const sb_signature *signature, const json_t *result);
