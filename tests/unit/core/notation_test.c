#include "common/base/csv.h"
#include "common/base/limits.h"
#include "common/model/assignment.h"
#include "common/model/notation.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

static sb_signature alphabet_of(sb_kind kind, const char *const *names) {
    sb_signature signature = {.kind = kind};
    for (; *names; names++, signature.inputs++)
        sb_names_add(&signature.input_names, *names);
    return signature;
}

static void expect_reading(const sb_signature *signature, const char *typed, size_t length,
                           const char *written) {
    sb_symbols word = {0};
    sb_text text = {0};
    sb_error error;
    assert_ok(sb_word_parse(signature, typed, &word, &error), &error);
    assert_int_equal(word.count, length);
    sb_word_format(signature, sb_word_of(&word), &text);
    assert_string_equal(text.items, written);
    sb_vec_free(&word);
    sb_vec_free(&text);
}

static void expect_refusal(const sb_signature *signature, const char *typed, const char *reason) {
    sb_symbols word = {0};
    sb_error error;
    assert_int_not_equal(sb_word_parse(signature, typed, &word, &error), SB_OK);
    assert_contains(error.message, reason);
    sb_vec_free(&word);
}

static void short_symbols_run_together(void **state) {
    (void)state;
    sb_signature signature = alphabet_of(SB_DFA, (const char *[]){"a", "b", "é", NULL});
    expect_reading(&signature, "abéa", 4, "abéa");
    expect_reading(&signature, " a b  é ", 3, "abé");
    expect_reading(&signature, "", 0, "ε");
    expect_reading(&signature, "ε", 0, "ε");
    expect_refusal(&signature, "aéc", "`c`, at position 3, is not in the alphabet (a, b, é)");
    expect_refusal(&signature, "a\xff", "`?`, at position 2");
    char *huge = memset(sb_alloc(SB_MAX_WORD + 2, 1), 'a', SB_MAX_WORD + 1);
    expect_refusal(&signature, huge, "over the limit of 1000000");
    free(huge);
    sb_signature_free(&signature);
}

static void long_symbols_are_spaced_and_may_hold_blanks(void **state) {
    (void)state;
    sb_signature signature = alphabet_of(SB_DFA, (const char *[]){"coin", "GET /", "x", NULL});
    expect_reading(&signature, "coin  GET / x ", 3, "coin GET / x");
    expect_refusal(&signature, "coin tea", "`tea`, at position 2");
    sb_signature_free(&signature);
}

static void assignments_read_back_at_every_length(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    char typed[200] = "";
    for (uint32_t variables = 1; variables < sizeof typed; variables++) {
        for (uint32_t v = 0; v < variables; v++)
            typed[v] = (char)('0' + sb_random_below(&random, 2));
        expect_reading(&(sb_signature){SB_OBDD, variables}, typed, sb_assignment_cells(variables),
                       typed);
    }
    expect_refusal(&(sb_signature){SB_OBDD, 3}, "0101", "4 bits, but there are 3 variables");
    expect_refusal(&(sb_signature){SB_OBDD, 3}, "0x1", "`x`, at position 2");
}

static void text_stays_text_in_messages_and_spreadsheets(void **state) {
    (void)state;
    sb_error error;
    sb_error_set(&error, "%s", "é\033[2J\xc2\x9b\n");
    assert_string_equal(error.message, "é?[2J???");
    json_t *row = test_json("{'a': '=1+1', 'b': -2, 'c': 'x,\\\"y', 'd': null}");
    sb_text csv = {0};
    sb_csv_add_row(&csv, row, (const char *[]){"a", "b", "c", "d", NULL});
    assert_string_equal(csv.items, "\"'=1+1\",-2,\"x,\"\"y\",\n");
    sb_vec_free(&csv);
    json_decref(row);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_symbols_run_together),
        cmocka_unit_test(long_symbols_are_spaced_and_may_hold_blanks),
        cmocka_unit_test(assignments_read_back_at_every_length),
        cmocka_unit_test(text_stays_text_in_messages_and_spreadsheets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
