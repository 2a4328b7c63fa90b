/* Puts a run's result into sentences. */
#include "client/cli/learning/summary.h"

#include "client/arguments/print.h"
#include "common/model/notation.h"

#include <math.h>

enum {
    LONGEST_DIFFERENCE = 400, /* bytes; a longer one would push the rest off the screen */
    /* The rule of three: n random tests all miss a mistake of chance 3/n one time in twenty. */
    RULE_OF_THREE = 3
};

static const char *how_it_ended(const json_t *result) {
    const char *ending = sb_json_text(result, "ending");
    if (!strcmp(ending, "tested"))
        return "Found no more counterexamples";
    if (!strcmp(ending, "correct"))
        return "Stopped as soon as the model was right";
    return !strcmp(ending, "budget") ? "Spent the budget" : "Stopped early";
}

static void add_difference(const sb_signature *signature, const json_t *result, sb_text *line) {
    sb_symbols word = {0};
    sb_text typed = {0};
    const json_t *difference = json_object_get(result, "difference");
    if (difference && sb_word_from_json(signature, difference, &word, &(sb_error){""}) == SB_OK) {
        sb_word_format(signature, sb_word_of(&word), &typed);
        sb_text_printf(line, "; the target has %lld, and they differ on %s",
                       sb_json_integer(result, "target_size"),
                       typed.count > LONGEST_DIFFERENCE ? "a long word, which --json gives"
                                                        : sb_text_string(&typed));
    }
    sb_vec_free(&word);
    sb_vec_free(&typed);
}

static void print_headline(const char *target, const sb_signature *signature,
                           const json_t *result) {
    const json_t *correct = json_object_get(result, "correct");
    const char *verdict = json_is_true(correct)    ? "Learned exactly"
                          : json_is_false(correct) ? "The model is wrong"
                                                   : "The model may be wrong";
    const sb_kind_traits *kind = &sb_kinds[signature->kind];
    json_int_t size = sb_json_integer(result, "size");
    sb_text line = {0};
    sb_text_printf(&line, "%s: %s, as %s %s of %lld %s%s", verdict, target, kind->article,
                   kind->title, size, kind->row, sb_plural(size));
    add_difference(signature, result, &line);
    sb_print("%s", line.items);
    sb_vec_free(&line);
    if (strcmp(sb_json_text(result, "ending"), "exact") != 0)
        sb_print("  ending       %s", how_it_ended(result));
}

/* All that can be said for a model that nobody has compared with its target. */
static void print_evidence(const json_t *result) {
    json_int_t passed = sb_json_integer(result, "tests_passed");
    json_int_t covered = sb_json_integer(result, "states_covered");
    if (!passed && !covered) {
        sb_print("  tested       no round of tests was finished, so no mistake is ruled out");
        return;
    }
    sb_print("  tested       the last %lld test queries showed no mistake", passed);
    if (covered)
        sb_print("  rules out    any other target of up to %lld states, but no larger one",
                 covered);
    else if (passed > RULE_OF_THREE)
        sb_print("  rules out    any mistake that more than 1 such test in %lld would show",
                 passed / RULE_OF_THREE);
}

static void print_counts(const json_t *result) {
    sb_print("  membership   %lld queries, %lld symbols", sb_json_integer(result, "membership"),
             sb_json_integer(result, "symbols"));
    if (sb_json_integer(result, "testing"))
        sb_print("  testing      %lld of those queries, and %lld of the cost",
                 sb_json_integer(result, "testing"), sb_json_integer(result, "testing_cost"));
    sb_print("  cost         %lld resets and symbols", sb_json_integer(result, "cost"));
    sb_print("  equivalence  %lld", sb_json_integer(result, "equivalence"));
    const json_t *earlier = json_object_get(result, "earlier");
    if (earlier)
        sb_print("  earlier      %lld membership and %lld equivalence queries in this attempt",
                 sb_json_integer(earlier, "membership"), sb_json_integer(earlier, "equivalence"));
    if (sb_json_integer(result, "reused"))
        sb_print("  reused       %lld answers from earlier runs",
                 sb_json_integer(result, "reused"));
    if (sb_json_integer(result, "outvoted"))
        sb_print("  noise        %lld replies were outvoted", sb_json_integer(result, "outvoted"));
    sb_print("  round trips  %lld", sb_json_integer(result, "round_trips"));
}

void sb_print_summary(const char *target, const sb_signature *signature, const json_t *result) {
    const json_t *correct = json_object_get(result, "correct");
    print_headline(target, signature, result);
    if (!json_is_boolean(correct))
        print_evidence(result);
    sb_print("  algorithm    %s", sb_json_text(result, "algorithm"));
    print_counts(result);
    const json_t *accuracy = json_object_get(result, "accuracy");
    if (accuracy && !json_is_true(correct)) /* rounded down, so that it cannot become 100% */
        sb_print("  accuracy     %.1f%% of the test words",
                 floor(1000 * json_real_value(accuracy)) / 10);
    sb_print("  time         %.3f s", json_real_value(json_object_get(result, "seconds")));
    if (sb_json_text(result, "log"))
        sb_print("  log          %s", sb_json_text(result, "log"));
    if (sb_json_text(result, "answers"))
        sb_print("  answers      %s", sb_json_text(result, "answers"));
    if (sb_json_text(result, "out"))
        sb_print("  hypothesis   %s", sb_json_text(result, "out"));
}
