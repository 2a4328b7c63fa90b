#include "tests/support/test.h"

#include "client/program/batch.h"
#include "common/base/random.h"
#include "common/model/notation.h"

/* The same batch by way of jansson's tree. */
static bool read_tree(const sb_signature *signature, const sb_text *line, sb_words *words) {
    json_t *message = json_loadb(line->items, line->count, JSON_REJECT_DUPLICATES, NULL);
    const json_t *queries = json_object_get(message, "membership");
    bool valid = json_object_size(message) == 1 && json_is_array(queries);
    sb_words_clear(words);
    for (size_t i = 0; valid && i < json_array_size(queries); i++) {
        const json_t *query = json_array_get(queries, i),
                     *rest = json_object_get(query, "continue");
        valid = json_object_size(query) <= 1 &&
                sb_word_from_json(signature, rest ? rest : query, &words->symbols,
                                  &(sb_error){""}) == SB_OK;
        sb_words_end(words);
        if (rest)
            sb_words_mark_continued(words);
    }
    json_decref(message);
    return valid;
}

static void assert_same(const sb_words *a, const sb_words *b) {
    assert_int_equal(sb_words_count(a), sb_words_count(b));
    for (size_t i = 0; i < sb_words_count(a); i++) {
        assert_true(sb_word_equal(sb_words_at(a, i), sb_words_at(b, i)));
        assert_int_equal(sb_words_continues(a, i), sb_words_continues(b, i));
    }
}

/* Two rounds in three, the line is damaged. */
static void assert_reads_as_jansson(const sb_signature *signature, const char *valid) {
    static const char noise[] = "ab01 \",[]{}\\\t:";
    sb_random random = sb_random_from(sb_key_from_seed(1));
    sb_words words = {0}, expected = {0};
    sb_text line = {0};
    int accepted = 0;
    for (int round = 0; round < 30000; round++) {
        line.count = 0;
        sb_text_add(&line, valid);
        for (int edits = round % 3; edits; edits--)
            line.items[sb_random_below(&random, line.count)] =
                noise[sb_random_below(&random, sizeof noise)];
        bool read = sb_batch_read(signature, line.items, line.count, &words);
        assert_int_equal(read, read_tree(signature, &line, &expected));
        if (read)
            assert_same(&words, &expected);
        accepted += read;
    }
    assert_in_range(accepted, 10000, 15000);
    sb_vec_free(&line);
    sb_words_free(&words);
    sb_words_free(&expected);
}

static void words_parse_alike(void **state) {
    (void)state;
    static const char *const names[] = {"a", "b", " a", "a,b", "\"", "\\", "\t", "]"};
    sb_signature signature = {SB_DFA, SB_COUNT(names)};
    for (size_t i = 0; i < SB_COUNT(names); i++)
        sb_names_add(&signature.input_names, names[i]);
    assert_reads_as_jansson(&signature, "{\"membership\": [[\"a\", \"b\"], [], {\"continue\": "
                                        "[\"\\\"\", \"\\t\"]}, [ \" a\",\"a,b\" ,\"]\"]] } ");
    sb_signature_free(&signature);
}

static void assignments_parse_alike(void **state) {
    (void)state;
    assert_reads_as_jansson(&(sb_signature){SB_OBDD, 18},
                            "{\"membership\":[\"011010011101001011\", \"100000000000000110\"]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_parse_alike),
        cmocka_unit_test(assignments_parse_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
