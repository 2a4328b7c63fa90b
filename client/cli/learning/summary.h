#pragma once

#include "common/base/json.h"

/* Prints a run's result, as `learn --json` would give it, for a person. */
void sb_print_summary(const char *target, const json_t *result);
