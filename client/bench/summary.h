/* What a sweep's rows add up to: the content of summary.json (docs/reference/suites.md), from which
 * the report and the tables are drawn.
 *
 * A wrong run counts as infinite in a quantile, so a learner has a median only if over half of its
 * runs were right. The file has null for an infinite value. */
#pragma once

#include "client/bench/rows.h"

json_t *sb_summarise(const sb_suite *suite, const sb_rows *rows);

/* A summary's cell is one learner on one target. What it lacks is NAN. */

double sb_cell_mean(const json_t *cell, const char *measure);
/* The mean over all runs that finished, where some of those were not right. */
double sb_cell_spent(const json_t *cell, const char *measure);
/* The score, which to one decimal reads 100 only if every run was right. */
double sb_cell_percent(const json_t *cell);
/* What a section's tables and plots show of a cell: the mean with its confidence interval, or the
 * median with its quartiles. A quantile that falls among the wrong runs is infinite. */
typedef struct {
    double centre, low, high;
} sb_spread;
sb_spread sb_cell_spread(const json_t *section, const json_t *cell, const char *measure);
bool sb_summary_by_median(const json_t *section);
/* The sentence, after a space, that explains a table's brackets; empty if it has none. */
const char *sb_summary_brackets(const json_t *section, const char *measure);
/* A headline measure, in words. */
const char *sb_measure_title(const char *measure);
bool sb_cell_is_right(const json_t *cell);
/* "2/10", with any runs that nobody judged. The caller frees it. */
char *sb_cell_rightness(const json_t *cell);
