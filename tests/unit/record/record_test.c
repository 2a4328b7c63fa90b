/* Records survive the round trip, and no bytes can upset the decoder. */
#include "common/record/exam.h"
#include "common/record/fit.h"
#include "common/teacher/scoring.h"
#include "tests/support/test.h"

static void draw_words(sb_random *random, uint32_t symbols, size_t count, sb_words *words) {
    for (size_t i = 0; i < count; i++) {
        for (size_t left = sb_random_below(random, 200); left; left--)
            sb_vec_push(&words->symbols, (sb_symbol)sb_random_below(random, symbols));
        sb_words_end(words);
        if (!sb_random_below(random, 4))
            sb_words_mark_continued(words);
    }
}

static void draw_ids(sb_random *random, sb_ids *ids) {
    uint64_t bound = 1ULL << sb_random_below(random, 33);
    for (size_t left = sb_random_below(random, 40); left; left--)
        sb_vec_push(ids, (uint32_t)sb_random_below(random, bound));
}

static sb_record draw_record(sb_random *random) {
    sb_record record = {.time = sb_random_bits(random) >> 1, .id = UINT32_MAX};
    if (sb_random_below(random, 2)) {
        size_t count = sb_random_below(random, 6);
        record.type = SB_RECORD_MEMBERSHIP;
        record.membership = (sb_membership_record){.session = sb_random_bits(random)};
        draw_words(random, 1U << sb_random_below(random, 17), count, &record.membership.words);
        draw_words(random, 2, count, &record.membership.answers);
    } else {
        record.type = SB_RECORD_EQUIVALENCE;
        record.equivalence = (sb_equivalence_record){.session = UINT64_MAX};
        draw_ids(random, &record.equivalence.hypothesis.next);
    }
    return record;
}

static void assert_same(const sb_record *a, const sb_record *b) {
    assert_true(a->type == b->type && a->time == b->time && a->id == b->id);
    if (a->type == SB_RECORD_EQUIVALENCE) {
        const sb_ids *first = &a->equivalence.hypothesis.next;
        assert_int_equal(first->count, b->equivalence.hypothesis.next.count);
        assert_memory_equal(first->items, b->equivalence.hypothesis.next.items,
                            first->count * sizeof *first->items);
        return;
    }
    const sb_words *first = &a->membership.words, *second = &b->membership.words;
    assert_int_equal(a->membership.session, b->membership.session);
    assert_int_equal(sb_words_count(first), sb_words_count(second));
    for (size_t i = 0; i < sb_words_count(first); i++) {
        assert_true(sb_word_equal(sb_words_at(first, i), sb_words_at(second, i)));
        assert_int_equal(sb_words_continues(first, i), sb_words_continues(second, i));
    }
}

static void records_read_back_and_shorter_or_changed_bytes_do_no_harm(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    for (int round = 0; round < 3000; round++) {
        sb_record written = draw_record(&random), read;
        sb_bytes bytes = {0};
        sb_error error;
        sb_record_encode(&written, &bytes);
        assert_ok(sb_record_decode(bytes.items, bytes.count, &read, &error), &error);
        assert_same(&written, &read);
        sb_record_free(&read);
        size_t place = sb_random_below(&random, bytes.count);
        assert_int_equal(sb_record_decode(bytes.items, place, &read, &error), SB_INVALID);
        bytes.items[round % 2 ? place : 0] = (uint8_t)sb_random_below(&random, 12);
        if (sb_record_decode(bytes.items, bytes.count, &read, &error) == SB_OK)
            sb_record_free(&read);
        sb_record_free(&written);
        sb_vec_free(&bytes);
    }
}

static size_t occurrences(const sb_words *words, sb_word word) {
    size_t count = 0;
    for (size_t i = 0; i < sb_words_count(words); i++)
        count += sb_word_equal(sb_words_at(words, i), word);
    return count;
}

static void tell(sb_asked *asked, uint64_t session, sb_symbol symbol) {
    sb_record record = {SB_RECORD_MEMBERSHIP, .membership = {session}};
    sb_words_add(&record.membership.words, (sb_word){(sb_symbol[]){symbol, symbol}, 2});
    sb_words_mark_continued(&record.membership.words);
    sb_asked_add(asked, &record);
    sb_record_free(&record);
}

static void a_test_leaves_out_continued_words_and_the_prefixes_that_were_answered(void **state) {
    (void)state;
    for (sb_kind kind = SB_DFA; kind <= SB_MEALY; kind++) {
        sb_model model = {{kind, 2}, sb_machine_new(kind, 2)};
        sb_machine_add(&model.machine);
        sb_rules rules = sb_rules_default();
        rules.test = SB_TEST_ZULU;
        sb_target *target = sb_target_new(&model, &rules);
        sb_asked asked = sb_asked_new(target);
        tell(&asked, 1, 0);
        tell(&asked, 2, 1);
        tell(&asked, 1, 1);
        sb_words test = {0};
        sb_exam_set(target, &(sb_key){0}, &asked, &test);
        const sb_symbol whole[] = {0, 0, 1, 1}, never_asked[] = {1, 1, 1, 1};
        assert_int_equal(sb_words_count(&test), SB_TEST_WORDS);
        assert_int_equal(occurrences(&test, (sb_word){whole, 4}), 0);
        assert_int_equal(occurrences(&test, (sb_word){whole, 3}) == 0, kind == SB_MEALY);
        assert_true(occurrences(&test, (sb_word){never_asked, 4}) > 0);
        sb_words_free(&test);
        sb_asked_free(&asked);
        sb_target_free(target);
    }
}

static bool fits(sb_word word, sb_word answer, uint32_t attempt) {
    sb_task task = {{SB_DFA, 2}, sb_rules_default()};
    sb_record record = {SB_RECORD_MEMBERSHIP, .id = 1};
    sb_words_add(&record.membership.words, word);
    sb_words_add(&record.membership.answers, answer);
    bool result = sb_record_fits(&record, attempt, &task);
    sb_record_free(&record);
    return result;
}

static void a_record_fits_only_its_own_attempt_and_alphabet(void **state) {
    (void)state;
    const sb_word none = {0}, one = {(sb_symbol[]){1}, 1}, two = {(sb_symbol[]){2}, 1};
    assert_true(fits(one, one, 1) && fits(none, one, 1));
    assert_false(fits(one, one, 2) || fits(two, one, 1) || fits(one, two, 1) || fits(one, none, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_read_back_and_shorter_or_changed_bytes_do_no_harm),
        cmocka_unit_test(a_test_leaves_out_continued_words_and_the_prefixes_that_were_answered),
        cmocka_unit_test(a_record_fits_only_its_own_attempt_and_alphabet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
