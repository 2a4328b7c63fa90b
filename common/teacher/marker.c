/* Notes the words that a run asks, and scores its hypotheses on test words. */
#include "common/teacher/marker.h"

#include "common/teacher/scoring.h"

sb_marker sb_marker_new(const sb_target *target, const sb_key *key) {
    return (sb_marker){target, key, sb_machine_depth(&target->machine) + SB_ZULU_MARGIN};
}

void sb_marker_free(sb_marker *marker) {
    sb_words_free(&marker->test);
    sb_names_free(&marker->asked);
    sb_vec_free(&marker->last_asked);
}

void sb_marker_note(sb_marker *marker, const sb_words *words, size_t count) {
    sb_symbols *word = &marker->last_asked;
    if (marker->target->task.rules.test == SB_TEST_COVERING)
        return;
    sb_vec_reserve(word, 1);
    for (size_t i = 0; i < count; i++) {
        if (!sb_words_continues(words, i))
            word->count = 0;
        size_t length = word->count;
        sb_symbols_add(word, sb_words_at(words, i));
        if (!sb_task_answers_prefixes(&marker->target->task))
            length = word->count;
        for (; length <= SB_MIN(word->count, marker->longest); length++)
            sb_names_add_bytes(&marker->asked, word->items, length * sizeof *word->items);
    }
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
