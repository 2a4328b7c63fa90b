/* What a sweep's rows add up to: the content of summary.json (docs/benchmarks.md), from which the
 * report and the tables are drawn. */
#pragma once

#include "client/bench/rows.h"

json_t *sb_summarise(const sb_suite *suite, const sb_rows *rows);
