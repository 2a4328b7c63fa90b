/* The files that a sweep leaves for people: results.csv, summary.json, table.tex, report.html and
 * plots/. */
#pragma once

#include "client/bench/rows.h"

sb_status sb_report_write(const char *folder, const sb_suite *suite, const sb_rows *rows,
                          const json_t *summary, sb_error *error);

/* Replaces the plots in FOLDER/plots. */
sb_status sb_report_write_plots(const char *folder, const json_t *summary, sb_error *error);

/* Appends a table for each section, of its headline measure. */
void sb_report_add_latex(const json_t *summary, sb_text *latex);
