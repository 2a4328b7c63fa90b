#include "client/bench/report/report.h"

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

static bool is_whole(const json_t *cell) {
    return json_equal(json_object_get(cell, "ok"), json_object_get(cell, "runs"));
}

static double mean_of(const json_t *cell, const char *measure) {
    const json_t *mean = json_object_get(json_object_get(cell, measure), "mean");
    return mean ? json_number_value(mean) : NAN;
}

static void add_cell(sb_text *latex, const json_t *cell, const char *measure, bool score,
                     double best) {
    double mean = mean_of(cell, measure), scale = score ? 100 : 1;
    if (isnan(mean)) {
        sb_text_add(latex, " & --");
        return;
    }
    sb_text_printf(latex, " & $%s{%.*f}", mean == best && is_whole(cell) ? "\\mathbf" : "", score,
                   score ? mean * scale : round(mean));
    const json_t *margin = json_object_get(json_object_get(cell, measure), "margin");
    if (json_is_number(margin))
        sb_text_printf(latex, " \\pm %.*f", score, json_number_value(margin) * scale);
    sb_text_add(latex, is_whole(cell) ? "$" : "^\\dagger$");
}

static void add_row(sb_text *latex, const json_t *target, const char *measure, bool score) {
    const json_t *cells = json_object_get(target, "cells");
    double best = NAN;
    for (size_t i = 0; json_array_size(cells) > 1 && i < json_array_size(cells); i++)
        if (is_whole(json_array_get(cells, i)))
            best = (score ? fmax : fmin)(best, mean_of(json_array_get(cells, i), measure));
    add_escaped(latex, sb_json_text(target, "name"));
    for (size_t i = 0; i < json_array_size(cells); i++)
        add_cell(latex, json_array_get(cells, i), measure, score, best);
    sb_text_add(latex, " \\\\\n");
}

static void add_caption(sb_text *latex, const json_t *summary, const json_t *section, bool score) {
    sb_text_add(latex, "\\caption{");
    add_escaped(latex, sb_json_text(*sb_json_text(section, "title") ? section : summary, "title"));
    if (*sb_json_text(section, "rules")) {
        sb_text_add(latex, ", ");
        add_escaped(latex, sb_json_text(section, "rules"));
    }
    sb_text_printf(latex, ". %s: mean and 95\\%% confidence interval over %lld seeds.%s}\n",
                   score ? "Score in percent" : "Membership queries",
                   json_integer_value(json_object_get(section, "seeds")),
                   json_equal(json_object_get(summary, "ok"), json_object_get(summary, "runs"))
                       ? ""
                       : " $\\dagger$: of only the runs that finished.");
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
