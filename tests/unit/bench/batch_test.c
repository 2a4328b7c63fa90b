#include "tests/support/test.h"

#include "client/program/batch.h"
#include "common/base/random.h"

static void assert_parser_agrees(const sb_signature *signature, const sb_text *line,
                                 const sb_words *scanned) {
    json_t *message;
    sb_error error;
    sb_words parsed = {0};
    assert_ok(sb_json_parse(line->items, line->count, &message, &error), &error);
    assert_ok(
        sb_batch_from_json(signature, json_object_get(message, "membership"), &parsed, &error),
        &error);
    assert_int_equal(sb_words_count(&parsed), sb_words_count(scanned));
    for (size_t i = 0; i < sb_words_count(&parsed); i++)
        assert_true(sb_word_equal(sb_words_at(&parsed, i), sb_words_at(scanned, i)));
    sb_words_free(&parsed);
    json_decref(message);
}

/* Two rounds in three, the line is damaged. */
static void assert_scans_as_parsed(const sb_signature *signature, const char *valid) {
    static const char noise[] = "ab01 \",[]{}\\\t:";
    sb_random random = sb_random_from(sb_key_from_seed(1));
    sb_words words = {0};
    sb_text line = {0};
    int scanned = 0;
    for (int round = 0; round < 30000; round++) {
        line.count = 0;
        sb_text_add(&line, valid);
        for (int edits = round % 3; edits; edits--)
            line.items[sb_random_below(&random, line.count)] =
                noise[sb_random_below(&random, sizeof noise)];
        if (sb_batch_scan(signature, line.items, line.count, &words)) {
            assert_parser_agrees(signature, &line, &words);
            scanned++;
        }
    }
    assert_in_range(scanned, 10000, 15000);
    sb_vec_free(&line);
    sb_words_free(&words);
}

static void scanned_words_parse_alike(void **state) {
    (void)state;
    static const char *const names[] = {"a", "b", " a", "a,b", "\"", "\\", "\t", "]"};
    sb_signature signature = {SB_DFA, SB_COUNT(names)};
    for (size_t i = 0; i < SB_COUNT(names); i++)
        sb_names_add(&signature.input_names, names[i]);
    assert_scans_as_parsed(&signature,
                           "{\"membership\": [[\"a\", \"b\"], [], [ \" a\",\"a,b\" ,\"]\"]] } ");
    sb_signature_free(&signature);
}

static void scanned_assignments_parse_alike(void **state) {
    (void)state;
    assert_scans_as_parsed(&(sb_signature){SB_OBDD, 18},
                           "{\"membership\":[\"011010011101001011\", \"100000000000000110\"]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scanned_words_parse_alike),
        cmocka_unit_test(scanned_assignments_parse_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
