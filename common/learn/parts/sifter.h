/* What the tree learners share: a hypothesis whose transitions are found by sifting.
 *
 * A transition's string is its state's access string and then its symbol. To sift it is to take it
 * down the discrimination tree: at each inner node, ask the string followed by the node's, and go
 * to the child for that outcome. The leaf where it comes to rest is the transition's target. When a
 * leaf is split, the transitions that rest there are opened, and sift on. */
#pragma once

#include "common/learn/parts/counterexample.h"
#include "common/learn/parts/tree.h"

typedef struct {
    sb_conjecture conjecture;
    sb_tree tree;
    sb_ids open;    /* the transitions that are still being sifted */
    sb_ids moving;  /* those of them in the batch */
    sb_ids node_of; /* by transition; SB_NONE if its string is an access string */
    sb_ids first_resting, next_resting; /* by node and by transition: linked lists */
    uint32_t labelled;  /* a Mealy machine's states before this one have their outputs */
    bool outputs_apart; /* they are asked on their own, though the first test would show them */
    /* If not 0, the target is a DFA known to reject every word of another length. */
    size_t only_length;
} sb_sifter;

/* One leaf, for a state whose transitions are open. */
sb_sifter sb_sifter_new(sb_oracle *oracle);

/* sb_learner.create and .free, for a learner that is a sifter. The second also serves one that
 * starts with a sifter, and has freed the rest. */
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
