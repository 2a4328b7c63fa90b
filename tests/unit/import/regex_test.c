/* Random expressions, against the C library's matcher. */
#include "client/import/source.h"
#include "tests/support/test.h"

#include <regex.h>

enum {
    EXPRESSIONS = 500,
    PARTS = 6,
    LONGEST_WORD = 5
};

/* Each part combines earlier ones; the last is the expression. */
static char *random_expression(sb_random *random) {
    static const char *const atoms[] = {"a", "b", "c", "[ab]", "[^a]", ".", "[a-c]"};
    static const char *const repeats[] = {"*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}"};
    char *parts[PARTS];
    for (size_t i = 0; i < PARTS; i++) {
        const char *atom = atoms[sb_random_below(random, SB_COUNT(atoms))];
        const char *last = i ? parts[i - 1] : atom;
        const char *other =
            sb_random_below(random, 2) && i ? parts[sb_random_below(random, i)] : atom;
        uint64_t choice = sb_random_below(random, 3);
        if (choice == 0)
            parts[i] =
                sb_format("(%s)%s", last, repeats[sb_random_below(random, SB_COUNT(repeats))]);
        else
            parts[i] = sb_format("%s%s%s", other, choice == 1 ? "|" : "", last);
    }
    for (size_t i = 0; i + 1 < PARTS; i++)
        free(parts[i]);
    return parts[PARTS - 1];
}

static void check_words(const sb_machine *dfa, const regex_t *reference, const char *expression) {
    for (size_t length = 0, count = 1; length <= LONGEST_WORD; length++, count *= 3) {
        for (size_t code = 0; code < count; code++) {
            sb_symbol symbols[LONGEST_WORD];
            char typed[LONGEST_WORD + 1] = "";
            for (size_t i = 0, rest = code; i < length; i++, rest /= 3)
                typed[i] = (char)('a' + (symbols[i] = rest % 3));
            if (sb_machine_accepts(dfa, (sb_word){symbols, length}) !=
                !regexec(reference, typed, 0, NULL, 0))
                fail_msg("%s is wrong on `%s`", expression, typed);
        }
    }
}

static void expressions_match_what_posix_matches(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    for (int i = 0; i < EXPRESSIONS; i++) {
        char *expression = random_expression(&random);
        char *source = sb_format("regex:%s|[abc]∅", expression);
        char *anchored = sb_format("^(%s)$", expression);
        regex_t reference;
        assert_int_equal(regcomp(&reference, anchored, REG_EXTENDED | REG_NOSUB), 0);
        sb_source loaded;
        sb_error error;
        assert_ok(sb_source_load(source, &(sb_source_options){0}, &loaded, &error), &error);
        check_words(&loaded.model.machine, &reference, expression);
        sb_source_free(&loaded);
        regfree(&reference);
        free(anchored);
        free(source);
        free(expression);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(expressions_match_what_posix_matches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
