/* Minimising over a care set, against truth tables. */
#include "common/learn/own/minimize/minimize.h"

#include "tests/support/machines.h"
#include "tests/support/test.h"

static sb_machine random_obdd(uint32_t m, sb_random *random) {
    uint32_t size = (uint32_t)sb_random_below(random, 40);
    sb_machine any = test_random_machine(SB_OBDD, size, m, random);
    sb_machine reduced = sb_machine_minimal(&any);
    sb_machine_free(&any);
    return reduced;
}

static void agrees_on_the_care_set_and_never_grows(void **state) {
    (void)state;
    uint32_t shrunk = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        sb_random random = sb_random_from(sb_key_from_seed(seed));
        uint32_t m = 1 + seed % 9;
        sb_machine function = random_obdd(m, &random), care = random_obdd(m, &random);
        sb_machine small = sb_obdd_minimize(&function, &care, 1, seed, &(bool){false});
        for (sb_symbol a = 0; !(a >> m); a++)
            if (sb_machine_accepts(&care, (sb_word){&a, 1}))
                assert_int_equal(sb_machine_accepts(&small, (sb_word){&a, 1}),
                                 sb_machine_accepts(&function, (sb_word){&a, 1}));
        assert_int_equal(sb_machine_count(&small), test_minimal_size(&small));
        assert_in_range(sb_machine_count(&small), 1, sb_machine_count(&function));
        shrunk += care.start >= SB_SINKS && small.size < function.size;
        sb_machine_free(&function);
        sb_machine_free(&care);
        sb_machine_free(&small);
    }
    assert_true(shrunk > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_on_the_care_set_and_never_grows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
