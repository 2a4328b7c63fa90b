/* Counterexample analysis, after Rivest and Schapire (1993). */
#pragma once

#include "common/learn/parts/bisection.h"
#include "common/learn/parts/conjecture.h"

/* Whether the machine is wrong on the word. If so, a word with outputs and its answer are cut after
 * the first mismatch, so that for every kind the last cell of the answer is the wrong one. */
bool sb_refutes(const sb_machine *machine, sb_word *word, sb_word *answer);

/* The first word of a batch on which the machine is wrong; false if there is none. */
bool sb_find_counterexample(const sb_machine *machine, const sb_words *words,
                            const sb_words *answers, sb_verdict *verdict);

/* One step of a learner that starts with its conjecture. */
typedef sb_status sb_refinement(void *learner, sb_word counterexample, sb_word answer);

/* Repeats the step for as long as the word remains a counterexample. */
sb_status sb_refine_fully(sb_conjecture *conjecture, sb_refinement *step, sb_word counterexample,
                          sb_word answer);

/* A transition whose string `suffix` tells from the access string of its supposed target. */
typedef struct {
    uint32_t transition;
    sb_word suffix; /* part of the counterexample */
} sb_breakpoint;

/* Replaces ever longer prefixes of a counterexample by the access strings of the states that they
 * lead to. With none replaced the answer is the target's, and with all of them the hypothesis's;
 * a bisection finds a step at which it changes. */
sb_status sb_find_breakpoint(sb_conjecture *conjecture, sb_word counterexample, sb_word answer,
                             sb_cut *cut, sb_breakpoint *breakpoint);

/* Makes an automaton give a word this answer. From where the word first comes back to a state, its
 * path is laid through new copies of the states. */
void sb_graft(sb_machine *automaton, sb_word word, sb_word answer);
