/* A conjecture whose transitions are found by sifting their strings down a classification tree:
 * what the tree learners share. */
#pragma once

#include "common/learn/parts/counterexample.h"
#include "common/learn/parts/tree.h"

typedef struct {
    sb_conjecture conjecture;
    sb_tree tree;
    sb_ids open;        /* the transitions that are still being sifted */
    sb_ids places;      /* each transition's node; SB_NONE if its string is an access string */
    sb_ids first, rest; /* the transitions that came to rest at each node, as linked lists */
    sb_ids moving;      /* those in the batch */
    uint32_t labelled;  /* a Mealy machine's states before this one have their outputs */
    bool outputs_apart; /* they are asked on their own, though the first test would show them */
    /* If not 0, the target is a DFA known to reject every word of another length. */
    size_t only_length;
} sb_sifter;

/* One leaf, for a state whose transitions are open. */
sb_sifter sb_sifter_new(sb_oracle *oracle);
void sb_sifter_free(sb_sifter *sifter);

/* sb_learner.create and .free, for a learner that is a sifter and no more. */
void *sb_sifter_create(const sb_learner_setup *setup);
void sb_sifter_destroy(void *learner);

/* Each is an sb_learner.start. In the first a DFA's tree begins with a test on the empty string; in
 * the second it is one leaf, so the first hypothesis has one state. */
sb_status sb_sifter_start(void *learner);
sb_status sb_sifter_start_bare(void *learner);

/* Sifts the open transitions to their leaves, all together, one level a round trip. An outcome
 * that its node has not seen makes a new state. If the queries run out, each open transition leads
 * to a state that fits its answers so far. */
sb_status sb_sifter_close(sb_sifter *sifter);

/* Replaces a state's leaf by a test on `suffix`, which tells it from a new state with the access
 * string `string`. Opens the new state's transitions, and those into the old one. */
sb_status sb_sifter_split(sb_sifter *sifter, uint32_t state, uint32_t string, sb_word suffix);

/* The same, where the new state's access string is the string of a transition into the old one. */
sb_status sb_sifter_split_at(sb_sifter *sifter, sb_breakpoint breakpoint);

/* Takes a transition past a temporary node, where sb_sifter_close leaves it, by one level. */
sb_status sb_sifter_force(sb_sifter *sifter, uint32_t transition);

/* Opens the transitions that came to rest at a node, to be sifted again from there. */
void sb_sifter_reopen(sb_sifter *sifter, uint32_t node);

/* Opens every transition at the root. */
void sb_sifter_reopen_all(sb_sifter *sifter);
