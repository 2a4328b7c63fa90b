#include "common/base/text.h"
#include "common/generate/generate.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

static sb_status try_shape(const char *source, sb_model *model, const char **method,
                           sb_error *error) {
    sb_shape shape;
    sb_key key = sb_key_from_seed(strlen(source));
    SB_TRY(sb_shape_parse(source, &shape, error));
    return sb_generate(&shape, &key, model, method, error);
}

/* Takes over `source`. */
static void expect_size(char *source, uint32_t size) {
    sb_model model = test_generated(source, size);
    sb_error error;
    assert_ok(sb_signature_check_machine(&model.signature, &model.machine, &error), &error);
    assert_int_equal(sb_machine_count(&model.machine), size);
    assert_int_equal(test_minimal_size(&model.machine), size);
    sb_model_free(&model);
    free(source);
}

static void automata_have_exactly_n_states(void **state) {
    (void)state;
    for (uint32_t n = 1; n <= 40; n++)
        for (uint32_t k = 1; k <= 4; k++) {
            expect_size(sb_format("dfa:n=%u,k=%u", n, k), n);
            expect_size(sb_format("mealy:n=%u,k=%u,outputs=2", n, k), n);
        }
}

static void obdds_have_every_size_up_to_the_most_that_fits(void **state) {
    (void)state;
    static const uint32_t most[] = {0, 3, 5, 7, 11, 19, 31};
    for (uint32_t m = 1; m < SB_COUNT(most); m++) {
        for (uint32_t n = 1; n <= most[m]; n += n == 1 ? 2 : 1)
            expect_size(sb_format("obdd:n=%u,m=%u", n, m), n);
        char *source = sb_format("obdd:n=%u,m=%u", most[m] + 1, m);
        sb_error error;
        assert_int_equal(try_shape(source, &(sb_model){0}, NULL, &error), SB_INVALID);
        assert_contains(error.message, "at most");
        free(source);
    }
}

static void dense_shapes_fall_back_and_say_so(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"obdd:n=100,m=50", "Nakamura's Appendix A"},
                                           {"obdd:n=1000,m=3200", "Nakamura's Appendix A"},
                                           {"obdd:n=5000,m=40", "even levels"}};
    for (size_t i = 0; i < SB_COUNT(cases); i++) {
        sb_model model = {0};
        const char *method = "";
        sb_error error;
        assert_ok(try_shape(cases[i][0], &model, &method, &error), &error);
        assert_string_equal(method, cases[i][1]);
        assert_int_equal(model.machine.size, strtoul(cases[i][0] + strlen("obdd:n="), NULL, 10));
        sb_model_free(&model);
    }
}

/* There are 24 minimal DFAs of two states over two letters. */
static void small_dfas_are_equally_likely(void **state) {
    (void)state;
    unsigned seen[32] = {0}, kinds = 0;
    for (uint64_t seed = 0; seed < 4800; seed++) {
        sb_model model = test_generated("dfa:n=2,k=2", seed);
        const uint32_t *next = model.machine.next.items;
        seen[model.machine.labels.items[0] << 4 | next[0] << 3 | next[1] << 2 | next[2] << 1 |
             next[3]]++;
        sb_model_free(&model);
    }
    for (size_t i = 0; i < SB_COUNT(seen); i++)
        if (seen[i]) {
            assert_in_range(seen[i], 150, 250);
            kinds++;
        }
    assert_int_equal(kinds, 24);
}

static void bad_shapes_name_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"dfa:n=10", "`k` is missing"},
        {"dfa:n=10,k=2,m=3", "unknown setting `m`"},
        {"dfa:n=ten,k=2", "`n` needs a whole number"},
        {"dfa:n=0,k=2", "at least 1"},
        {"dfa:n=1,n=2,k=2", "given twice"},
        {"dfa:n=1000001,k=2", "limit of 1000000"},
        {"dfa:n=2,k=65536", "limit of 65535"},
        {"dfa:n=1000000,k=33", "limit of 32000000 transitions"},
        {"mealy:n=2,k=2,outputs=1", "one output"},
        {"obdd:n=2,m=5", "no reduced OBDD has 2 nodes"},
        {"obdd:n=5,m=100001", "limit of 100000"},
    };
    for (size_t i = 0; i < SB_COUNT(cases); i++) {
        sb_error error;
        assert_int_not_equal(try_shape(cases[i][0], &(sb_model){0}, NULL, &error), SB_OK);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(automata_have_exactly_n_states),
        cmocka_unit_test(obdds_have_every_size_up_to_the_most_that_fits),
        cmocka_unit_test(dense_shapes_fall_back_and_say_so),
        cmocka_unit_test(small_dfas_are_equally_likely),
        cmocka_unit_test(bad_shapes_name_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
