/* Samples, growth fits and mean curves from the rows of one section. */
#include "client/bench/section.h"

#include <math.h>

enum {
    CURVE_POINTS = 60,       /* smooth at the width of the report's plots */
    SOLVED_POINTS = 400,     /* more steps than a printed plot can show */
    LEAST_GROWTH_POINTS = 3, /* two always lie on a line */
};

json_t *sb_real_json(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

const sb_row *sb_section_row(const sb_section *section, size_t target, size_t learner, size_t run) {
    const sb_experiment *experiment = section->experiment;
    size_t rules =
        (target * sb_section_runs(section) + run) * experiment->rules.count + section->rules;
    return &section->rows[experiment->first_run + rules * experiment->learners.count + learner];
}

void sb_section_count(const sb_section *section, size_t target, size_t learner,
                      sb_run_counts *counts) {
    for (size_t run = 0; run < sb_section_runs(section); run++) {
        const sb_row *row = sb_section_row(section, target, learner, run);
        counts->runs++;
        counts->present += sb_row_exists(row);
        counts->ok += sb_row_succeeded(row);
        counts->right += sb_row_is_right(row);
        counts->unknown += sb_row_succeeded(row) && !*row->cells[SB_C_CORRECT];
    }
}

bool sb_section_is_one_machine(const sb_section *section, size_t target) {
    const char *first = NULL;
    for (size_t run = 0; run < sb_section_runs(section); run++) {
        const sb_row *row = sb_section_row(section, target, 0, run);
        if (!sb_row_exists(row) || !*row->cells[SB_C_TARGET_HASH])
            continue;
        if (first && strcmp(first, row->cells[SB_C_TARGET_HASH]) != 0)
            return false;
        first = row->cells[SB_C_TARGET_HASH];
    }
    return first || !sb_target_varies(&section->experiment->targets.items[target]);
}

static bool has_scores(const sb_section *section, size_t target, size_t learner) {
    for (size_t run = 0; run < sb_section_runs(section); run++) {
        const sb_row *row = sb_section_row(section, target, learner, run);
        if (sb_row_succeeded(row) && *row->cells[SB_C_SCORE])
            return true;
    }
    return false;
}

/* A learner that is always right needs no test to stand beside those that had one. */
static bool is_scored(const sb_section *section, size_t target, size_t learner) {
    sb_run_counts counts = {0};
    sb_section_count(section, target, learner, &counts);
    bool always_right = counts.right && counts.right == counts.ok;
    for (size_t other = 0; other < section->experiment->learners.count; other++)
        if ((other == learner || always_right) && has_scores(section, target, other))
            return true;
    return false;
}

/* NAN where the run does not count. Beside scored runs, one with no score earns it only by being
 * right. */
static double value_of(const sb_row *row, sb_column column, sb_counted_runs counted, bool scored) {
    double value = sb_row_succeeded(row) ? sb_row_number(row, column) : NAN;
    if (counted == SB_FINISHED_RUNS)
        return value;
    if (column != SB_C_SCORE && counted == SB_ALL_RUNS && sb_row_exists(row))
        return sb_row_is_right(row) ? value : INFINITY;
    if (column != SB_C_SCORE)
        return sb_row_is_right(row) ? value : NAN;
    return isnan(value) && scored && sb_row_exists(row) ? (double)sb_row_is_right(row) : value;
}

void sb_section_values(const sb_section *section, size_t target, size_t learner, sb_column column,
                       sb_counted_runs counted, sb_sample *values) {
    size_t repeats = section->experiment->repeats;
    bool scored = column == SB_C_SCORE && is_scored(section, target, learner);
    for (size_t first = 0; first < sb_section_runs(section); first += repeats) {
        double sum = 0, count = 0;
        for (size_t run = first; run < first + repeats; run++) {
            double value =
                value_of(sb_section_row(section, target, learner, run), column, counted, scored);
            sum += isnan(value) ? 0 : value;
            count += !isnan(value);
        }
        sb_vec_push(values, count > 0 ? sum / count : NAN);
    }
}

void sb_section_sample(const sb_section *section, size_t target, size_t learner, sb_column column,
                       sb_counted_runs counted, sb_sample *sample) {
    size_t kept = sample->count;
    sb_section_values(section, target, learner, column, counted, sample);
    for (size_t i = kept; i < sample->count; i++)
        if (!isnan(sample->items[i]))
            sample->items[kept++] = sample->items[i];
    sample->count = kept;
}

typedef struct {
    sb_sample x, log_x, mean; /* a value a target */
    sb_sample unit_x, unit_y; /* logarithms, a value a unit */
    sb_run_counts counts;
} growth_points;

static void add_growth_points(const sb_section *section, size_t target, size_t learner, double x,
                              growth_points *points) {
    sb_run_counts before = points->counts;
    sb_section_count(section, target, learner, &points->counts);
    if (points->counts.right - before.right < points->counts.present - before.present)
        return;
    sb_sample queries = {0};
    sb_section_sample(section, target, learner, SB_C_MEMBERSHIP, SB_FAIR_RUNS, &queries);
    for (size_t i = 0; i < queries.count; i++) {
        sb_vec_push(&points->unit_x, log(x));
        sb_vec_push(&points->unit_y, log(queries.items[i]));
    }
    if (queries.count) {
        sb_vec_push(&points->x, x);
        sb_vec_push(&points->log_x, log2(x));
        sb_vec_push(&points->mean, sb_estimate_mean(&queries).value);
    }
    sb_vec_free(&queries);
}

static json_t *fit(const growth_points *points, const char *family, const char *learner) {
    if (points->x.count < LEAST_GROWTH_POINTS)
        return NULL;
    double linear, logarithmic;
    sb_estimate exponent = sb_estimate_slope(&points->unit_x, &points->unit_y, NULL);
    double per_unit = sb_estimate_slope(&points->x, &points->mean, &linear).value;
    double per_doubling = sb_estimate_slope(&points->log_x, &points->mean, &logarithmic).value;
    return json_pack("{ss ss sI sI sI so so so so so so}", "family", family, "learner", learner,
                     "runs", (json_int_t)points->counts.runs, "right",
                     (json_int_t)points->counts.right, "targets", (json_int_t)points->x.count,
                     "exponent", sb_real_json(exponent.value), "margin",
                     sb_real_json(exponent.margin), "per_unit", sb_real_json(per_unit), "linear_r2",
                     sb_real_json(linear), "per_doubling", sb_real_json(per_doubling),
                     "logarithmic_r2", sb_real_json(logarithmic));
}

static json_t *growth(const sb_section *section, const json_t *targets, const char *family,
                      const sb_ids *members, size_t learner) {
    growth_points points = {0};
    for (size_t i = 0; i < members->count; i++) {
        const json_t *x = json_object_get(json_array_get(targets, members->items[i]), "x");
        add_growth_points(section, members->items[i], learner, json_number_value(x), &points);
    }
    json_t *fitted = fit(&points, family, section->experiment->learners.items[learner].name);
    sb_sample *samples[] = {&points.x, &points.log_x, &points.mean, &points.unit_x, &points.unit_y};
    for (size_t i = 0; i < SB_COUNT(samples); i++)
        sb_vec_free(samples[i]);
    return fitted;
}

json_t *sb_section_growth(const sb_section *section, const json_t *targets) {
    json_t *fits = json_array();
    sb_names families = {0};
    sb_ids *members = sb_alloc(json_array_size(targets), sizeof *members);
    for (uint32_t target = 0; target < json_array_size(targets); target++) {
        const char *name = sb_json_text(json_array_get(targets, target), "family");
        if (!*name)
            continue;
        uint32_t family = sb_names_add(&families, name);
        sb_vec_push(&members[family], target);
    }
    for (uint32_t family = 0; family < families.count; family++) {
        for (size_t learner = 0; learner < section->experiment->learners.count; learner++)
            json_array_append_new(fits, growth(section, targets, sb_names_at(&families, family),
                                               &members[family], learner));
        sb_vec_free(&members[family]);
    }
    free(members);
    sb_names_free(&families);
    return fits;
}

static json_t *solved_steps(const sb_section *section, size_t learner) {
    sb_sample costs = {0};
    for (size_t target = 0; target < section->experiment->targets.count; target++)
        for (size_t run = 0; run < sb_section_runs(section); run++) {
            const sb_row *row = sb_section_row(section, target, learner, run);
            double cost = value_of(row, SB_C_COST, SB_FAIR_RUNS, false);
            if (!isnan(cost))
                sb_vec_push(&costs, cost);
        }
    sb_sample_sort(&costs);
    json_t *steps = json_array();
    size_t stride = costs.count / SOLVED_POINTS + 1, shown = 0;
    for (size_t runs = 1; runs <= costs.count; runs++)
        if (runs == costs.count ||
            (runs >= shown + stride && costs.items[runs] > costs.items[runs - 1])) {
            json_array_append_new(
                steps, json_pack("[II]", (json_int_t)costs.items[runs - 1], (json_int_t)runs));
            shown = runs;
        }
    sb_vec_free(&costs);
    return steps;
}

json_t *sb_section_solved(const sb_section *section) {
    json_t *solved = json_array();
    for (size_t learner = 0; learner < section->experiment->learners.count; learner++)
        json_array_append_new(solved, solved_steps(section, learner));
    return solved;
}

/* Adds the run's accuracy at each multiple of `step`. It is NAN before the first hypothesis, and a
 * run that has ended keeps its last value. */
static void add_curve(const char *curve, double step, double *sums) {
    double accuracy = NAN;
    for (size_t point = 0; point <= CURVE_POINTS; point++) {
        for (char *rest; *curve && strtod(curve, &rest) <= round((double)point * step) && *rest;) {
            accuracy = strtod(rest + 1, &rest);
            curve = rest;
        }
        sums[point] += accuracy;
    }
}

/* A run that failed counts as 0, and the mean is never rounded up to 1. */
static json_t *mean_curve(const sb_section *section, size_t target, size_t learner, double step) {
    double sums[CURVE_POINTS + 1] = {0}, count = 0;
    for (size_t run = 0; run < sb_section_runs(section); run++) {
        const sb_row *row = sb_section_row(section, target, learner, run);
        if (sb_row_succeeded(row) && *row->cells[SB_C_CURVE]) {
            add_curve(row->cells[SB_C_CURVE], step, sums);
            count++;
        }
    }
    sb_run_counts counts = {0};
    sb_section_count(section, target, learner, &counts);
    double runs = count + (double)(counts.present - counts.ok);
    json_t *points = json_array();
    for (size_t point = 0; count > 0 && point <= CURVE_POINTS; point++)
        if (!isnan(sums[point]))
            json_array_append_new(points, json_pack("[If]", (json_int_t)round((double)point * step),
                                                    floor(sums[point] / runs * 1e4 + 1e-6) / 1e4));
    return points;
}

json_t *sb_section_curves(const sb_section *section, size_t target) {
    const sb_experiment *experiment = section->experiment;
    double most = 0;
    for (size_t learner = 0; learner < experiment->learners.count; learner++)
        for (size_t run = 0; run < sb_section_runs(section); run++) {
            const sb_row *row = sb_section_row(section, target, learner, run);
            if (sb_row_succeeded(row) && *row->cells[SB_C_CURVE])
                most = fmax(most, sb_row_number(row, SB_C_MEMBERSHIP));
        }
    json_t *curves = most > 0 ? json_array() : NULL;
    for (size_t learner = 0; curves && learner < experiment->learners.count; learner++)
        json_array_append_new(curves, mean_curve(section, target, learner, most / CURVE_POINTS));
    return curves;
}
