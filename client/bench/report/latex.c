/* Writes a sweep's summary as LaTeX tables. */
#include "client/bench/report/report.h"

#include "client/bench/labels.h"
#include "client/bench/statistics.h"
#include "client/bench/summary.h"

#include <math.h>

enum {
    TARGETS_A_TABLE = 18 /* at two lines each, they fit a page */
};

typedef struct {
    sb_text *latex;
    const json_t *summary, *section, *targets;
    const char *measure;
    bool score, median;
} table;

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

static const json_t *cell_at(const table *self, size_t target, size_t learner) {
    return json_array_get(json_object_get(json_array_get(self->targets, target), "cells"), learner);
}

/* A score reads 100 only if every run was right. */
static void add_number(const table *self, const json_t *cell, double value) {
    if (isinf(value))
        sb_text_add(self->latex, "\\infty");
    else if (self->score)
        sb_text_printf(self->latex, "%.1f", fmin(100 * value, sb_cell_is_right(cell) ? 100 : 99.9));
    else
        sb_text_add_grouped(self->latex, value, "\\,");
}

static const char *mark_of(const json_t *cell) {
    const char *verdict = sb_json_text_or_empty(json_object_get(cell, "test"), "verdict");
    return !strcmp(verdict, "behind")  ? "\\rlap{$^\\dagger$}"
           : !strcmp(verdict, "ahead") ? "\\rlap{$^\\ast$}"
                                       : "";
}

static void add_average(const table *self, const json_t *cell) {
    sb_spread spread = sb_cell_spread(self->section, cell, self->measure);
    double spent = sb_cell_spent(cell, self->measure);
    if (isfinite(spread.centre)) {
        bool best = sb_json_flag(json_object_get(cell, self->measure), "best");
        sb_text_add(self->latex, best ? "$\\mathbf{" : "${");
        add_number(self, cell, spread.centre);
        sb_text_add(self->latex, "}");
        if (!self->median && !isnan(spread.high)) {
            sb_text_add(self->latex, " \\pm ");
            add_number(self, cell, spread.high - spread.centre);
        }
        sb_text_add(self->latex, "$");
    } else if (!isnan(spent)) {
        sb_text_add(self->latex, "$(");
        add_number(self, cell, spent);
        sb_text_add(self->latex, ")$");
    } else {
        sb_text_add(self->latex, "--");
    }
    sb_text_add(self->latex, mark_of(cell));
}

/* Equivalence queries are shown, as a learner can trade membership queries for them. */
static void add_details(const table *self, const json_t *cell) {
    sb_spread spread = sb_cell_spread(self->section, cell, self->measure);
    char *right = sb_cell_rightness(cell);
    sb_text_add(self->latex, "{\\scriptsize ");
    if (self->median && isfinite(spread.low)) {
        sb_text_add(self->latex, "$");
        add_number(self, cell, spread.low);
        sb_text_add(self->latex, "$--$");
        add_number(self, cell, spread.high);
        sb_text_add(self->latex, "$, ");
    }
    sb_text_printf(self->latex, self->median ? "%s" : "%s right", right);
    if (sb_cell_mean(cell, "equivalence") > 0)
        sb_text_printf(self->latex, ", %.0f EQ", round(sb_cell_mean(cell, "equivalence")));
    sb_text_add(self->latex, "}");
    free(right);
}

static void add_split(const table *self, const json_t *cell) {
    static const char *const parts[] = {"learning_cost", "testing_cost"};
    for (size_t i = 0; i < SB_COUNT(parts); i++) {
        double average = sb_cell_spread(self->section, cell, parts[i]).centre;
        if (!isfinite(average)) {
            sb_text_add(self->latex, "--");
            return;
        }
        sb_text_add(self->latex, i ? " + " : "$");
        sb_text_add_grouped(self->latex, average, "\\,");
    }
    sb_text_add(self->latex, "$");
}

static void add_rightness(const table *self, const json_t *cell) {
    char *right = sb_cell_rightness(cell);
    sb_text_printf(self->latex, "{\\scriptsize %s right}", right);
    free(right);
}

typedef void cell_writer(const table *self, const json_t *cell);

static void add_line(const table *self, size_t target, cell_writer *add) {
    for (size_t learner = 0; cell_at(self, target, learner); learner++) {
        sb_text_add(self->latex, " & ");
        add(self, cell_at(self, target, learner));
    }
    sb_text_add(self->latex, " \\\\\n");
}

static void add_target(const table *self, size_t target, cell_writer *const lines[2]) {
    const json_t *described = json_array_get(self->targets, target);
    const json_t *size = json_object_get(described, "size");
    add_escaped(self->latex, sb_json_text(described, "label"));
    add_line(self, target, lines[0]);
    if (json_is_number(size))
        sb_text_printf(self->latex, "{\\scriptsize size %.0f}", json_number_value(size));
    add_line(self, target, lines[1]);
    sb_text_add(self->latex, "\\addlinespace[2pt]\n");
}

/* A learner with no median on some target has no geometric mean: its hardest is never left out. */
static void add_totals(const table *self) {
    size_t targets = json_array_size(self->targets);
    sb_text_add(self->latex, "\\midrule\nGeometric mean");
    for (size_t learner = 0; cell_at(self, 0, learner); learner++) {
        double logs = 0;
        for (size_t i = 0; i < targets; i++)
            logs +=
                log(sb_cell_spread(self->section, cell_at(self, i, learner), self->measure).centre);
        sb_text_add(self->latex, isfinite(logs) ? " & $" : " & --");
        if (isfinite(logs)) {
            sb_text_add_grouped(self->latex, exp(logs / (double)targets), "\\,");
            sb_text_add(self->latex, "$");
        }
    }
    sb_text_add(self->latex, " \\\\\nRuns right");
    for (size_t learner = 0; cell_at(self, 0, learner); learner++) {
        json_int_t right = 0, runs = 0;
        for (size_t i = 0; i < targets; i++) {
            right += sb_json_integer(cell_at(self, i, learner), "right");
            runs += sb_json_integer(cell_at(self, i, learner), "runs");
        }
        sb_text_printf(self->latex, " & %lld/%lld", right, runs);
    }
    sb_text_add(self->latex, " \\\\\n");
}

static void add_title(const table *self) {
    const json_t *titled = *sb_json_text(self->section, "title") ? self->section : self->summary;
    add_escaped(self->latex, sb_json_text(titled, "title"));
    if (*sb_json_text(self->section, "rules_label")) {
        sb_text_add(self->latex, ", ");
        add_escaped(self->latex, sb_json_text(self->section, "rules_label"));
    }
    sb_text_add(self->latex, ". ");
}

static bool has_equivalence_queries(const table *self) {
    for (size_t target = 0; target < json_array_size(self->targets); target++)
        for (size_t learner = 0; cell_at(self, target, learner); learner++)
            if (sb_cell_mean(cell_at(self, target, learner), "equivalence") > 0)
                return true;
    return false;
}

static void explain_main(const table *self) {
    sb_text_printf(
        self->latex,
        "%s%s: %s from %lld seeds. %s%s Below each are %sthe runs whose model was right%s. "
        "Bold is the best of the learners that were always right.",
        sb_measure_title(self->measure),
        sb_json_flag(self->section, "until_correct") ? " until the model is right" : "",
        self->median ? "median" : "mean and 95\\% confidence interval,",
        sb_json_integer(self->section, "seeds"),
        self->score    ? "A run that failed scores 0."
        : self->median ? "A wrong run counts as infinite."
                       : "Only right runs count.",
        sb_summary_brackets(self->section, self->measure), self->median ? "the quartiles and " : "",
        has_equivalence_queries(self) ? ", with the equivalence queries (EQ) that those took" : "");
    if (!cell_at(self, 0, 1))
        return;
    sb_text_add(self->latex, " Significantly worse ($\\dagger$) or better ($\\ast$) than ");
    add_escaped(self->latex, sb_json_text(cell_at(self, 0, 0), "label"));
    sb_text_printf(self->latex, ": %s over the seeds, $p < %g$ after Holm's correction.",
                   sb_json_text(self->section, "tests"), SB_SIGNIFICANCE);
}

static void explain_split(const table *self) {
    sb_text_printf(
        self->latex, "Resets plus input symbols, for learning $+$ for testing. Each is a %s.",
        self->median ? "median, with wrong runs as infinite" : "mean over the right runs");
}

/* A table that is too wide shrinks, in a document that has graphicx. */
static void add_heading(const table *self) {
    sb_text_add(self->latex,
                "\\smallskip\\footnotesize\\setlength{\\tabcolsep}{4pt}\n"
                "\\providecommand{\\resizebox}[3]{#3}\n"
                "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n");
    sb_text_printf(self->latex, "\\begin{tabular}{l*{%zu}{r}}\n\\toprule\nTarget",
                   json_array_size(json_object_get(json_array_get(self->targets, 0), "cells")));
    for (size_t learner = 0; cell_at(self, 0, learner); learner++) {
        sb_text_add(self->latex, " & ");
        add_escaped(self->latex, sb_json_text(cell_at(self, 0, learner), "label"));
    }
    sb_text_add(self->latex, " \\\\\n\\midrule\n");
}

static void add_tables(const table *self, void (*explain)(const table *),
                       cell_writer *const lines[2], bool totals) {
    size_t targets = json_array_size(self->targets);
    for (size_t first = 0; first < targets; first += TARGETS_A_TABLE) {
        size_t end = SB_MIN(first + TARGETS_A_TABLE, targets);
        sb_text_add(self->latex, "\n\\begin{table}\n\\centering\n\\caption{");
        add_title(self);
        if (first)
            sb_text_add(self->latex, "Continued.");
        else
            explain(self);
        sb_text_add(self->latex, "}\n");
        add_heading(self);
        for (size_t target = first; target < end; target++)
            add_target(self, target, lines);
        if (totals && end == targets)
            add_totals(self);
        sb_text_add(self->latex, "\\bottomrule\n\\end{tabular}}\n\\end{table}\n");
    }
}

static void add_section(sb_text *latex, const json_t *summary, const json_t *section) {
    const char *measure = sb_json_text(section, "headline");
    table self = {latex,
                  summary,
                  section,
                  json_object_get(section, "targets"),
                  measure,
                  !strcmp(measure, sb_column_name(SB_C_SCORE)),
                  sb_summary_by_median(section)};
    add_tables(&self, explain_main, (cell_writer *const[]){add_average, add_details},
               self.median && !self.score && json_array_size(self.targets) > 1);
    if (sb_json_flag(section, "until_correct"))
        add_tables(&self, explain_split, (cell_writer *const[]){add_split, add_rightness}, false);
}

void sb_report_add_latex(const json_t *summary, sb_text *latex) {
    const json_t *sections = json_object_get(summary, "sections");
    sb_text_add(latex, "% Written by Sibyl " SB_VERSION
                       ". Use it with \\usepackage{booktabs,graphicx}.\n");
    for (size_t i = 0; i < json_array_size(sections); i++)
        add_section(latex, summary, json_array_get(sections, i));
}
