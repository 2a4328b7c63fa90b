#include "client/bench/section.h"

#include <math.h>

enum {
    CURVE_POINTS = 60,
    LEAST_GROWTH_POINTS = 3,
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

double sb_section_value(const sb_section *section, size_t target, size_t learner, size_t seed,
                        sb_column column) {
    size_t repeats = section->experiment->repeats;
    double sum = 0, count = 0;
    for (size_t run = seed * repeats; run < (seed + 1) * repeats; run++) {
        const sb_row *row = sb_section_row(section, target, learner, run);
        if (sb_row_succeeded(row)) {
            sum += sb_row_number(row, column);
            count++;
        }
    }
    return count > 0 ? sum / count : NAN;
}

void sb_section_sample(const sb_section *section, size_t target, size_t learner, sb_column column,
                       sb_sample *sample) {
    for (size_t seed = 0; seed < section->experiment->seeds.count; seed++) {
        double value = sb_section_value(section, target, learner, seed, column);
        if (!isnan(value))
            sb_vec_push(sample, value);
    }
}

static bool is_one_machine(const sb_section *section, size_t target, size_t learner) {
    const char *first = NULL;
    for (size_t run = 0; run < sb_section_runs(section); run++) {
        const sb_row *row = sb_section_row(section, target, learner, run);
        if (!sb_row_succeeded(row))
            continue;
        if (first && strcmp(first, row->cells[SB_C_TARGET_HASH]) != 0)
            return false;
        first = row->cells[SB_C_TARGET_HASH];
    }
    return true;
}

/* Among several targets, one that is the same for every seed is one pair: its seeds only repeat it.
 */
static void add_differences(const sb_section *section, size_t target, const size_t pair[2],
                            sb_column column, bool ratio, sb_sample *differences) {
    size_t first = differences->count;
    for (size_t seed = 0; seed < section->experiment->seeds.count; seed++) {
        double a = sb_section_value(section, target, pair[0], seed, column);
        double b = sb_section_value(section, target, pair[1], seed, column);
        double difference = ratio ? log(a) - log(b) : a - b;
        if (isfinite(difference))
            sb_vec_push(differences, difference);
    }
    if (differences->count == first || section->experiment->targets.count == 1 ||
        !is_one_machine(section, target, pair[0]))
        return;
    sb_sample seeds = {differences->items + first, differences->count - first};
    differences->items[first] = sb_estimate_mean(&seeds).value;
    differences->count = first + 1;
}

/* Counts are compared by the geometric mean of their ratios, so that large targets do not drown
 * small ones; shares, by their mean difference. */
static json_t *compare(const sb_section *section, const size_t pair[2], sb_column column) {
    bool ratio = column != SB_C_SCORE;
    sb_sample differences = {0};
    for (size_t target = 0; target < section->experiment->targets.count; target++)
        add_differences(section, target, pair, column, ratio, &differences);
    json_int_t more = 0, less = 0, pairs = (json_int_t)differences.count;
    for (size_t i = 0; i < differences.count; i++) {
        more += differences.items[i] > 0;
        less += differences.items[i] < 0;
    }
    sb_estimate mean = sb_estimate_mean(&differences);
    double ends[] = {mean.value, mean.value - mean.margin, mean.value + mean.margin};
    for (size_t i = 0; ratio && i < SB_COUNT(ends); i++)
        ends[i] = exp(ends[i]);
    double signed_rank = sb_signed_rank_p(&differences);
    sb_vec_free(&differences);
    const sb_suite_learner *learners = section->experiment->learners.items;
    return !pairs ? NULL
                  : json_pack("{ss ss ss ss sI sI sI so so so so so}", "first",
                              learners[pair[0]].name, "second", learners[pair[1]].name, "metric",
                              sb_column_name(column), "by", ratio ? "ratio" : "difference", "pairs",
                              pairs, "more", more, "less", less, "value", sb_real_json(ends[0]),
                              "low", sb_real_json(ends[1]), "high", sb_real_json(ends[2]), "t_p",
                              sb_real_json(mean.p), "signed_rank_p", sb_real_json(signed_rank));
}

json_t *sb_section_comparisons(const sb_section *section) {
    static const sb_column compared[] = {SB_C_SCORE,       SB_C_MEMBERSHIP,  SB_C_SYMBOLS,
                                         SB_C_EQUIVALENCE, SB_C_ROUND_TRIPS, SB_C_LEARNER_SECONDS};
    json_t *comparisons = json_array();
    for (size_t i = 0; i < SB_COUNT(compared); i++)
        for (size_t first = 1; first < section->experiment->learners.count; first++)
            for (size_t second = 0; second < first; second++)
                json_array_append_new(comparisons,
                                      compare(section, (size_t[]){first, second}, compared[i]));
    return comparisons;
}

typedef struct {
    sb_sample x, log_x, mean; /* a value a target */
    sb_sample unit_x, unit_y; /* logarithms, a value a unit */
} growth_points;

static void add_growth_points(const sb_section *section, size_t target, size_t learner, double x,
                              growth_points *points) {
    sb_sample queries = {0};
    sb_section_sample(section, target, learner, SB_C_MEMBERSHIP, &queries);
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
    return json_pack("{ss ss so so so so so so}", "family", family, "learner", learner, "exponent",
                     sb_real_json(exponent.value), "margin", sb_real_json(exponent.margin),
                     "per_unit", sb_real_json(per_unit), "linear_r2", sb_real_json(linear),
                     "per_doubling", sb_real_json(per_doubling), "logarithmic_r2",
                     sb_real_json(logarithmic));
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

static json_t *mean_curve(const sb_section *section, size_t target, size_t learner, double step) {
    double sums[CURVE_POINTS + 1] = {0}, count = 0;
    for (size_t run = 0; run < sb_section_runs(section); run++) {
        const sb_row *row = sb_section_row(section, target, learner, run);
        if (sb_row_succeeded(row) && *row->cells[SB_C_CURVE]) {
            add_curve(row->cells[SB_C_CURVE], step, sums);
            count++;
        }
    }
    json_t *points = json_array();
    for (size_t point = 0; count > 0 && point <= CURVE_POINTS; point++)
        if (!isnan(sums[point]))
            json_array_append_new(points, json_pack("[If]", (json_int_t)round((double)point * step),
                                                    round(sums[point] / count * 1e4) / 1e4));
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
