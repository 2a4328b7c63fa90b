/* A target's test words, Zulu's or covering ones as its rules say, and scoring
 * (docs/reference/contests.md).
 *
 * Zulu's words are drawn as in model/zulu_word.h, by the target's depth. The competition's own
 * server was not at hand, so the other details of its tests, and of its budgets, are ours. */
#pragma once

#include "common/model/zulu_word.h"
#include "common/teacher/teacher.h"

enum {
    SB_TEST_WORDS = 1800 /* as in the Zulu competition */
};

/* Says whether a word must stay out of a test. */
typedef struct {
    bool (*asked)(const void *context, sb_word word);
    const void *context;
} sb_exclusion;

/* Appends an even `count` of test words. Zulu's leave out the excluded ones (if `exclusion` is
 * given) where enough others exist. Covering ones do not, since a sparse target has too few to
 * spare. */
void sb_teacher_test_words(const sb_target *target, const sb_key *key,
                           const sb_exclusion *exclusion, size_t count, sb_words *words);

/* How many words the hypothesis answers as the target does; a Mealy word needs every output. */
size_t sb_teacher_score(const sb_target *target, const sb_words *words,
                        const sb_machine *hypothesis);

/* The same for answers from outside, one for each word. Refuses one of the wrong length. */
sb_status sb_teacher_score_labels(const sb_target *target, const sb_words *words,
                                  const sb_words *labels, uint32_t *right, sb_error *error);

/* Whether the hypothesis is wrong anywhere; `word` is then a shortest difference. */
bool sb_teacher_differs(const sb_target *target, const sb_machine *hypothesis, sb_symbols *word);
bool sb_teacher_is_exact(const sb_target *target, const sb_machine *hypothesis);

/* How many words of a test, with nothing excluded, the hypothesis gets right. One that is not exact
 * loses at least one. */
size_t sb_teacher_mark(const sb_target *target, const sb_key *key, const sb_machine *hypothesis);

/* The same, as a share. */
double sb_teacher_accuracy(const sb_target *target, const sb_key *key,
                           const sb_machine *hypothesis);
