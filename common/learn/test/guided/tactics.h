/* The kinds of test that the guided tester mixes. Each is aimed at one way in which a real system
 * hides a state. */
#pragma once

#include "common/learn/test/guided/hunter.h"

typedef struct {
    sb_walker walker;
    sb_words counterexamples; /* found so far */
    size_t longest;           /* of a test's middle part, which grows as a search goes on */
    sb_ids spelled;           /* two for each state: the words tried after it in order */
    bool sees_steps;          /* an answer labels every step, and not just the last */
    sb_ids swept;             /* by transition: the symbols tried after it as a dead end */
    sb_hunter hunter;
    const sb_words *asked; /* all the words so far, while it is worth hunting; else NULL */
} sb_tactician;

/* Before the first test of each hypothesis. */
void sb_tactician_survey(sb_tactician *tactician, const sb_machine *hypothesis);

void sb_tactician_free(sb_tactician *tactician);

typedef struct {
    /* Writes a test, after sb_walker_reset; or nothing, to give up its turn. */
    void (*write)(sb_tactician *tactician);
    double share; /* of the cost, before any has found more than others */
    /* Optional: where the hypothesis calls for it. */
    double (*more_share)(const sb_tactician *tactician);
} sb_tactic;

enum {
    SB_TACTICS = 12
};

extern const sb_tactic sb_tactics[SB_TACTICS];
