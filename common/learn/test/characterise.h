/* Words that tell a machine's states apart. */
#pragma once

#include "common/learn/parts/tree.h"
#include "common/model/machine.h"

/* A classification tree with a leaf for each state of a minimal automaton, in which two states
 * part at a shortest word that tells them apart. The strings above a leaf identify its state. */
sb_tree sb_splitting_tree(const sb_machine *minimal);

/* A characterising set: the tree's strings, each once, or the empty word if it has none. */
sb_words sb_characterising_set(const sb_tree *tree);
