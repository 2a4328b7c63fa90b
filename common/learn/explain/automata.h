/* What the automaton learners show and name when they explain themselves. */
#pragma once

#include "common/learn/explain/narration.h"
#include "common/learn/parts/conjecture.h"

/* Each is for the arguments of SB_EXPLAIN: a stored string, a state's access string, the strings of
 * some transitions as a list, and any word. */
const char *sb_string_text(const sb_conjecture *conjecture, uint32_t string);
const char *sb_state_text(const sb_conjecture *conjecture, uint32_t state);
const char *sb_transitions_text(const sb_conjecture *conjecture, const sb_ids *transitions);

static inline const char *sb_input_text(const sb_conjecture *conjecture, sb_word word) {
    return sb_word_text(conjecture->oracle->narrator, word);
}

/* sb_learner.show, for a learner that starts with its table or its sifter. */
void sb_table_show(void *learner, sb_narrator *narrator);
void sb_sifter_show(void *learner, sb_narrator *narrator);
