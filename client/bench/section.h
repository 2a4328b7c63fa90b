/* The rows of one experiment under one set of rules.
 *
 * The unit of every estimate is one target with one seed. Repeats on it are averaged first, since
 * they are not independent. */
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

/* The mean over a seed's repeats that succeeded; NAN if none has the value. */
double sb_section_value(const sb_section *section, size_t target, size_t learner, size_t seed,
                        sb_column column);

/* Appends that value for each seed that has it. */
void sb_section_sample(const sb_section *section, size_t target, size_t learner, sb_column column,
                       sb_sample *sample);

/* Each pair of learners, compared on the units where both succeeded. */
json_t *sb_section_comparisons(const sb_section *section);

/* How each learner's membership queries grow along each family of targets. `targets` is the
 * section's array of that name. */
json_t *sb_section_growth(const sb_section *section, const json_t *targets);

/* Mean accuracy against queries on one target: [queries, accuracy] pairs for each learner. NULL if
 * the runs have no curves. */
json_t *sb_section_curves(const sb_section *section, size_t target);

/* null for NAN. */
json_t *sb_real_json(double value);
