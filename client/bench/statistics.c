/* Student's t, least squares, quantiles, two rank tests and Holm's correction. */
#include "client/bench/statistics.h"

#include <math.h>

enum {
    MOST_EXACT_RANKS = 50 /* beyond this the normal approximation is close */
};

/* P(|T| > t), by the finite series for whole degrees of freedom (Abramowitz and Stegun, 26.7). */
static double student_tails(double t, size_t freedom) {
    double angle = atan(fabs(t) / sqrt((double)freedom)), cosine = cos(angle);
    bool odd = freedom % 2;
    double sum = 0, term = odd ? cosine : 1;
    for (size_t power = odd; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    double inside = odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
    return fmax(0, 1 - inside);
}

static double student_critical(size_t freedom) {
    double low = 1.9, high = 13; /* between infinitely many degrees of freedom and one */
    while (high - low > 1e-7) {  /* finer than any interval is printed */
        double middle = (low + high) / 2;
        *(student_tails(middle, freedom) > SB_SIGNIFICANCE ? &low : &high) = middle;
    }
    return high;
}

static sb_estimate estimate(double value, double standard_error, size_t freedom) {
    if (standard_error == 0)
        return (sb_estimate){value, 0, value == 0};
    return (sb_estimate){value, standard_error * student_critical(freedom),
                         student_tails(value / standard_error, freedom)};
}

static double mean_of(const sb_sample *sample) {
    double sum = 0;
    for (size_t i = 0; i < sample->count; i++)
        sum += sample->items[i];
    return sample->count ? sum / (double)sample->count : NAN;
}

/* The sum of the products of deviations from the means. */
static double comoment(const sb_sample *x, const sb_sample *y) {
    double x_mean = mean_of(x), y_mean = mean_of(y), sum = 0;
    for (size_t i = 0; i < x->count; i++)
        sum += (x->items[i] - x_mean) * (y->items[i] - y_mean);
    return sum;
}

sb_estimate sb_estimate_mean(const sb_sample *sample) {
    if (sample->count < 2)
        return (sb_estimate){mean_of(sample), NAN, NAN};
    double count = (double)sample->count;
    return estimate(mean_of(sample), sqrt(comoment(sample, sample) / (count - 1) / count),
                    sample->count - 1);
}

sb_estimate sb_estimate_slope(const sb_sample *x, const sb_sample *y, double *explained) {
    double xx = comoment(x, x), xy = comoment(x, y), yy = comoment(y, y);
    if (explained)
        *explained = xy * xy / (xx * yy);
    if (x->count < 3 || xx == 0)
        return (sb_estimate){xy / xx, NAN, NAN};
    double residual = fmax(0, yy - xy * xy / xx);
    return estimate(xy / xx, sqrt(residual / (double)(x->count - 2) / xx), x->count - 2);
}

static int by_value(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static int by_magnitude(const void *a, const void *b) {
    return by_value(&(double){fabs(*(const double *)a)}, &(double){fabs(*(const double *)b)});
}

void sb_sample_sort(sb_sample *sample) {
    if (sample->count)
        qsort(sample->items, sample->count, sizeof *sample->items, by_value);
}

double sb_quantile(sb_sample *sample, double share) {
    if (!sample->count)
        return NAN;
    sb_sample_sort(sample);
    double place = share * (double)(sample->count - 1), past = place - floor(place);
    const double *below = &sample->items[(size_t)place];
    return past > 0 ? below[0] * (1 - past) + below[1] * past : below[0];
}

/* Twice each rank, so that shared ranks stay whole. Differences within rounding error are ties. */
static sb_ids doubled_ranks(const sb_sample *sorted) {
    sb_ids ranks = {0};
    for (size_t first = 0, end = 0; first < sorted->count; first = end) {
        while (end < sorted->count &&
               fabs(sorted->items[end]) <= fabs(sorted->items[first]) * (1 + SB_ROUNDING))
            end++;
        while (ranks.count < end)
            sb_vec_push(&ranks, (uint32_t)(first + end + 1));
    }
    return ranks;
}

/* The chance that the ranks which fair coins pick sum to at most `bound`. */
static double exact_tail(const sb_ids *ranks, size_t bound) {
    double *ways = sb_alloc(bound + 1, sizeof *ways), total = 0;
    ways[0] = 1;
    for (size_t i = 0; i < ranks->count; i++)
        for (size_t sum = bound + 1; sum-- > ranks->items[i];)
            ways[sum] += ways[sum - ranks->items[i]];
    for (size_t sum = 0; sum <= bound; sum++)
        total += ways[sum];
    free(ways);
    return ldexp(total, -(int)ranks->count);
}

static double normal_tail(const sb_ids *ranks, size_t bound) {
    double mean = 0, variance = 0;
    for (size_t i = 0; i < ranks->count; i++) {
        double half = ranks->items[i] / 2.0;
        mean += half;
        variance += half * half;
    }
    return erfc((mean - (double)bound) / sqrt(2 * variance)) / 2;
}

double sb_signed_rank_p(const sb_sample *differences, double *shift) {
    sb_sample sorted = {0};
    sb_vec_reserve(&sorted, differences->count);
    for (size_t i = 0; i < differences->count; i++)
        if (differences->items[i] != 0)
            sb_vec_push(&sorted, differences->items[i]);
    qsort(sorted.items, sorted.count, sizeof *sorted.items, by_magnitude);
    sb_ids ranks = doubled_ranks(&sorted);
    size_t sums[2] = {0};
    for (size_t i = 0; i < ranks.count; i++)
        sums[sorted.items[i] > 0] += ranks.items[i];
    if (shift)
        *shift = (double)sums[1] - (double)sums[0];
    size_t lesser = SB_MIN(sums[0], sums[1]);
    double tail =
        ranks.count <= MOST_EXACT_RANKS ? exact_tail(&ranks, lesser) : normal_tail(&ranks, lesser);
    sb_vec_free(&sorted);
    sb_vec_free(&ranks);
    return fmin(1, 2 * tail);
}

/* The chance that `picks` of the ranks, taken at random, sum to `gap` or more from the middle. */
static double exact_rank_sum_p(const sb_ids *ranks, size_t picks, double gap) {
    size_t sums = ranks->count * (ranks->count + 1) + 1;
    double *ways = sb_alloc((picks + 1) * sums, sizeof *ways), extreme = 0, all = 0;
    ways[0] = 1;
    for (size_t i = 0; i < ranks->count; i++)
        for (size_t picked = SB_MIN(picks, i + 1); picked > 0; picked--)
            for (size_t sum = ranks->items[i]; sum < sums; sum++)
                ways[picked * sums + sum] += ways[(picked - 1) * sums + sum - ranks->items[i]];
    for (size_t sum = 0; sum < sums; sum++) {
        all += ways[picks * sums + sum];
        if (fabs((double)sum - (double)(picks * (ranks->count + 1))) >= gap)
            extreme += ways[picks * sums + sum];
    }
    free(ways);
    return extreme / all;
}

static double normal_rank_sum_p(const sb_ids *ranks, size_t picks, double gap) {
    double count = (double)ranks->count, squares = 0;
    for (size_t i = 0; i < ranks->count; i++)
        squares += pow(ranks->items[i] - (count + 1), 2);
    double variance = squares * (double)picks * (count - (double)picks) / (count * (count - 1));
    return gap > 0 ? erfc(gap / sqrt(2 * variance)) : 1;
}

double sb_rank_sum_p(const sb_sample *first, const sb_sample *second, double *shift) {
    *shift = 0;
    if (!first->count || !second->count)
        return NAN;
    sb_sample sorted = {0};
    sb_vec_append(&sorted, first->items, first->count);
    sb_vec_append(&sorted, second->items, second->count);
    sb_sample_sort(&sorted);
    sb_ids ranks = doubled_ranks(&sorted);
    for (size_t i = 0; i < first->count; i++) {
        const double *found =
            bsearch(&first->items[i], sorted.items, sorted.count, sizeof *sorted.items, by_value);
        *shift += ranks.items[found - sorted.items] - (double)(sorted.count + 1);
    }
    double p = ranks.count <= MOST_EXACT_RANKS
                   ? exact_rank_sum_p(&ranks, first->count, fabs(*shift))
                   : normal_rank_sum_p(&ranks, first->count, fabs(*shift));
    sb_vec_free(&sorted);
    sb_vec_free(&ranks);
    return p;
}

static int by_referent(const void *a, const void *b) {
    return by_value(*(double *const *)a, *(double *const *)b);
}

void sb_holm_correct(sb_sample *p) {
    SB_VEC(double *) sorted = {0};
    sb_vec_reserve(&sorted, p->count + 1);
    for (size_t i = 0; i < p->count; i++)
        if (!isnan(p->items[i]))
            sb_vec_push(&sorted, &p->items[i]);
    qsort(sorted.items, sorted.count, sizeof *sorted.items, by_referent);
    double least = 0;
    for (size_t rank = 0; rank < sorted.count; rank++) {
        least = fmax(least, *sorted.items[rank] * (double)(p->count - rank));
        *sorted.items[rank] = fmin(1, least);
    }
    sb_vec_free(&sorted);
}
