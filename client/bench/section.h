/* The rows of one experiment under one set of rules.
 *
 * The unit of every estimate is one target with one seed. Repeats on it are averaged first, since
 * they are not independent.
 *
 * A wrong model can be had for nothing, so what a learner costs is taken from its right runs alone.
 * Its score is taken from all runs, and one that failed scores 0. */
#pragma once

#include "client/bench/rows.h"
#include "client/bench/statistics.h"

typedef struct {
    const sb_experiment *experiment;
    const sb_row *rows; /* the whole suite's */
    size_t rules;
} sb_section;

/* The runs of one learner on one target are numbered from 0, a seed's repeats together. */
static inline size_t sb_section_runs(const sb_section *section) {
    return section->experiment->seeds.count * section->experiment->repeats;
}

const sb_row *sb_section_row(const sb_section *section, size_t target, size_t learner, size_t run);

typedef struct {
    size_t runs, present, ok, right, unknown; /* `unknown` finished, and nobody told how */
} sb_run_counts;

/* Adds a learner's runs on a target. */
void sb_section_count(const sb_section *section, size_t target, size_t learner,
                      sb_run_counts *counts);

/* Which runs an average is taken over. */
typedef enum {
    SB_FAIR_RUNS, /* as above */
    SB_FINISHED_RUNS,
    SB_ALL_RUNS, /* for ranks: a run that was not right has spent infinitely much */
} sb_counted_runs;

/* Appends a value for each seed: the mean over its repeats, or NAN if none counts. */
void sb_section_values(const sb_section *section, size_t target, size_t learner, sb_column column,
                       sb_counted_runs counted, sb_sample *values);

/* The same without the NANs. */
void sb_section_sample(const sb_section *section, size_t target, size_t learner, sb_column column,
                       sb_counted_runs counted, sb_sample *sample);

/* How each learner's membership queries grow along each family of targets, fitted to those on which
 * it was always right. `targets` is the section's array of that name. */
json_t *sb_section_growth(const sb_section *section, const json_t *targets);

/* Whether every seed has the same target. */
bool sb_section_is_one_machine(const sb_section *section, size_t target);

/* For each learner, [cost, runs] pairs: how many of its runs were right at that cost or less. */
json_t *sb_section_solved(const sb_section *section);

/* Mean accuracy against queries on one target: [queries, accuracy] pairs for each learner. NULL if
 * the runs have no curves. */
json_t *sb_section_curves(const sb_section *section, size_t target);

/* null for NAN. */
json_t *sb_real_json(double value);
