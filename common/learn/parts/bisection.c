/* Where a bisection cuts. */
#include "common/learn/parts/bisection.h"

size_t sb_cut_in_half(const sb_bisection *search) {
    return search->low + (search->high - search->low) / 2;
}

bool sb_bisection_next(sb_bisection *search) {
    if (search->high - search->low <= 1)
        return false;
    search->at = search->cut ? search->cut(search) : sb_cut_in_half(search);
    search->steps++;
    return true;
}

size_t sb_cut_from_end(const sb_bisection *search) {
    size_t middle = sb_cut_in_half(search);
    bool stride_fits = (search->high - middle) >> search->steps;
    return stride_fits ? search->high - ((size_t)1 << search->steps) : middle;
}

/* Twice the mean of the weights before two positions. */
static double weights_before(const sb_bisection *search, size_t a, size_t b) {
    return search->weight_before(search->context, a) + search->weight_before(search->context, b);
}

size_t sb_cut_by_weight(const sb_bisection *search) {
    double goal = weights_before(search, search->low, search->high);
    sb_bisection inner = {search->low, search->high - 1};
    while (sb_bisection_next(&inner))
        sb_bisection_narrow(&inner, weights_before(search, inner.at, inner.at + 1) < goal);
    return inner.high;
}
