/* Each cut of a bisection finds a change, within its bound on the steps. */
#include "common/base/random.h"
#include "common/learn/parts/bisection.h"
#include "tests/support/test.h"

#include <math.h>

enum {
    LONGEST = 70
};

static double weight_at(const void *weights_before, size_t position) {
    return ((const double *)weights_before)[position];
}

/* The steps that it takes to find an answer that changes just after `change`. */
static unsigned steps_to_find(sb_bisection search, size_t change) {
    while (sb_bisection_next(&search)) {
        assert_in_range(search.at, search.low + 1, search.high - 1);
        sb_bisection_narrow(&search, search.at <= change);
    }
    assert_int_equal(search.low, change);
    assert_int_equal(search.high, change + 1);
    return search.steps;
}

static void halving_and_galloping_keep_their_bounds(void **state) {
    (void)state;
    for (size_t high = 4; high <= LONGEST; high++)
        for (size_t change = 3; change < high; change++) {
            assert_true(steps_to_find((sb_bisection){3, high}, change) <=
                        ceil(log2((double)(high - 3))));
            assert_true(steps_to_find((sb_bisection){3, high, sb_cut_from_end}, change) <=
                        2 * log2((double)(high - change)) + 1);
        }
}

/* Any two steps at least halve the weight that is left, unless they find the change. */
static void a_likely_change_is_found_in_few_steps(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    for (size_t high = 1; high <= LONGEST; high++) {
        double before[LONGEST + 1] = {0};
        for (size_t i = 0; i < high; i++)
            before[i + 1] = before[i] + exp2(20 * sb_random_unit(&random));
        for (size_t change = 0; change < high; change++) {
            double bits = log2(before[high] / (before[change + 1] - before[change]));
            sb_bisection search = {0, high, sb_cut_by_weight, weight_at, before};
            assert_true(steps_to_find(search, change) <= 2 * bits + 2);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halving_and_galloping_keep_their_bounds),
        cmocka_unit_test(a_likely_change_is_found_in_few_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
