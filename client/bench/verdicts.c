/* On a fixed machine, two learners' runs with one seed have nothing in common, so the samples are
 * independent, and take the Mann-Whitney test. Where each seed draws a machine they are paired, and
 * take the signed-rank test. Both rank a wrong run below every right one. */
#include "client/bench/verdicts.h"

#include "client/bench/comparison.h"

#include <math.h>

static bool is_constant(const sb_sample *sample) {
    for (size_t i = 1; i < sample->count; i++)
        if (sample->items[i] != sample->items[0])
            return false;
    return true;
}

/* Seeds that change nothing are copies of one run, and prove nothing. */
static double test_samples(const sb_section *section, size_t target, size_t learner,
                           sb_column column, double *shift) {
    sb_sample own = {0}, first = {0};
    sb_section_sample(section, target, learner, column, SB_ALL_RUNS, &own);
    sb_section_sample(section, target, 0, column, SB_ALL_RUNS, &first);
    double p = is_constant(&own) && is_constant(&first) ? NAN : sb_rank_sum_p(&own, &first, shift);
    sb_vec_free(&own);
    sb_vec_free(&first);
    return p;
}

static double test_pairs(const sb_section *section, size_t target, size_t learner, sb_column column,
                         double *shift) {
    sb_sample own = {0}, first = {0}, differences = {0};
    sb_section_values(section, target, learner, column, SB_ALL_RUNS, &own);
    sb_section_values(section, target, 0, column, SB_ALL_RUNS, &first);
    for (size_t i = 0; i < own.count; i++) {
        double difference = column == SB_C_SCORE ? own.items[i] - first.items[i]
                                                 : log(own.items[i]) - log(first.items[i]);
        if (!isnan(difference))
            sb_vec_push(&differences, difference);
    }
    double p = differences.count ? sb_signed_rank_p(&differences, shift) : NAN;
    sb_vec_free(&own);
    sb_vec_free(&first);
    sb_vec_free(&differences);
    return p;
}

/* No learner is ahead of one that was right more often. */
static json_t *test(const sb_section *section, size_t target, size_t learner, sb_column column,
                    bool paired) {
    double shift = 0,
           p = (paired ? test_pairs : test_samples)(section, target, learner, column, &shift);
    sb_run_counts own = {0}, first = {0};
    sb_section_count(section, target, learner, &own);
    sb_section_count(section, target, 0, &first);
    double lead = column == SB_C_SCORE ? shift : -shift;
    const char *verdict = lead > 0 && own.right >= first.right   ? "ahead"
                          : lead < 0 && own.right <= first.right ? "behind"
                                                                 : NULL;
    return json_pack("{ss so ss?}", "method", paired ? "signed-rank" : "rank-sum", "p",
                     sb_real_json(p), "verdict", verdict);
}

static void keep_significant(json_t *tests) {
    sb_add_corrected(tests, "p", "p_holm");
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *p = json_object_get(json_array_get(tests, i), "p_holm");
        if (!json_is_number(p) || json_number_value(p) >= SB_SIGNIFICANCE)
            json_object_set_new(json_array_get(tests, i), "verdict", json_null());
    }
}

const char *sb_section_add_verdicts(const sb_section *section, sb_column column, json_t *targets) {
    json_t *tests = json_array();
    size_t paired_targets = 0;
    for (size_t target = 0; target < json_array_size(targets); target++) {
        const json_t *cells = json_object_get(json_array_get(targets, target), "cells");
        bool paired = !sb_section_is_one_machine(section, target);
        paired_targets += paired;
        for (size_t learner = 1; learner < json_array_size(cells); learner++) {
            json_t *tested = test(section, target, learner, column, paired);
            json_object_set(json_array_get(cells, learner), "test", tested);
            json_array_append_new(tests, tested);
        }
    }
    keep_significant(tests);
    json_decref(tests);
    if (paired_targets == json_array_size(targets))
        return "Wilcoxon's signed-rank test";
    return paired_targets
               ? "the Mann-Whitney test (for random targets, Wilcoxon's signed-rank test)"
               : "the Mann-Whitney test";
}
