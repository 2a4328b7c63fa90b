/* A conjecture whose transitions are found by sifting their strings down a classification tree:
 * what the tree learners share. */
#pragma once

#include "common/learn/automaton/conjecture.h"
#include "common/learn/automaton/tree.h"

typedef struct {
    sb_conjecture conjecture;
    sb_tree tree;
    sb_ids open;        /* the transitions that are still being sifted */
    sb_ids places;      /* the node that each transition has reached */
    sb_ids first, rest; /* the transitions that came to rest at each node, as linked lists */
    sb_ids moving;      /* those in the batch */
    uint32_t labelled;  /* a Mealy machine's states before this one have their outputs */
    /* If not 0, the target is a DFA known to reject every word of another length. */
    size_t only_length;
} sb_sifter;

/* One leaf, for a state whose transitions are open. */
sb_sifter sb_sifter_new(sb_oracle *oracle);
void sb_sifter_free(sb_sifter *sifter);

/* sb_learner.create and .free, for a learner that is a sifter and no more. */
void *sb_sifter_create(const sb_learner_setup *setup);
void sb_sifter_destroy(void *learner);

/* Asks a DFA about the empty word. With `branch`, the empty string becomes the root's test. */
sb_status sb_sifter_label_start(sb_sifter *sifter, bool branch);

/* Sifts the open transitions to their leaves, all together, one level a round trip. An outcome
 * that its node has not seen makes a new state. If the queries run out, each open transition leads
 * to a state that fits its answers so far. */
sb_status sb_sifter_close(sb_sifter *sifter);

/* Replaces a state's leaf by a test on `suffix`, which tells it from a new state with the access
 * string `string`. Opens the new state's transitions, and those into the old one. */
sb_status sb_sifter_split(sb_sifter *sifter, uint32_t state, uint32_t string, sb_word suffix);

/* Opens every transition at the root. */
void sb_sifter_reopen_all(sb_sifter *sifter);
