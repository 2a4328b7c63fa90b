/* Writes a sweep's summary as LaTeX tables. */
#include "client/bench/report/report.h"

#include "client/bench/summary.h"

#include <math.h>

/* The braces keep a leading `[` or `*` from being read as part of the command before it. */
static void add_escaped(sb_text *latex, const char *text) {
    sb_text_add(latex, "{");
    for (; *text; text++) {
        if (strchr("#$%&_{}", *text))
            sb_text_printf(latex, "\\%c", *text);
        else if (strchr("\\^~<>|\"", *text))
            sb_text_printf(latex, "\\texttt{\\symbol{%d}}", *text);
        else
            sb_vec_push(latex, (unsigned char)*text < ' ' ? ' ' : *text);
    }
    sb_text_add(latex, "}");
}

static void add_mean(sb_text *latex, const json_t *cell, const char *measure, bool score) {
    double mean = sb_cell_mean(cell, measure), spent = sb_cell_spent(cell, measure);
    if (isnan(mean)) {
        if (isnan(spent))
            sb_text_add(latex, " & --");
        else
            sb_text_printf(latex, " & $(%.0f)$", spent);
        return;
    }
    const json_t *measured = json_object_get(cell, measure);
    sb_text_printf(latex, " & $%s{%.*f}", json_object_get(measured, "best") ? "\\mathbf" : "",
                   score, score ? sb_cell_percent(cell) : round(mean));
    const json_t *margin = json_object_get(measured, "margin");
    if (json_is_number(margin))
        sb_text_printf(latex, " \\pm %.*f", score, json_number_value(margin) * (score ? 100 : 1));
    sb_text_add(latex, "$");
}

/* Equivalence queries are shown, as a learner can trade membership queries for them. */
static void add_rightness(sb_text *latex, const json_t *cell) {
    char *right = sb_cell_rightness(cell);
    sb_text_printf(latex, " & {\\scriptsize %s right", right);
    if (sb_cell_mean(cell, "equivalence") > 0)
        sb_text_printf(latex, ", %.0f EQ", round(sb_cell_mean(cell, "equivalence")));
    sb_text_add(latex, "}");
    free(right);
}

static void add_row(sb_text *latex, const json_t *target, const char *measure, bool score) {
    const json_t *cells = json_object_get(target, "cells");
    add_escaped(latex, sb_json_text(target, "name"));
    for (size_t i = 0; i < json_array_size(cells); i++)
        add_mean(latex, json_array_get(cells, i), measure, score);
    sb_text_add(latex, " \\\\\n");
    for (size_t i = 0; i < json_array_size(cells); i++)
        add_rightness(latex, json_array_get(cells, i));
    sb_text_add(latex, " \\\\\n");
}

static void add_caption(sb_text *latex, const json_t *summary, const json_t *section, bool score) {
    sb_text_add(latex, "\\caption{");
    add_escaped(latex, sb_json_text(*sb_json_text(section, "title") ? section : summary, "title"));
    if (*sb_json_text(section, "rules")) {
        sb_text_add(latex, ", ");
        add_escaped(latex, sb_json_text(section, "rules"));
    }
    bool cost = !strcmp(sb_json_text(section, "headline"), sb_column_name(SB_C_COST));
    sb_text_printf(latex,
                   ". %s: mean and 95\\%% confidence interval, from %lld seeds. %s "
                   "Below each are the runs whose model was right, and any equivalence queries "
                   "(EQ) that those took. "
                   "Bold is the best of the learners that were always right.}\n",
                   score  ? "Score in percent"
                   : cost ? "Resets plus input symbols"
                          : "Membership queries",
                   sb_json_integer(section, "seeds"),
                   score ? "A run that failed scores 0."
                         : "Only right runs count; brackets show what was spent where none was.");
}

static void add_table(sb_text *latex, const json_t *summary, const json_t *section) {
    const json_t *targets = json_object_get(section, "targets");
    const json_t *cells = json_object_get(json_array_get(targets, 0), "cells");
    const char *measure = sb_json_text(section, "headline");
    bool score = !strcmp(measure, sb_column_name(SB_C_SCORE));
    sb_text_add(latex, "\n\\begin{table}\n\\centering\n");
    add_caption(latex, summary, section, score);
    sb_text_printf(latex, "\\begin{tabular}{l*{%zu}{r}}\n\\toprule\nTarget",
                   json_array_size(cells));
    for (size_t i = 0; i < json_array_size(cells); i++) {
        sb_text_add(latex, " & ");
        add_escaped(latex, sb_json_text(json_array_get(cells, i), "learner"));
    }
    sb_text_add(latex, " \\\\\n\\midrule\n");
    for (size_t i = 0; i < json_array_size(targets); i++)
        add_row(latex, json_array_get(targets, i), measure, score);
    sb_text_add(latex, "\\bottomrule\n\\end{tabular}\n\\end{table}\n");
}

void sb_report_add_latex(const json_t *summary, sb_text *latex) {
    const json_t *sections = json_object_get(summary, "sections");
    sb_text_add(latex, "% Written by Sibyl " SB_VERSION ". It needs \\usepackage{booktabs}.\n");
    for (size_t i = 0; i < json_array_size(sections); i++)
        add_table(latex, summary, json_array_get(sections, i));
}
