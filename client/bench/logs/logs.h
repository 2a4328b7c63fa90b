/* What `sibyl log` finds in query logs (docs/reference/runs.md). The caller releases `*result`. */
#pragma once

#include "common/base/json.h"
#include "common/model/model.h"

sb_status sb_log_summarise(const char *path, json_t **result, sb_error *error);

/* Both summaries, the words that the runs share, and where they first part. */
sb_status sb_log_compare(const char *first, const char *second, json_t **result, sb_error *error);

/* How many answers, of counterexamples too, the model gets `wrong`, and the first `mismatches`. */
sb_status sb_log_check(const char *path, const sb_model *model, json_t **result, sb_error *error);
