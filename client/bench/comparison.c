/* Counts are compared by the geometric mean of their ratios, so that large targets do not drown
 * small ones; scores, by their mean difference.
 *
 * A learner that is right less often than its rival on a unit forfeits that unit. Leaving forfeits
 * out would compare it on its easy units alone, so the signed-rank test takes them as its greatest
 * losses, and it gets no ratio in its favour. */
#include "client/bench/comparison.h"

#include <math.h>

typedef struct {
    const sb_section *section;
    size_t learners[2];
    sb_column column;
    sb_sample differences; /* first less second; infinite for a forfeit */
    size_t forfeits[2];
    sb_run_counts counts[2];
} comparison;

static bool by_ratio(const comparison *self) {
    return self->column != SB_C_SCORE;
}

/* In how many more of a seed's repeats the second learner was right than the first. */
static int shortfall(const comparison *self, size_t target, size_t seed) {
    size_t repeats = self->section->experiment->repeats;
    int lead = 0;
    for (size_t run = seed * repeats; run < (seed + 1) * repeats; run++) {
        const sb_row *first = sb_section_row(self->section, target, self->learners[0], run);
        const sb_row *second = sb_section_row(self->section, target, self->learners[1], run);
        if (sb_row_exists(first) && sb_row_exists(second))
            lead += sb_row_is_right(second) - sb_row_is_right(first);
    }
    return lead;
}

static void add_seed(comparison *self, size_t target, size_t seed, double first, double second) {
    int behind = by_ratio(self) ? shortfall(self, target, seed) : 0;
    double difference = by_ratio(self) ? log(first) - log(second) : first - second;
    if (behind) {
        self->forfeits[behind < 0]++;
        sb_vec_push(&self->differences, copysign(INFINITY, behind));
    } else if (isfinite(difference)) {
        sb_vec_push(&self->differences, difference);
    }
}

/* Makes one pair of the differences from `first` on. Forfeits decide it, unless they cancel. */
static void pool_seeds(sb_sample *differences, size_t first) {
    double forfeits = 0, sum = 0, count = 0;
    for (size_t i = first; i < differences->count; i++) {
        double difference = differences->items[i];
        forfeits += isinf(difference) ? copysign(1, difference) : 0;
        sum += isinf(difference) ? 0 : difference;
        count += !isinf(difference);
    }
    differences->count = first;
    if (forfeits != 0 || count > 0)
        sb_vec_push(differences, forfeits != 0 ? copysign(INFINITY, forfeits) : sum / count);
}

/* Among several targets, one that is the same for every seed is one pair: its seeds only repeat it.
 */
static void add_target(comparison *self, size_t target) {
    const sb_section *section = self->section;
    sb_sample values[2] = {0};
    for (size_t side = 0; side < 2; side++) {
        sb_section_values(section, target, self->learners[side], self->column, SB_FAIR_RUNS,
                          &values[side]);
        sb_section_count(section, target, self->learners[side], &self->counts[side]);
    }
    size_t first = self->differences.count;
    for (size_t seed = 0; seed < values[0].count; seed++)
        add_seed(self, target, seed, values[0].items[seed], values[1].items[seed]);
    if (section->experiment->targets.count > 1 && sb_section_is_one_machine(section, target))
        pool_seeds(&self->differences, first);
    sb_vec_free(&values[0]);
    sb_vec_free(&values[1]);
}

static sb_estimate estimate_effect(const comparison *self) {
    sb_sample finite = {0};
    for (size_t i = 0; i < self->differences.count; i++)
        if (isfinite(self->differences.items[i]))
            sb_vec_push(&finite, self->differences.items[i]);
    sb_estimate mean = sb_estimate_mean(&finite);
    sb_vec_free(&finite);
    if ((mean.value <= 0 && self->forfeits[0]) || (mean.value >= 0 && self->forfeits[1]))
        return (sb_estimate){NAN, NAN, NAN};
    /* Equal differences, give or take rounding, leave Student's t undefined and not certain. */
    if (mean.margin < fabs(mean.value) * SB_ROUNDING)
        mean.p = NAN;
    return mean;
}

static json_t *describe(const comparison *self) {
    json_int_t more = 0, less = 0, pairs = (json_int_t)self->differences.count;
    for (size_t i = 0; i < self->differences.count; i++) {
        more += self->differences.items[i] > 0;
        less += self->differences.items[i] < 0;
    }
    sb_estimate mean = estimate_effect(self);
    double ends[] = {mean.value, mean.value - mean.margin, mean.value + mean.margin};
    for (size_t i = 0; by_ratio(self) && i < SB_COUNT(ends); i++)
        ends[i] = exp(ends[i]);
    double shift = 0, signed_rank_p = sb_signed_rank_p(&self->differences, &shift);
    const sb_suite_learner *learners = self->section->experiment->learners.items;
    return json_pack(
        "{ss ss ss ss sI sI sI sI sI sI so so so so so sb}", "first",
        learners[self->learners[0]].name, "second", learners[self->learners[1]].name, "metric",
        sb_column_name(self->column), "by", by_ratio(self) ? "ratio" : "difference", "runs",
        (json_int_t)self->counts[0].runs, "first_right", (json_int_t)self->counts[0].right,
        "second_right", (json_int_t)self->counts[1].right, "pairs", pairs, "more", more, "less",
        less, "value", sb_real_json(ends[0]), "low", sb_real_json(ends[1]), "high",
        sb_real_json(ends[2]), "t_p", sb_real_json(mean.p), "signed_rank_p",
        sb_real_json(signed_rank_p), "same_direction", mean.value * shift > 0);
}

static json_t *compare(const sb_section *section, size_t first, size_t second, sb_column column) {
    comparison self = {.section = section, .learners = {first, second}, .column = column};
    for (size_t target = 0; target < section->experiment->targets.count; target++)
        add_target(&self, target);
    json_t *described = self.differences.count ? describe(&self) : NULL;
    sb_vec_free(&self.differences);
    return described;
}

void sb_add_corrected(json_t *pairs, const char *test, const char *corrected) {
    sb_sample p = {0};
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *value = json_object_get(json_array_get(pairs, i), test);
        sb_vec_push(&p, json_is_number(value) ? json_number_value(value) : NAN);
    }
    sb_holm_correct(&p);
    for (size_t i = 0; i < p.count; i++)
        json_object_set_new(json_array_get(pairs, i), corrected, sb_real_json(p.items[i]));
    sb_vec_free(&p);
}

json_t *sb_section_comparisons(const sb_section *section) {
    static const sb_column compared[] = {SB_C_SCORE,          SB_C_MEMBERSHIP,  SB_C_COST,
                                         SB_C_SYMBOLS,        SB_C_EQUIVALENCE, SB_C_ROUND_TRIPS,
                                         SB_C_LEARNER_SECONDS};
    json_t *comparisons = json_array();
    for (size_t i = 0; i < SB_COUNT(compared); i++) {
        json_t *pairs = json_array();
        for (size_t first = 1; first < section->experiment->learners.count; first++)
            for (size_t second = 0; second < first; second++)
                json_array_append_new(pairs, compare(section, first, second, compared[i]));
        sb_add_corrected(pairs, "t_p", "t_p_holm");
        sb_add_corrected(pairs, "signed_rank_p", "signed_rank_p_holm");
        json_array_extend(comparisons, pairs);
        json_decref(pairs);
    }
    return comparisons;
}
