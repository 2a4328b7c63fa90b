/* Builds summary.json from a sweep's rows. */
#include "client/bench/summary.h"

#include "client/bench/comparison.h"
#include "client/bench/labels.h"
#include "client/bench/targets.h"
#include "client/bench/verdicts.h"

#include <math.h>

enum {
    SUMMARY_FORMAT = 2,
    LISTED_FAILURES = 200, /* in one section; results.csv has them all */
};

static const struct {
    sb_column column;
    int better; /* the sign of an improvement; 0 for a fact that no run can flatter */
} measures[] = {
    {SB_C_SCORE, 1},          {SB_C_MEMBERSHIP, -1},      {SB_C_COST, -1},
    {SB_C_LEARNING_COST, -1}, {SB_C_TESTING_COST, -1},    {SB_C_LEARNING, -1},
    {SB_C_TESTING, -1},       {SB_C_SYMBOLS, -1},         {SB_C_EQUIVALENCE, -1},
    {SB_C_ROUND_TRIPS, -1},   {SB_C_LEARNER_SECONDS, -1}, {SB_C_BUDGET, 0},
    {SB_C_SIZE, 0},
};

static double number_or(const json_t *object, const char *key, double otherwise) {
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : otherwise;
}

double sb_cell_mean(const json_t *cell, const char *measure) {
    return number_or(json_object_get(cell, measure), "mean", NAN);
}

double sb_cell_spent(const json_t *cell, const char *measure) {
    return sb_cell_mean(json_object_get(cell, "spent"), measure);
}

double sb_cell_percent(const json_t *cell) {
    double mean = sb_cell_mean(cell, "score");
    return sb_cell_is_right(cell) || isnan(mean) ? 100 * mean : fmin(100 * mean, 99.9);
}

bool sb_summary_by_median(const json_t *section) {
    return !strcmp(sb_json_text(section, "average"), "median");
}

sb_spread sb_cell_spread(const json_t *section, const json_t *cell, const char *measure) {
    const json_t *measured = json_object_get(cell, measure);
    if (measured && sb_summary_by_median(section))
        return (sb_spread){number_or(measured, "median", INFINITY),
                           number_or(measured, "lower_quartile", INFINITY),
                           number_or(measured, "upper_quartile", INFINITY)};
    double mean = sb_cell_mean(cell, measure), margin = number_or(measured, "margin", NAN);
    return (sb_spread){mean, mean - margin, mean + margin};
}

const char *sb_summary_brackets(const json_t *section, const char *measure) {
    size_t i, j;
    const json_t *target, *cell;
    json_array_foreach(json_object_get(section, "targets"), i, target) json_array_foreach(
        json_object_get(target, "cells"), j,
        cell) if (!isfinite(sb_cell_spread(section, cell, measure).centre) &&
                  !isnan(sb_cell_spent(cell, measure))) return sb_summary_by_median(section)
        ? " If there is no median, the mean spent is in brackets."
        : " If no run was right, the mean spent is in brackets.";
    return "";
}

const char *sb_measure_title(const char *measure) {
    return !strcmp(measure, sb_column_name(SB_C_SCORE))  ? "Score in percent"
           : !strcmp(measure, sb_column_name(SB_C_COST)) ? "Resets plus input symbols"
                                                         : "Membership queries";
}

bool sb_cell_is_right(const json_t *cell) {
    return json_equal(json_object_get(cell, "right"), json_object_get(cell, "runs"));
}

char *sb_cell_rightness(const json_t *cell) {
    sb_text text = {0};
    json_int_t unknown = sb_json_integer(cell, "unknown");
    sb_text_printf(&text, "%lld/%lld", sb_json_integer(cell, "right"),
                   sb_json_integer(cell, "runs"));
    if (unknown)
        sb_text_printf(&text, " (%lld unknown)", unknown);
    return text.items;
}

static json_t *measure(const sb_section *section, size_t target, size_t learner, sb_column column,
                       sb_counted_runs counted) {
    sb_sample sample = {0};
    sb_section_sample(section, target, learner, column, counted, &sample);
    sb_estimate mean = sb_estimate_mean(&sample);
    sample.count = 0;
    sb_section_sample(section, target, learner, column,
                      counted == SB_FAIR_RUNS ? SB_ALL_RUNS : counted, &sample);
    json_t *measured =
        isnan(mean.value)
            ? NULL
            : json_pack("{sf so so so so}", "mean", mean.value, "margin", sb_real_json(mean.margin),
                        "median", sb_real_json(sb_median(&sample)), "lower_quartile",
                        sb_real_json(sb_quantile(&sample, 0.25)), "upper_quartile",
                        sb_real_json(sb_quantile(&sample, 0.75)));
    sb_vec_free(&sample);
    return measured;
}

static json_t *count_exact(const sb_section *section, size_t target, size_t learner) {
    json_int_t exact = 0, judged = 0;
    for (size_t run = 0; run < sb_section_runs(section); run++) {
        const sb_row *row = sb_section_row(section, target, learner, run);
        if (!sb_row_succeeded(row))
            continue;
        judged += *row->cells[SB_C_EXACT] != '\0';
        exact += !strcmp(row->cells[SB_C_EXACT], "true");
    }
    return judged ? json_integer(exact) : json_null();
}

static json_t *describe_cell(const sb_section *section, size_t target, size_t learner) {
    sb_run_counts counts = {0};
    sb_section_count(section, target, learner, &counts);
    json_t *spent = counts.right < counts.ok ? json_object() : NULL;
    json_t *cell = json_pack("{ss sI sI sI sI so so*}", "learner",
                             section->experiment->learners.items[learner].name, "runs",
                             (json_int_t)counts.runs, "ok", (json_int_t)counts.ok, "right",
                             (json_int_t)counts.right, "unknown", (json_int_t)counts.unknown,
                             "exact", count_exact(section, target, learner), "spent", spent);
    for (size_t i = 0; i < SB_COUNT(measures); i++) {
        sb_column column = measures[i].column;
        sb_counted_runs counted = measures[i].better ? SB_FAIR_RUNS : SB_FINISHED_RUNS;
        json_object_set_new(cell, sb_column_name(column),
                            measure(section, target, learner, column, counted));
        if (spent && measures[i].better < 0)
            json_object_set_new(spent, sb_column_name(column),
                                measure(section, target, learner, column, SB_FINISHED_RUNS));
    }
    return cell;
}

static const char *average_name(const sb_experiment *experiment) {
    return experiment->by_median ? "median" : "mean";
}

static double average_of(const json_t *cell, const char *measure, const char *average) {
    return number_or(json_object_get(cell, measure), average, NAN);
}

/* The best was right in every run. Where all the learners tie, none is. */
static void mark_best(json_t *cells, const char *measure, const char *average, int better) {
    double best = NAN;
    size_t index, tied = 0, rivals = 0;
    json_t *cell;
    json_array_foreach(cells, index, cell) {
        if (sb_cell_is_right(cell))
            best = fmax(best, better * average_of(cell, measure, average));
    }
    json_array_foreach(cells, index, cell) {
        bool right = sb_cell_is_right(cell);
        double merit = better * average_of(cell, measure, average);
        tied += right && merit == best;
        rivals += !right || !isnan(merit);
    }
    json_array_foreach(cells, index, cell) {
        if (tied < rivals && sb_cell_is_right(cell) &&
            better * average_of(cell, measure, average) == best)
            json_object_set_new(json_object_get(cell, measure), "best", json_true());
    }
}

/* A server's target shows its size through the right models of it. */
static double target_size(const sb_section *section, size_t target) {
    bool hosted = section->experiment->targets.items[target].origin == SB_HOSTED;
    sb_sample sizes = {0};
    for (size_t learner = 0; learner < section->experiment->learners.count; learner++)
        sb_section_sample(section, target, learner, hosted ? SB_C_SIZE : SB_C_TARGET_SIZE,
                          hosted ? SB_FAIR_RUNS : SB_FINISHED_RUNS, &sizes);
    double size = sb_median(&sizes);
    sb_vec_free(&sizes);
    return size;
}

static json_t *describe_target(const sb_section *section, size_t target) {
    const sb_experiment *experiment = section->experiment;
    const sb_suite_target *from = &experiment->targets.items[target];
    double size = target_size(section, target);
    sb_position position = sb_suite_target_position(from, experiment->x, size);
    json_t *cells = json_array();
    for (size_t learner = 0; learner < experiment->learners.count; learner++)
        json_array_append_new(cells, describe_cell(section, target, learner));
    for (size_t i = 0; i < SB_COUNT(measures); i++)
        if (measures[i].better)
            mark_best(cells, sb_column_name(measures[i].column), average_name(experiment),
                      measures[i].better);
    json_t *described =
        json_pack("{ss so ss so so so*}", "name", from->name, "size", sb_real_json(size), "family",
                  position.family, "x", sb_real_json(position.x), "cells", cells, "curves",
                  sb_section_curves(section, target));
    free(position.family);
    return described;
}

static json_t *describe_failure(const sb_row *row) {
    static const sb_column shown[] = {SB_C_TARGET, SB_C_SEED,  SB_C_LEARNER,
                                      SB_C_STATUS, SB_C_ERROR, SB_C_ID};
    json_t *failure = json_object();
    for (size_t i = 0; i < SB_COUNT(shown); i++)
        json_object_set_new(failure, sb_column_name(shown[i]), json_string(row->cells[shown[i]]));
    return failure;
}

static json_t *list_failures(const sb_section *section) {
    const sb_experiment *experiment = section->experiment;
    json_t *failures = json_array();
    for (size_t target = 0; target < experiment->targets.count; target++)
        for (size_t learner = 0; learner < experiment->learners.count; learner++)
            for (size_t run = 0; run < sb_section_runs(section); run++) {
                const sb_row *row = sb_section_row(section, target, learner, run);
                if (sb_row_exists(row) && !sb_row_succeeded(row) &&
                    json_array_size(failures) < LISTED_FAILURES)
                    json_array_append_new(failures, describe_failure(row));
            }
    return failures;
}

/* The score leads where a budget can stop a run short. Otherwise membership queries do, unless one
 * can reveal many answers: then only the cost is safe from a learner that packs its words. */
static sb_column headline(const sb_section *section) {
    const sb_experiment *experiment = section->experiment;
    const sb_suite_rules *rules = &experiment->rules.items[section->rules];
    if (experiment->until_correct)
        return SB_C_COST;
    if (rules->budget_multiple > 0 || sb_rules_have_budget(&rules->rules))
        return SB_C_SCORE;
    bool packable = rules->rules.prefix_labels;
    for (size_t target = 0; target < experiment->targets.count; target++)
        for (size_t learner = 0; learner < experiment->learners.count; learner++)
            for (size_t run = 0; run < sb_section_runs(section); run++) {
                const sb_row *row = sb_section_row(section, target, learner, run);
                if (!sb_row_succeeded(row))
                    continue;
                if ((*row->cells[SB_C_BUDGET] || *row->cells[SB_C_COST_BUDGET]) &&
                    *row->cells[SB_C_SCORE])
                    return SB_C_SCORE; /* the budget is a server's */
                sb_kind kind;
                packable |=
                    sb_kind_parse(row->cells[SB_C_KIND], &kind) && sb_kind_has_outputs(kind);
            }
    return packable ? SB_C_COST : SB_C_MEMBERSHIP;
}

static json_t *describe_section(const sb_section *section) {
    const sb_experiment *experiment = section->experiment;
    json_t *targets = json_array();
    for (size_t target = 0; target < experiment->targets.count; target++)
        json_array_append_new(targets, describe_target(section, target));
    sb_column leading = headline(section);
    const char *tests = sb_section_add_verdicts(section, leading, targets);
    json_t *described = json_pack(
        "{ss ss? ss ss ss ss sb ss sI sI so so so so so}", "title", experiment->title,
        "description", experiment->description, "rules",
        experiment->rules.items[section->rules].name, "headline", sb_column_name(leading), "tests",
        tests, "average", average_name(experiment), "until_correct", experiment->until_correct, "x",
        experiment->x, "seeds", (json_int_t)experiment->seeds.count, "repeats",
        (json_int_t)experiment->repeats, "targets", targets, "growth",
        sb_section_growth(section, targets), "comparisons", sb_section_comparisons(section),
        "solved", sb_section_solved(section), "failures", list_failures(section));
    sb_section_add_labels(section, described);
    return described;
}

/* The versions of Sibyl that did the runs, which `--merge` need not share. */
static json_t *list_versions(const sb_suite *suite, const sb_rows *rows) {
    sb_names versions = {0};
    for (size_t i = 0; i < suite->runs; i++)
        if (sb_row_exists(&rows->items[i]))
            sb_names_add(&versions, rows->items[i].cells[SB_C_VERSION]);
    json_t *listed = json_array();
    for (uint32_t i = 0; i < versions.count; i++)
        json_array_append_new(listed, json_string(sb_names_at(&versions, i)));
    sb_names_free(&versions);
    return listed;
}

json_t *sb_summarise(const sb_suite *suite, const sb_rows *rows) {
    json_int_t ok = 0, right = 0, present = 0, runs = (json_int_t)suite->runs;
    for (size_t i = 0; i < suite->runs; i++) {
        ok += sb_row_succeeded(&rows->items[i]);
        right += sb_row_is_right(&rows->items[i]);
        present += sb_row_exists(&rows->items[i]);
    }
    json_t *sections = json_array();
    for (size_t i = 0; i < suite->experiments.count; i++) {
        sb_section section = {&suite->experiments.items[i], rows->items};
        for (; section.rules < section.experiment->rules.count; section.rules++)
            json_array_append_new(sections, describe_section(&section));
    }
    json_t *title = sb_json_defused(suite->title); /* it may be a file's name */
    return json_pack("{si so ss? ss so sI sI sI sI sI so sO}", "format", SUMMARY_FORMAT, "title",
                     title, "description", suite->description, "version", SB_VERSION, "run_by",
                     list_versions(suite, rows), "runs", runs, "ok", ok, "right", right, "failed",
                     present - ok, "missing", runs - present, "sections", sections, "suite",
                     suite->json);
}
