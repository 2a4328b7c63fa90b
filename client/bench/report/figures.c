/* Turns a sweep's summary into plots, a file each. */
#include "client/bench/report/report.h"

#include "client/bench/report/svg.h"
#include "client/bench/summary.h"
#include "common/base/file.h"
#include "common/base/hash.h"

#include <math.h>
#include <unistd.h>

enum {
    ROWS_A_PLOT = 30, /* they fit a page */
    MOST_PLOTS = 24,  /* of one kind in a section, as in the report's page */
    WIDE_RANGE = 10,  /* the ratio of greatest to least from which an axis is logarithmic */
};

typedef struct {
    const char *folder;
    size_t number; /* of the section, from 1 */
    const json_t *section, *targets;
    const char *measure;
    bool score;
    const char *title; /* of the measure's axis */
    sb_error *error;
} figures;

static const json_t *cell_at(const json_t *target, size_t learner) {
    return json_array_get(json_object_get(target, "cells"), learner);
}

static sb_plot new_plot(const figures *self, sb_plot_style style, sb_plot_axis x, sb_plot_axis y) {
    sb_plot plot = {.style = style, .x = x, .y = y};
    for (const json_t *cell; (cell = cell_at(json_array_get(self->targets, 0), plot.series.count));)
        sb_vec_push(&plot.series, (sb_plot_series){sb_json_text(cell, "label")});
    return plot;
}

/* Frees the plot. `index` counts from 1, and is 0 for the only plot of its kind. */
static sb_status save(const figures *self, sb_plot *plot, const char *kind, size_t index) {
    char *name = index ? sb_format("%zu-%s-%zu.svg", self->number, kind, index)
                       : sb_format("%zu-%s.svg", self->number, kind);
    sb_text svg = {0};
    sb_plot_add_svg(plot, &svg);
    sb_status status = sb_file_write_in(self->folder, name, &svg, self->error);
    sb_vec_free(&svg);
    sb_plot_free(plot);
    free(name);
    return status;
}

/* `lines` has a list of [x, y] for each learner. */
static void add_lines(sb_plot *plot, const json_t *lines, double y_unit) {
    for (size_t learner = 0; learner < plot->series.count; learner++) {
        size_t index;
        const json_t *pair;
        json_array_foreach(json_array_get(lines, learner), index, pair) {
            sb_plot_point point = {json_number_value(json_array_get(pair, 0)),
                                   y_unit * json_number_value(json_array_get(pair, 1)), NAN, NAN};
            sb_vec_push(&plot->series.items[learner].points, point);
        }
    }
}

static sb_status plot_solved(const figures *self) {
    json_int_t runs = (json_int_t)json_array_size(self->targets) *
                      sb_json_integer(cell_at(json_array_get(self->targets, 0), 0), "runs");
    char *title = sb_format("Runs solved, of %lld", runs);
    sb_plot plot =
        new_plot(self, SB_PLOT_STEPS,
                 (sb_plot_axis){sb_measure_title(sb_column_name(SB_C_COST)), .logarithmic = true},
                 (sb_plot_axis){title, .from_zero = true, .most = (double)runs});
    add_lines(&plot, json_object_get(self->section, "solved"), 1);
    sb_status status = save(self, &plot, "solved", 0);
    free(title);
    return status;
}

/* Its y is the headline measure, which is infinite if too few runs were right to have one. */
static sb_plot_point measure(const figures *self, const json_t *cell, double x) {
    sb_spread spread = sb_cell_spread(self->section, cell, self->measure);
    double unit = self->score ? 100 : 1;
    return (sb_plot_point){x,
                           isnan(spread.centre) && !self->score ? INFINITY : unit * spread.centre,
                           unit * spread.low, unit * spread.high, !sb_cell_is_right(cell)};
}

static sb_plot_axis measure_axis(const figures *self) {
    return (sb_plot_axis){self->title, .logarithmic = !self->score, .most = self->score ? 100 : 0};
}

static sb_status plot_targets(const figures *self, size_t first) {
    sb_plot plot = new_plot(self, SB_PLOT_ROWS, measure_axis(self), (sb_plot_axis){0});
    for (const json_t *target; plot.rows.count < ROWS_A_PLOT &&
                               (target = json_array_get(self->targets, first + plot.rows.count));) {
        for (size_t learner = 0; learner < plot.series.count; learner++) {
            sb_plot_point point = measure(self, cell_at(target, learner), 0);
            point.x = point.y;
            point.y = (double)plot.rows.count;
            if (!isnan(point.x))
                sb_vec_push(&plot.series.items[learner].points, point);
        }
        sb_vec_push(&plot.rows, sb_json_text(target, "label"));
    }
    return save(self, &plot, "targets",
                json_array_size(self->targets) > ROWS_A_PLOT ? first / ROWS_A_PLOT + 1 : 0);
}

static double x_of(const json_t *target) {
    return json_number_value(json_object_get(target, "x"));
}

static int by_x(const void *a, const void *b) {
    double left = x_of(*(const json_t *const *)a), right = x_of(*(const json_t *const *)b);
    return (left > right) - (left < right);
}

typedef SB_VEC(const json_t *) family;

static sb_status plot_growth(const figures *self, family *members, size_t index) {
    qsort(members->items, members->count, sizeof(const json_t *), by_x);
    bool wide = x_of(sb_vec_last(members)) >= WIDE_RANGE * x_of(members->items[0]);
    sb_plot plot = new_plot(self, SB_PLOT_LINES,
                            (sb_plot_axis){sb_json_text(self->section, "x"), .logarithmic = wide},
                            measure_axis(self));
    plot.title = sb_json_text(members->items[0], "family");
    for (size_t i = 0; i < members->count; i++)
        for (size_t learner = 0; learner < plot.series.count; learner++) {
            sb_plot_point point =
                measure(self, cell_at(members->items[i], learner), x_of(members->items[i]));
            if (isfinite(point.y))
                sb_vec_push(&plot.series.items[learner].points, point);
        }
    return save(self, &plot, "growth", index);
}

static sb_status plot_families(const figures *self) {
    sb_names names = {0};
    family *families = sb_alloc(json_array_size(self->targets), sizeof *families);
    for (size_t i = 0; i < json_array_size(self->targets); i++) {
        const json_t *target = json_array_get(self->targets, i);
        if (!*sb_json_text(target, "family"))
            continue;
        uint32_t place = sb_names_add(&names, sb_json_text(target, "family"));
        sb_vec_push(&families[place], target);
    }
    sb_status status = SB_OK;
    for (size_t i = 0, plots = 0; i < names.count; i++) {
        if (status == SB_OK && families[i].count > 1 && plots < MOST_PLOTS)
            status = plot_growth(self, &families[i], ++plots);
        sb_vec_free(&families[i]);
    }
    free(families);
    sb_names_free(&names);
    return status;
}

static sb_status plot_accuracy(const figures *self, size_t index) {
    const json_t *target = json_array_get(self->targets, index);
    if (!json_object_get(target, "curves"))
        return SB_OK;
    sb_plot plot =
        new_plot(self, SB_PLOT_CURVES, (sb_plot_axis){"Membership queries", .from_zero = true},
                 (sb_plot_axis){"Accuracy in percent", .most = 100});
    plot.title = sb_json_text(target, "label");
    add_lines(&plot, json_object_get(target, "curves"), 100);
    return save(self, &plot, "accuracy", index + 1);
}

static sb_status plot_section(const figures *self) {
    size_t targets = json_array_size(self->targets);
    SB_TRY(plot_solved(self));
    for (size_t first = 0; first < SB_MIN(targets, (size_t)MOST_PLOTS * ROWS_A_PLOT);
         first += ROWS_A_PLOT)
        SB_TRY(plot_targets(self, first));
    for (size_t i = 0; i < SB_MIN(targets, (size_t)MOST_PLOTS); i++)
        SB_TRY(plot_accuracy(self, i));
    return plot_families(self);
}

/* A plot of an earlier suite must not pass for one of this. */
static void remove_plots(const char *folder) {
    sb_names plots =
        sb_folder_list(folder, "+([0-9])-@(solved|targets|growth|accuracy)?(-+([0-9])).svg");
    for (uint32_t i = 0; i < plots.count; i++)
        unlink(sb_names_at(&plots, i));
    sb_names_free(&plots);
}

sb_status sb_report_write_plots(const char *folder, const json_t *summary, sb_error *error) {
    const json_t *sections = json_object_get(summary, "sections");
    char *plots = sb_format("%s/plots", folder);
    remove_plots(plots);
    sb_status status = SB_OK;
    for (size_t i = 0; status == SB_OK && i < json_array_size(sections); i++) {
        const json_t *section = json_array_get(sections, i);
        const char *headline = sb_json_text(section, "headline");
        char *title =
            sb_format("%s (%s)", sb_measure_title(headline),
                      sb_summary_by_median(section) ? "median, quartiles" : "mean, 95% CI");
        status = plot_section(&(figures){plots, i + 1, section, json_object_get(section, "targets"),
                                         headline, !strcmp(headline, sb_column_name(SB_C_SCORE)),
                                         title, error});
        free(title);
    }
    free(plots);
    return status;
}
