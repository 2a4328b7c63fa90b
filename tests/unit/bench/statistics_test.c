#include "tests/support/test.h"

#include "client/bench/statistics.h"
#include "common/base/random.h"

#include <math.h>

#define SAMPLE(...)                                                                                \
    (&(sb_sample){(double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double)})
#define assert_near(value, expected, tolerance)                                                    \
    assert_true(fabs((value) - (expected)) <= (tolerance))

/* The extra sleep of ten patients under two drugs, from Student (1908): t = 4.062. */
static void student_s_own_example(void **state) {
    (void)state;
    sb_estimate mean = sb_estimate_mean(SAMPLE(1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4));
    assert_near(mean.value, 1.58, 1e-12);
    assert_near(mean.margin, 0.8798858, 1e-6);
    assert_near(mean.p, 0.002833, 1e-6);
}

static void margins_follow_the_t_table(void **state) {
    (void)state;
    static const double table[][2] = {{1, 12.706}, {2, 4.303},   {3, 3.182},   {4, 2.776},
                                      {30, 2.042}, {120, 1.980}, {9999, 1.960}};
    for (size_t i = 0; i < SB_COUNT(table); i++) {
        sb_sample sample = {0};
        sb_vec_resize(&sample, (size_t)table[i][0] + 1);
        sample.items[0] = (double)sample.count; /* so the standard error is 1 */
        assert_near(sb_estimate_mean(&sample).margin, table[i][1], 6e-4);
        sb_vec_free(&sample);
    }
}

static void too_little_data_claims_nothing(void **state) {
    (void)state;
    assert_true(isnan(sb_estimate_mean(&(sb_sample){0}).value));
    assert_true(isnan(sb_estimate_mean(SAMPLE(3)).margin));
    assert_true(sb_estimate_mean(SAMPLE(0, 0, 0)).p == 1);
    assert_true(sb_signed_rank_p(SAMPLE(0, 0, 0), NULL) == 1);
    assert_true(sb_median(SAMPLE(9, 1, 3, 4)) == 3.5);
}

static double rank_of(const sb_sample *sample, double value) {
    double rank = 0.5;
    for (size_t i = 0; i < sample->count; i++)
        rank +=
            (fabs(sample->items[i]) < fabs(value)) + 0.5 * (fabs(sample->items[i]) == fabs(value));
    return rank;
}

static double p_by_every_sign(const sb_sample *sample) {
    double observed = 0, extreme = 0;
    for (size_t i = 0; i < sample->count; i++)
        observed += copysign(rank_of(sample, sample->items[i]), sample->items[i]);
    for (unsigned signs = 0; signs < 1U << sample->count; signs++) {
        double sum = 0;
        for (size_t i = 0; i < sample->count; i++)
            sum += (signs >> i & 1 ? 1 : -1) * rank_of(sample, sample->items[i]);
        extreme += fabs(sum) >= fabs(observed);
    }
    return ldexp(extreme, -(int)sample->count);
}

static void signed_ranks_agree_with_brute_force(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    for (size_t round = 0; round < 100; round++) {
        sb_sample sample = {0};
        while (sample.count <= round % 10)
            sb_vec_push(&sample, (double)sb_random_below(&random, 8) - 2.5);
        assert_near(sb_signed_rank_p(&sample, NULL), p_by_every_sign(&sample), 1e-12);
        sb_vec_free(&sample);
    }
}

static void quantiles_interpolate_and_may_be_infinite(void **state) {
    (void)state;
    assert_true(sb_quantile(SAMPLE(40, 10, 30, 20), 0.25) == 17.5);
    assert_true(sb_quantile(SAMPLE(INFINITY, 1, 2, 3, INFINITY), 0.5) == 3);
    assert_true(isinf(sb_quantile(SAMPLE(INFINITY, 1, 2, INFINITY), 0.5)));
    assert_true(isinf(sb_quantile(SAMPLE(INFINITY, 1, INFINITY, INFINITY), 0.75)));
}

/* Pairs that the chosen values win, less those that they lose. */
static int lead_of(const sb_sample *all, unsigned chosen) {
    int lead = 0;
    for (size_t i = 0; i < all->count; i++)
        for (size_t j = 0; j < all->count; j++)
            if (chosen >> i & 1 && !(chosen >> j & 1))
                lead += (all->items[i] > all->items[j]) - (all->items[i] < all->items[j]);
    return lead;
}

static void rank_sums_agree_with_brute_force(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    for (size_t round = 0; round < 100; round++) {
        size_t first = 1 + round % 5, second = 1 + round / 5 % 5;
        sb_sample all = {0};
        while (all.count < first + second) {
            uint64_t value = sb_random_below(&random, 8);
            sb_vec_push(&all, value < 6 ? (double)value : INFINITY);
        }
        int lead = lead_of(&all, (1U << first) - 1);
        double extreme = 0, splits = 0, shift;
        for (unsigned chosen = 0; chosen < 1U << all.count; chosen++)
            if ((size_t)__builtin_popcount(chosen) == first) {
                splits++;
                extreme += abs(lead_of(&all, chosen)) >= abs(lead);
            }
        double p = sb_rank_sum_p(&(sb_sample){all.items, first},
                                 &(sb_sample){all.items + first, second}, &shift);
        assert_near(p, extreme / splits, 1e-12);
        assert_true(shift == lead);
        sb_vec_free(&all);
    }
}

/* 1 to 30 against 11.5 to 40.5: U = 190, so z = (450 - 190) / sqrt(4575) = 3.844. */
static void many_rank_sums_are_normal(void **state) {
    (void)state;
    double low[30], high[30], shift;
    for (int i = 0; i < 30; i++) {
        low[i] = i + 1;
        high[i] = i + 11.5;
    }
    assert_near(sb_rank_sum_p(&(sb_sample){low, 30}, &(sb_sample){high, 30}, &shift), 1.211e-4,
                1e-6);
}

/* Ranks 1 to 100, with 1 to 62 negative: z = (2525 - 1953) / sqrt(84587.5) = 1.9667. */
static void many_ranks_are_normal(void **state) {
    (void)state;
    sb_sample sample = {0};
    for (int rank = 1; rank <= 100; rank++)
        sb_vec_push(&sample, rank <= 62 ? -rank : rank);
    assert_near(sb_signed_rank_p(&sample, NULL), 0.0492, 1e-4);
    sb_vec_free(&sample);
}

/* The first of Anscombe's (1973) four sets: slope 0.500, standard error 0.118. */
static void anscombe_s_line(void **state) {
    (void)state;
    double explained;
    sb_estimate slope = sb_estimate_slope(
        SAMPLE(10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5),
        SAMPLE(8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68), &explained);
    assert_near(slope.value, 0.5, 1e-3);
    assert_near(slope.margin, 0.118 * 2.262, 1e-3);
    assert_near(explained, 0.667, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(student_s_own_example),
        cmocka_unit_test(margins_follow_the_t_table),
        cmocka_unit_test(too_little_data_claims_nothing),
        cmocka_unit_test(signed_ranks_agree_with_brute_force),
        cmocka_unit_test(many_ranks_are_normal),
        cmocka_unit_test(quantiles_interpolate_and_may_be_infinite),
        cmocka_unit_test(rank_sums_agree_with_brute_force),
        cmocka_unit_test(many_rank_sums_are_normal),
        cmocka_unit_test(anscombe_s_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
