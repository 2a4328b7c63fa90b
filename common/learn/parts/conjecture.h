/* What every automaton learner keeps: a hypothesis whose states have access strings, and the batch
 * of membership queries that it is putting together.
 *
 * The outcome of a query `prefix suffix` is what the suffix shows of the state after the prefix: a
 * DFA's verdict, or a number that stands for a Mealy machine's outputs along the suffix. Through
 * outcomes, one learner serves both kinds. */
#pragma once

#include "common/learn/learner.h"
#include "common/learn/parts/prefixes.h"

typedef struct {
    sb_hypothesis hypothesis;
    sb_prefixes strings;
    sb_ids access; /* each state's string */

    sb_oracle *oracle;
    sb_words words, answers;
    sb_names outputs; /* a Mealy machine's outcomes */
} sb_conjecture;

/* One state, which leads to itself and has the empty access string. */
sb_conjecture sb_conjecture_new(sb_oracle *oracle);
void sb_conjecture_free(sb_conjecture *conjecture);

/* sb_learner.hypothesis, for a learner that starts with its conjecture. */
sb_hypothesis *sb_conjecture_hypothesis(void *learner);

/* As a Mealy machine does. Otherwise states have the labels, and an outcome is one label. */
static inline bool sb_labels_transitions(const sb_conjecture *conjecture) {
    return sb_kind_labels_transitions(conjecture->hypothesis.machine.kind);
}

/* Adds a state that behaves as `like` does, until more is known of it. */
uint32_t sb_conjecture_add(sb_conjecture *conjecture, uint32_t string, uint32_t like);

/* Transitions are numbered state * inputs + symbol. This stores the string of one: its state's
 * access string, then its symbol. */
uint32_t sb_conjecture_extend(sb_conjecture *conjecture, uint32_t transition);

static inline uint32_t sb_conjecture_target(const sb_conjecture *conjecture, uint32_t transition) {
    return conjecture->hypothesis.machine.next.items[transition];
}

void sb_conjecture_set_target(sb_conjecture *conjecture, uint32_t transition, uint32_t state);
void sb_conjecture_set_output(sb_conjecture *conjecture, uint32_t transition, uint32_t output);

/* Each adds to the batch a string, a state's or a transition's, followed by `suffix`. */
void sb_pose_string(sb_conjecture *conjecture, uint32_t string, sb_word suffix);
void sb_pose_state(sb_conjecture *conjecture, uint32_t state, sb_word suffix);
void sb_pose_transition(sb_conjecture *conjecture, uint32_t transition, sb_word suffix);
void sb_pose_word(sb_conjecture *conjecture, sb_word prefix, sb_word suffix);

/* Asks the batch, in one round trip, and starts a new one. After a failure `answers` covers a
 * leading part of it. */
sb_status sb_ask_posed(sb_conjecture *conjecture);

/* The outcome of query `index` of the batch last asked. */
uint32_t sb_outcome_of(sb_conjecture *conjecture, size_t index, size_t suffix_length);

/* A state's outcome on `symbol suffix`, given its successor's on `suffix` (SB_NONE for a Mealy
 * machine's on the empty word). Asks nothing. */
uint32_t sb_outcome_before(sb_conjecture *conjecture, uint32_t transition, uint32_t outcome);
