/* Zulu's test words and scoring (docs/contests.md). */
#pragma once

#include "common/model/zulu_word.h"
#include "common/teacher/teacher.h"

enum {
    SB_TEST_WORDS = 1800
};

/* Says whether a word must stay out of a test. */
typedef struct {
    bool (*asked)(const void *context, sb_word word);
    const void *context;
} sb_exclusion;

/* Appends `count` test words, leaving out the excluded ones (if `exclusion` is given) where enough
 * others exist. An OBDD's take each value equally often, in random order, unless it is constant. */
void sb_teacher_test_words(const sb_target *target, const sb_key *key,
                           const sb_exclusion *exclusion, size_t count, sb_words *words);

/* How many words the hypothesis answers as the target does; a Mealy word needs every output. */
size_t sb_teacher_score(const sb_target *target, const sb_words *words,
                        const sb_machine *hypothesis);

/* The share of a test, with nothing excluded, that the hypothesis gets right. */
double sb_teacher_accuracy(const sb_target *target, const sb_key *key,
                           const sb_machine *hypothesis);
