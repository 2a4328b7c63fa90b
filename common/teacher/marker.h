/* Marks the hypotheses of a run in this process: their accuracy as they come, and at the end the
 * score, for which Zulu's words leave out those that were asked. */
#pragma once

#include "common/teacher/teacher.h"

typedef struct {
    const sb_target *target;
    const sb_key *key;
    size_t longest; /* no test word is longer, so no longer word need be noted */
    sb_words test;
    sb_names asked;
    sb_symbols last_asked;
} sb_marker;

/* Borrows both. */
sb_marker sb_marker_new(const sb_target *target, const sb_key *key);
void sb_marker_free(sb_marker *marker);

/* Notes that the first `count` words of a batch were answered. */
void sb_marker_note(sb_marker *marker, const sb_words *words, size_t count);

/* The same as sb_teacher_accuracy, but the test words are drawn only once. */
double sb_marker_accuracy(sb_marker *marker, const sb_machine *hypothesis);
double sb_marker_score(const sb_marker *marker, const sb_machine *hypothesis);
