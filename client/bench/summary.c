#include "client/bench/summary.h"

#include "client/bench/section.h"
#include "client/bench/targets.h"

enum {
    SUMMARY_FORMAT = 1,
    LISTED_FAILURES = 200, /* in one section; results.csv has them all */
};

static json_t *measure(const sb_section *section, size_t target, size_t learner, sb_column column) {
    sb_sample sample = {0};
    sb_section_sample(section, target, learner, column, &sample);
    sb_estimate mean = sb_estimate_mean(&sample);
    json_t *measured = sample.count
                           ? json_pack("{sf so sf}", "mean", mean.value, "margin",
                                       sb_real_json(mean.margin), "median", sb_median(&sample))
                           : NULL;
    sb_vec_free(&sample);
    return measured;
}

static json_t *describe_cell(const sb_section *section, size_t target, size_t learner) {
    static const sb_column measured[] = {
        SB_C_SCORE,   SB_C_MEMBERSHIP,  SB_C_LEARNING,    SB_C_TESTING,         SB_C_BUDGET,
        SB_C_SYMBOLS, SB_C_EQUIVALENCE, SB_C_ROUND_TRIPS, SB_C_LEARNER_SECONDS, SB_C_SIZE};
    json_int_t ok = 0, exact = 0, judged = 0;
    for (size_t run = 0; run < sb_section_runs(section); run++) {
        const sb_row *row = sb_section_row(section, target, learner, run);
        if (!sb_row_succeeded(row))
            continue;
        ok++;
        judged += *row->cells[SB_C_EXACT] != '\0';
        exact += !strcmp(row->cells[SB_C_EXACT], "true");
    }
    json_t *cell =
        json_pack("{ss sI sI so?}", "learner", section->experiment->learners.items[learner].name,
                  "runs", (json_int_t)sb_section_runs(section), "ok", ok, "exact",
                  judged ? json_integer(exact) : NULL);
    for (size_t i = 0; i < SB_COUNT(measured); i++)
        json_object_set_new(cell, sb_column_name(measured[i]),
                            measure(section, target, learner, measured[i]));
    return cell;
}

/* A server's target shows its size through what is learned of it. */
static double target_size(const sb_section *section, size_t target) {
    bool hosted = section->experiment->targets.items[target].origin == SB_HOSTED;
    sb_sample sizes = {0};
    for (size_t learner = 0; learner < section->experiment->learners.count; learner++)
        sb_section_sample(section, target, learner, hosted ? SB_C_SIZE : SB_C_TARGET_SIZE, &sizes);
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

/* The score leads where the rules can stop a run short, and otherwise the cost. */
static sb_column headline(const sb_section *section) {
    const sb_suite_rules *rules = &section->experiment->rules.items[section->rules];
    bool budgeted = rules->budget_multiple > 0 || rules->rules.budget != SB_UNLIMITED;
    return budgeted ? SB_C_SCORE : SB_C_MEMBERSHIP;
}

static json_t *describe_section(const sb_section *section) {
    const sb_experiment *experiment = section->experiment;
    json_t *targets = json_array();
    for (size_t target = 0; target < experiment->targets.count; target++)
        json_array_append_new(targets, describe_target(section, target));
    return json_pack(
        "{ss ss? ss ss ss sI sI so so so so}", "title", experiment->title, "description",
        experiment->description, "rules", experiment->rules.items[section->rules].name, "headline",
        sb_column_name(headline(section)), "x", experiment->x, "seeds",
        (json_int_t)experiment->seeds.count, "repeats", (json_int_t)experiment->repeats, "targets",
        targets, "growth", sb_section_growth(section, targets), "comparisons",
        sb_section_comparisons(section), "failures", list_failures(section));
}

json_t *sb_summarise(const sb_suite *suite, const sb_rows *rows) {
    json_int_t ok = 0, present = 0, runs = (json_int_t)suite->runs;
    for (size_t i = 0; i < suite->runs; i++) {
        ok += sb_row_succeeded(&rows->items[i]);
        present += sb_row_exists(&rows->items[i]);
    }
    json_t *sections = json_array();
    for (size_t i = 0; i < suite->experiments.count; i++) {
        sb_section section = {&suite->experiments.items[i], rows->items};
        for (; section.rules < section.experiment->rules.count; section.rules++)
            json_array_append_new(sections, describe_section(&section));
    }
    char *title = sb_strdup(suite->title); /* it may be a file's name */
    sb_string_defuse(title);
    json_t *summary = json_pack(
        "{si ss ss? ss sI sI sI sI so sO}", "format", SUMMARY_FORMAT, "title", title, "description",
        suite->description, "version", SB_VERSION, "runs", runs, "ok", ok, "failed", present - ok,
        "missing", runs - present, "sections", sections, "suite", suite->json);
    free(title);
    return summary;
}
