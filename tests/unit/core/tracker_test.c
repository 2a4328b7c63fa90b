#include "common/model/tracker.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

/* Breaks, mends or copies a row, so that differences come and go at every depth. */
static void edit(sb_machine *moving, const sb_machine *fixed, sb_random *random, sb_ids *changed) {
    uint64_t choice = sb_random_below(random, 16);
    uint32_t original = (uint32_t)sb_random_below(random, fixed->size);
    uint32_t row = choice == 0 ? sb_machine_add(moving) : original;
    memcpy(sb_machine_next(moving, row), sb_machine_next(fixed, original),
           fixed->width * sizeof(uint32_t));
    memcpy(sb_machine_labels(moving, row), sb_machine_labels(fixed, original),
           fixed->label_width * sizeof(uint32_t));
    if (choice == 1)
        *sb_machine_labels(moving, row) ^= 1;
    if (choice >= 13)
        sb_machine_next(moving, row)[sb_random_below(random, fixed->width)] =
            (uint32_t)sb_random_below(random, moving->size);
    sb_vec_push(changed, row);
}

static void expect_fresh_result(sb_tracker *tracker, const sb_machine *fixed,
                                const sb_machine *moving, const sb_ids *changed) {
    sb_symbols tracked = {0}, fresh = {0};
    sb_tracker_note(tracker, changed);
    sb_comparison result =
        sb_tracker_compare(tracker, fixed, moving, &(uint64_t){UINT64_MAX}, &tracked);
    assert_int_equal(result, sb_machines_differ(fixed, moving, &fresh) ? SB_DIFFERENT : SB_SAME);
    assert_true(sb_word_equal(sb_word_of(&tracked), sb_word_of(&fresh)));
    sb_vec_free(&tracked);
    sb_vec_free(&fresh);
}

/* A change that runs out of work, and that the caller then takes back. */
static void abandon_a_change(sb_tracker *tracker, const sb_machine *fixed, sb_machine *moving,
                             sb_random *random) {
    sb_machine trial = sb_machine_copy(moving);
    sb_ids changed = {0};
    sb_symbols word = {0};
    edit(&trial, fixed, random, &changed);
    sb_tracker_note(tracker, &changed);
    if (sb_tracker_compare(tracker, fixed, &trial, &(uint64_t){40}, &word) != SB_UNDECIDED) {
        sb_machine kept = *moving;
        *moving = trial;
        trial = kept;
    }
    sb_machine_free(&trial);
    sb_vec_free(&changed);
    sb_vec_free(&word);
}

static void a_kept_search_agrees_with_a_fresh_one(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    for (uint32_t round = 0; round < 300; round++) {
        sb_machine fixed = test_random_machine(round % 2 ? SB_DFA : SB_MEALY, 1 + round % 37,
                                               1 + round % 3, &random);
        sb_machine moving = sb_machine_copy(&fixed);
        sb_tracker *tracker = sb_tracker_new();
        sb_ids changed = {0};
        for (int step = 0; step < 1000; step++) {
            changed.count = 0;
            for (uint64_t edits = sb_random_below(&random, 4); edits; edits--)
                edit(&moving, &fixed, &random, &changed);
            expect_fresh_result(tracker, &fixed, &moving, &changed);
            if (step % 5 == 0)
                abandon_a_change(tracker, &fixed, &moving, &random);
        }
        sb_vec_free(&changed);
        sb_tracker_free(tracker);
        sb_machine_free(&fixed);
        sb_machine_free(&moving);
    }
}

static void it_gives_up_past_its_ranks(void **state) {
    (void)state;
    sb_machine chain = sb_machine_new(SB_DFA, 2);
    sb_machine_resize(&chain, 100);
    for (uint32_t s = 0; s + 1 < chain.size; s++)
        sb_machine_next(&chain, s)[1] = s + 1;
    sb_tracker *tracker = sb_tracker_new();
    assert_int_equal(
        sb_tracker_compare(tracker, &chain, &chain, &(uint64_t){UINT64_MAX}, &(sb_symbols){0}),
        SB_UNDECIDED);
    assert_true(sb_tracker_gave_up(tracker));
    sb_tracker_free(tracker);
    sb_machine_free(&chain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kept_search_agrees_with_a_fresh_one),
        cmocka_unit_test(it_gives_up_past_its_ranks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
