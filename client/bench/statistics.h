/* Estimates and tests, with 95% confidence intervals and two-sided p-values. What too few values
 * cannot give is NAN. */
#pragma once

#include "common/base/vec.h"

/* Values that differ by a smaller share than this differ only by rounding. */
#define SB_ROUNDING 1e-9

/* A corrected p-value below this is significant. */
#define SB_SIGNIFICANCE 0.05

typedef SB_VEC(double) sb_sample;

typedef struct {
    double value;
    double margin; /* half the width of the interval, by Student's t */
    double p;      /* of the hypothesis that the value is 0 */
} sb_estimate;

sb_estimate sb_estimate_mean(const sb_sample *sample);

void sb_sample_sort(sb_sample *sample);

/* Interpolates between neighbours, as R and NumPy do by default. Sorts the sample, which may hold
 * infinities. */
double sb_quantile(sb_sample *sample, double share);

static inline double sb_median(sb_sample *sample) {
    return sb_quantile(sample, 0.5);
}

/* The Mann-Whitney test that two samples of values from 0 to infinity come from one distribution.
 * Ties share their ranks. It is exact up to 50 values in all. `*shift` is above 0 if the first
 * sample tends to be the greater. */
double sb_rank_sum_p(const sb_sample *first, const sb_sample *second, double *shift);

/* Wilcoxon's signed-rank test that differences centre on 0. Zeros are dropped and ties share their
 * ranks. It is exact up to 50 differences, and uses the normal approximation beyond.
 * `*shift`, if wanted, is above 0 if they tend to be. */
double sb_signed_rank_p(const sb_sample *differences, double *shift);

/* Corrects p-values for their number, by Holm's method. A NAN counts as a test, and stays. */
void sb_holm_correct(sb_sample *p);

/* The least-squares slope of y on x. `*explained`, if wanted, becomes R squared. */
sb_estimate sb_estimate_slope(const sb_sample *x, const sb_sample *y, double *explained);
