/* Polling backs off where it does not pay. */
#include "common/base/memory.h"
#include "common/base/vigil.h"
#include "tests/support/test.h"

/* How many waits go without a vigil before the next has one. */
static unsigned rests(sb_vigil *vigil) {
    unsigned count = 0;
    for (sb_vigil_begin(vigil); !vigil->until; sb_vigil_begin(vigil)) {
        assert_false(sb_vigil_lasts(vigil));
        count++;
    }
    return count;
}

static void wait_in_vain(sb_vigil *vigil) {
    while (sb_vigil_lasts(vigil)) {
    }
}

/* The message comes at the given poll, however slow this machine is. */
static void be_answered(sb_vigil *vigil, int polls) {
    vigil->until += 3600;
    while (polls--)
        assert_true(sb_vigil_lasts(vigil));
}

static void a_distant_peer_is_seldom_polled_for(void **state) {
    (void)state;
    sb_vigil vigil = {0};
    for (unsigned failures = 0; failures < 14; failures++) {
        assert_int_equal(rests(&vigil), SB_MIN((1U << failures) - 1, 1023));
        wait_in_vain(&vigil);
    }
}

static void only_a_message_that_comes_during_a_vigil_shortens_the_rest(void **state) {
    (void)state;
    for (int polls = 1; polls <= 2; polls++) {
        sb_vigil vigil = {.rest = 7};
        assert_int_equal(rests(&vigil), 0);
        be_answered(&vigil, polls);
        assert_int_equal(rests(&vigil), 0);
        wait_in_vain(&vigil);
        assert_int_equal(rests(&vigil), polls == 1 ? 15 : 7);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_distant_peer_is_seldom_polled_for),
        cmocka_unit_test(only_a_message_that_comes_during_a_vigil_shortens_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
