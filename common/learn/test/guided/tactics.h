/* The kinds of test that the guided tester mixes. Each is aimed at one way in which a real system
 * hides a state. */
#pragma once

#include "common/learn/test/guided/walker.h"

typedef struct {
    sb_walker walker;
    sb_words counterexamples; /* found so far */
    size_t longest;           /* of a test's middle part, which grows as a search goes on */
    sb_ids spelled;           /* two for each state: the words tried after it in order */
    bool sees_steps;          /* an answer labels every step, and not just the last */
    sb_ids swept;             /* by transition: the symbols tried after it as a dead end */
} sb_tactician;

void sb_tactician_free(sb_tactician *tactician);

typedef struct {
    /* Writes a test, after sb_walker_reset; or nothing, to give up its turn. */
    void (*write)(sb_tactician *tactician);
    double share; /* of the cost, before any has found more than others */
    double (*more_share)(const sb_survey *survey); /* optional: where the hypothesis calls for it */
} sb_tactic;

enum {
    SB_TACTICS = 12
};

extern const sb_tactic sb_tactics[SB_TACTICS];
