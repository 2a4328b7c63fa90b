/* What the automaton learners show and name when they explain themselves. */
#pragma once

#include "common/learn/explain/narration.h"
#include "common/learn/parts/conjecture.h"

/* Each is for the arguments of SB_TELL: a stored string and then a word, a state's access string,
 * and the strings of some transitions as a list. */
const char *sb_told_string(const sb_conjecture *conjecture, uint32_t string, sb_word suffix);
const char *sb_told_state(const sb_conjecture *conjecture, uint32_t state);
const char *sb_told_transitions(const sb_conjecture *conjecture, const sb_ids *transitions);

static inline const char *sb_told_plain(const sb_conjecture *conjecture, sb_word word) {
    return sb_told_word(conjecture->oracle->narrator, word);
}

/* sb_learner.show, for a learner that starts with its table or its sifter. */
void sb_table_show(void *learner, sb_narrator *narrator);
void sb_sifter_show(void *learner, sb_narrator *narrator);
