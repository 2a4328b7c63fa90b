/* An observation tree: every output that a Mealy machine has shown, as a tree of input words. It is
 * an oracle too, which asks below only for what it lacks. Node 0 is the empty word. */
#pragma once

#include "common/oracle/oracle.h"

typedef struct {
    uint32_t parent, first_child, sibling;
    uint32_t row;             /* where its children are in `rows`, once it has several; else 0 */
    sb_symbol symbol, output; /* on the edge from the parent */
    uint32_t grown;           /* the first time at which all that is under it was there */
} sb_observation;

/* Two nodes, or a node and a state, that one word reaches from two places. */
typedef struct {
    uint32_t node, other;
} sb_node_pair;

typedef struct {
    sb_oracle oracle;
    SB_VEC(sb_observation) nodes;
    sb_ids rows;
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

static inline const sb_observation *sb_observation_at(const sb_observations *tree, uint32_t node) {
    return &tree->nodes.items[node];
}

/* SB_NONE where the symbol has not been tried. */
static inline uint32_t sb_observations_child(const sb_observations *tree, uint32_t node,
                                             uint32_t symbol) {
    const sb_observation *parent = sb_observation_at(tree, node);
    if (parent->row)
        return tree->rows.items[parent->row + symbol];
    uint32_t child = parent->first_child;
    while (child != SB_NONE && sb_observation_at(tree, child)->symbol != symbol)
        child = sb_observation_at(tree, child)->sibling;
    return child;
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
