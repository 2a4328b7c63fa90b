/* An observation tree: every output that a Mealy machine has shown, in a prefix tree that can also
 * be climbed and searched. It is an oracle too, which asks below only for what it lacks.
 *
 * Its clock is its count of nodes, so that a search can pass over what it has seen before. */
#pragma once

#include "common/oracle/oracle.h"
#include "common/oracle/prefix_tree.h"

typedef struct {
    uint32_t parent;
    uint32_t grown; /* the first time at which all that is under it was there */
} sb_observation_links;

/* Two nodes, or a node and a state, that one word reaches from two places. */
typedef struct {
    uint32_t node, other;
} sb_node_pair;

typedef struct {
    sb_oracle oracle;
    sb_prefix_tree known;
    SB_VEC(sb_observation_links) links; /* by node */
    uint32_t live; /* where the teacher stands, if its word may be continued; else SB_NONE */
    sb_words words, answers;
    sb_symbols witness;
    SB_VEC(sb_node_pair) pairs;
    uint32_t time; /* the count of nodes when `grown` was last brought up to date */
    size_t steps;  /* taken so far in searches of the tree */
} sb_observations;

/* Borrows `below`. */
sb_observations sb_observations_over(sb_oracle *below);
void sb_observations_free(sb_observations *tree);

static inline const sb_prefix_node *sb_observation_at(const sb_observations *tree, uint32_t node) {
    return &tree->known.nodes.items[node];
}

/* SB_NONE where the symbol has not been tried. */
static inline uint32_t sb_observations_child(const sb_observations *tree, uint32_t node,
                                             uint32_t symbol) {
    return sb_prefix_tree_child(&tree->known, node, symbol);
}

/* Moves `*node` as far along the word as is known, and gives the rest. */
sb_word sb_observations_follow(const sb_observations *tree, uint32_t *node, sb_word word);

/* Records a word with its outputs, such as a counterexample, and gives its node. */
uint32_t sb_observations_add(sb_observations *tree, sb_word word, sb_word outputs);

/* Moves `*node` along `word`, asking for what is not known. If the teacher is live at the last
 * known node, that continues its word and is no new query. */
sb_status sb_observe(sb_observations *tree, uint32_t *node, sb_word word);

/* Asks the whole words that the caller has put in `words`, in one round trip. */
sb_status sb_observe_batch(sb_observations *tree);

/* Appends the symbols, and their outputs if wanted, from `ancestor` down to `node`. */
void sb_observations_spell(const sb_observations *tree, uint32_t ancestor, uint32_t node,
                           sb_symbols *word, sb_symbols *outputs);

/* The time now: the count of nodes. From here on, each node's `grown` is right as of that time. */
uint32_t sb_observations_time(sb_observations *tree);

/* Two nodes are apart if some word, a witness, is known from both with different outputs. Gives the
 * node under `a` at which a shortest witness ends, or SB_NONE. Quickest where `a` has less.
 * `since` is 0, or a time at which they were not apart: only what has grown since is searched. */
uint32_t sb_observations_apart(sb_observations *tree, uint32_t a, uint32_t b, uint32_t since);

/* Moves `*node` along a shortest witness for two nodes that are apart, asking as need be. */
sb_status sb_observe_witness(sb_observations *tree, uint32_t *node, uint32_t a, uint32_t b);

/* The end of a shortest known word on which the machine is wrong, or SB_NONE. */
uint32_t sb_observations_conflict(sb_observations *tree, const sb_machine *machine);
