/* Words that tell a machine's states apart. */
#pragma once

#include "common/learn/parts/tree.h"
#include "common/model/machine.h"

/* A classification tree with a leaf for each state of a minimal automaton, in which two states
 * part at a shortest word that tells them apart. The strings above a leaf identify its state. */
sb_tree sb_splitting_tree(const sb_machine *minimal);

/* A characterising set: the tree's strings, each once, or the empty word if it has none. */
sb_words sb_characterising_set(const sb_tree *tree);

/* Lee and Yannakakis's tree (1994), whose strings never merge two states that they have yet to tell
 * apart. A leaf holds several states where no such string splits them. */
sb_tree sb_valid_splitting_tree(const sb_machine *minimal);

/* One or more words that between them tell a state from all others: its path through the adaptive
 * sequence of the `valid` tree, if one is given, and strings of `tree` for the states left. */
sb_words sb_hybrid_identifiers(const sb_machine *minimal, const sb_tree *tree, const sb_tree *valid,
                               uint32_t state);
