#include "client/bench/marker.h"

#include "common/base/clock.h"
#include "common/teacher/zulu.h"

#include <inttypes.h>

enum {
    CURVE_STEPS = 40 /* a curve keeps a point each time the queries grow by this fraction */
};

static sb_status note_words(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_marker *marker = (sb_marker *)oracle;
    sb_symbols *word = &marker->last_asked;
    sb_status status = sb_oracle_ask(oracle->below, words, answers);
    if (marker->target->task.rules.test == SB_TEST_COVERING)
        return status;
    sb_vec_reserve(word, 1);
    for (size_t i = 0; i < sb_words_count(answers); i++) {
        if (!sb_words_continues(words, i))
            word->count = 0;
        size_t length = word->count;
        sb_symbols_add(word, sb_words_at(words, i));
        if (!sb_task_answers_prefixes(oracle->task))
            length = word->count;
        for (; length <= SB_MIN(word->count, marker->longest); length++)
            sb_names_add_bytes(&marker->asked, word->items, length * sizeof *word->items);
    }
    return status;
}

sb_marker sb_marker_new(sb_oracle *below, const sb_target *target, const sb_key *key) {
    return (sb_marker){sb_oracle_filter(below, note_words, sb_oracle_pass_equivalence, NULL),
                       target, key, sb_machine_depth(&target->machine) + SB_ZULU_MARGIN};
}

void sb_marker_free(sb_marker *marker) {
    sb_words_free(&marker->test);
    sb_names_free(&marker->asked);
    sb_vec_free(&marker->last_asked);
    sb_vec_free(&marker->curve);
}

/* A hypothesis that is not exact loses at least one word, as in sb_teacher_mark. */
static double share_right(const sb_marker *marker, const sb_words *test,
                          const sb_machine *hypothesis) {
    size_t right = sb_teacher_score(marker->target, test, hypothesis);
    right -= right == SB_TEST_WORDS && !sb_teacher_is_exact(marker->target, hypothesis);
    return (double)right / SB_TEST_WORDS;
}

double sb_marker_accuracy(sb_marker *marker, const sb_machine *hypothesis) {
    if (sb_machine_identical(&marker->target->machine, hypothesis))
        return 1;
    if (!sb_words_count(&marker->test))
        sb_teacher_test_words(marker->target, marker->key, NULL, SB_TEST_WORDS, &marker->test);
    return share_right(marker, &marker->test, hypothesis);
}

void sb_marker_add_point(sb_marker *marker, const sb_machine *hypothesis, uint64_t queries) {
    double start = sb_seconds();
    if (queries < marker->next_point)
        marker->curve.count--;
    else
        marker->next_point = queries + queries / CURVE_STEPS + 1;
    sb_vec_push(&marker->curve, (struct sb_mark){queries, sb_marker_accuracy(marker, hypothesis)});
    marker->seconds += sb_seconds() - start;
}

json_t *sb_marker_curve(const sb_marker *marker) {
    sb_text text = {0};
    for (size_t i = 0; i < marker->curve.count; i++)
        sb_text_printf(&text, "%s%" PRIu64 ":%.3f", i ? " " : "", marker->curve.items[i].queries,
                       marker->curve.items[i].accuracy);
    json_t *curve = json_string(sb_text_string(&text));
    sb_vec_free(&text);
    return curve;
}

static bool was_asked(const void *asked, sb_word word) {
    return sb_names_find_bytes(asked, word.length ? (const void *)word.symbols : "",
                               word.length * sizeof *word.symbols) != SB_NONE;
}

double sb_marker_score(const sb_marker *marker, const sb_machine *hypothesis) {
    if (sb_machine_identical(&marker->target->machine, hypothesis))
        return 1;
    sb_words test = {0};
    sb_teacher_test_words(marker->target, marker->key, &(sb_exclusion){was_asked, &marker->asked},
                          SB_TEST_WORDS, &test);
    double share = share_right(marker, &test, hypothesis);
    sb_words_free(&test);
    return share;
}
