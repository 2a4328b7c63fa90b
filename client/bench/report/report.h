/* The files that a sweep leaves for people: results.csv, summary.json, table.tex, report.html and
 * plots/.
 *
 * Each experiment has plots for each set of rules, numbered together from 1 as N:
 *
 *   N-solved.svg      how many runs were right at each cost or less
 *   N-targets.svg     each learner on each target; N-targets-K.svg where there are several
 *   N-growth-K.svg    the K-th family of generated targets, along `x`
 *   N-accuracy-K.svg  accuracy against queries on the K-th target
 *
 * A mark is hollow unless every run was right, and stands at infinity if too few were to give a
 * value. */
#pragma once

#include "client/bench/rows.h"

sb_status sb_report_write(const char *folder, const sb_suite *suite, const sb_rows *rows,
                          const json_t *summary, sb_error *error);

/* Replaces the plots in FOLDER/plots. */
sb_status sb_report_write_plots(const char *folder, const json_t *summary, sb_error *error);

/* Appends a table for each section, of its headline measure. */
void sb_report_add_latex(const json_t *summary, sb_text *latex);
