/* Draws a sweep's progress bar, and prints its tables. */
#include "client/cli/research/sweep_view.h"

#include "client/bench/summary.h"
#include "client/cli/output.h"
#include "client/program/program.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 24,     /* with the counts, it fits 80 columns */
    DRAWS_A_SECOND = 5, /* as fast as the counts can be read */
    QUIET_SECONDS = 30, /* between lines, where there is no terminal */
    SHOWN_FAILURES = 3, /* results.csv has them all */
};

static void draw_bar(const sb_sweep_progress *progress, const char *counts) {
    size_t filled =
        BAR_WIDTH * (progress->kept + progress->done) / (progress->kept + progress->wanted);
    fputs("\r\033[K", stderr);
    for (size_t i = 0; i < BAR_WIDTH; i++)
        fputs(i < filled ? "█" : "░", stderr);
    fprintf(stderr, " %s", counts);
}

void sb_sweep_bar_show(void *context, const sb_sweep_progress *progress) {
    sb_sweep_bar *bar = context;
    bool terminal = isatty(STDERR_FILENO);
    if (!bar->begun && progress->kept)
        sb_note("%zu runs have their rows already (--fresh does them again); %zu to go",
                progress->kept, progress->wanted);
    if (!bar->begun)
        *bar = (sb_sweep_bar){true, terminal ? 0 : QUIET_SECONDS};
    if (progress->silent && !bar->hinted) {
        sb_sweep_bar_clear();
        sb_note("note: a program is silent. " SB_SILENCE_HINT ".");
        bar->hinted = true;
    }
    if (progress->seconds < bar->next || !progress->wanted)
        return;
    bar->next = progress->seconds + (terminal ? 1.0 / DRAWS_A_SECOND : QUIET_SECONDS);
    char *counts =
        sb_format("%zu of %zu runs, %zu failed, %.0f s", progress->kept + progress->done,
                  progress->kept + progress->wanted, progress->failed, progress->seconds);
    if (terminal)
        draw_bar(progress, counts);
    else
        sb_note("%s", counts);
    free(counts);
}

void sb_sweep_bar_clear(void) {
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}

static json_t *quartiles(sb_spread spread) {
    if (!isfinite(spread.low))
        return NULL;
    return isfinite(spread.high)
               ? json_sprintf("%.0f to %.0f", round(spread.low), round(spread.high))
               : json_sprintf("from %.0f", round(spread.low));
}

static json_t *table_row(const json_t *section, const json_t *target, const json_t *cell) {
    static const char *const counts[] = {"membership",  "cost",        "testing",
                                         "equivalence", "round_trips", "learning_cost",
                                         "testing_cost"};
    char *right = sb_cell_rightness(cell);
    json_t *row =
        json_pack("{ss ss sO ss}", "target", sb_json_text(target, "label"), "learner",
                  sb_json_text(cell, "label"), "ok", json_object_get(cell, "ok"), "right", right);
    free(right);
    for (size_t i = 0; i < SB_COUNT(counts); i++) {
        double average = sb_cell_spread(section, cell, counts[i]).centre;
        double spent = sb_cell_spent(cell, counts[i]);
        if (isfinite(average))
            json_object_set_new(row, counts[i], json_integer(llround(average)));
        else if (!isnan(spent))
            json_object_set_new(row, counts[i], json_sprintf("(%.0f)", round(spent)));
    }
    json_object_set_new(row, "quartiles", quartiles(sb_cell_spread(section, cell, "cost")));
    if (!isnan(sb_cell_percent(cell)))
        json_object_set_new(row, "score", json_sprintf("%.1f%%", sb_cell_percent(cell)));
    return row;
}

static void print_section(const json_t *section) {
    static const char *const keys[][10] = {
        {"target", "learner", "ok", "right", "membership", "cost", "equivalence", "round_trips",
         NULL},
        {"target", "learner", "ok", "right", "membership", "testing", "cost", "equivalence",
         "score", NULL},
        {"target", "learner", "right", "cost", "quartiles", "learning_cost", "testing_cost", NULL}};
    const json_t *targets = json_object_get(section, "targets");
    json_t *rows = json_array();
    bool scored = false;
    for (size_t i = 0; i < json_array_size(targets); i++) {
        const json_t *target = json_array_get(targets, i),
                     *cells = json_object_get(target, "cells");
        for (size_t j = 0; j < json_array_size(cells); j++) {
            json_array_append_new(rows, table_row(section, target, json_array_get(cells, j)));
            scored = scored || json_object_get(json_array_get(cells, j), "score");
        }
    }
    const char *title = sb_json_text(section, "title"),
               *rules = sb_json_text(section, "rules_label");
    if (*title || *rules)
        sb_print("%s%s%s", title, *title && *rules ? ", " : "", rules);
    sb_print_table(
        rows,
        keys[sb_summary_by_median(section) && sb_json_flag(section, "until_correct") ? 2 : scored]);
    json_decref(rows);
    if (sb_summary_by_median(section))
        sb_print("Counts are medians, with wrong runs ranked last.%s",
                 sb_summary_brackets(section, "cost"));
    const json_t *failures = json_object_get(section, "failures");
    for (size_t i = 0; i < SB_MIN(json_array_size(failures), SHOWN_FAILURES); i++) {
        const json_t *failure = json_array_get(failures, i);
        sb_print("%s on %s, seed %s: %s", sb_json_text(failure, "learner"),
                 sb_json_text(failure, "target"), sb_json_text(failure, "seed"),
                 sb_json_text(failure, "error"));
    }
    putchar('\n');
}

void sb_print_sweep(const json_t *summary) {
    const json_t *sections = json_object_get(summary, "sections");
    bool means = false;
    const char *brackets = "";
    for (size_t i = 0; i < json_array_size(sections); i++) {
        const json_t *section = json_array_get(sections, i);
        print_section(section);
        if (sb_summary_by_median(section))
            continue;
        means = true;
        brackets = *brackets ? brackets : sb_summary_brackets(section, "cost");
    }
    if (means && !json_equal(json_object_get(summary, "right"), json_object_get(summary, "ok")))
        sb_print("Counts are means over the right runs.%s", brackets);
}
