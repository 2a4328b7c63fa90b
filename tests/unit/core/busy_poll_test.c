/* Polling backs off where it does not pay. */
#include "common/base/busy_poll.h"
#include "common/base/memory.h"
#include "tests/support/test.h"

/* How many waits go without polling before the next has some. */
static unsigned rests(sb_busy_poll *busy_poll) {
    unsigned count = 0;
    for (sb_busy_poll_begin(busy_poll); !busy_poll->until; sb_busy_poll_begin(busy_poll)) {
        assert_false(sb_busy_poll_lasts(busy_poll));
        count++;
    }
    return count;
}

static void wait_in_vain(sb_busy_poll *busy_poll) {
    while (sb_busy_poll_lasts(busy_poll)) {
    }
}

/* The message comes at the given poll, however slow this machine is. */
static void be_answered(sb_busy_poll *busy_poll, int polls) {
    busy_poll->until += 3600;
    while (polls--)
        assert_true(sb_busy_poll_lasts(busy_poll));
}

static void a_distant_peer_is_seldom_polled_for(void **state) {
    (void)state;
    sb_busy_poll busy_poll = {0};
    for (unsigned failures = 0; failures < 14; failures++) {
        assert_int_equal(rests(&busy_poll), SB_MIN((1U << failures) - 1, 1023));
        wait_in_vain(&busy_poll);
    }
}

static void only_a_message_that_comes_during_polling_shortens_the_rest(void **state) {
    (void)state;
    for (int polls = 1; polls <= 2; polls++) {
        sb_busy_poll busy_poll = {.rest = 7};
        assert_int_equal(rests(&busy_poll), 0);
        be_answered(&busy_poll, polls);
        assert_int_equal(rests(&busy_poll), 0);
        wait_in_vain(&busy_poll);
        assert_int_equal(rests(&busy_poll), polls == 1 ? 15 : 7);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_distant_peer_is_seldom_polled_for),
        cmocka_unit_test(only_a_message_that_comes_during_polling_shortens_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
