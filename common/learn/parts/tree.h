/* A discrimination tree, which Kearns and Vazirani (1994) call a classification tree. An inner node
 * holds a distinguishing string and has a child for each outcome seen; a leaf is a state. */
#pragma once

#include "common/base/map.h"
#include "common/model/word.h"

enum {
    SB_ROOT = 0
};

typedef struct {
    uint32_t parent;  /* SB_NONE at the root */
    uint32_t outcome; /* on the edge from the parent */
    uint32_t height;  /* edges from the root */
    uint32_t state;   /* a leaf's; at an inner node, one of those below it */
    uint32_t suffix;  /* the distinguishing string's number; SB_NONE at a leaf */
    uint32_t children[2];
    bool temporary; /* TTT's: the string is to be replaced, so sifting stops here */
} sb_tree_node;

typedef struct {
    SB_VEC(sb_tree_node) nodes;
    sb_ids leaves;        /* each state's */
    sb_words suffixes;    /* unused by an owner that numbers the strings itself */
    sb_map more_children; /* for outcomes past 1 */
} sb_tree;

/* One leaf, for state 0. */
sb_tree sb_tree_new(void);
void sb_tree_free(sb_tree *tree);

static inline sb_tree_node *sb_tree_at(const sb_tree *tree, uint32_t node) {
    return &tree->nodes.items[node];
}

static inline bool sb_tree_is_leaf(const sb_tree *tree, uint32_t node) {
    return sb_tree_at(tree, node)->suffix == SB_NONE;
}

/* Lends an inner node's distinguishing string, until the next one is set. */
static inline sb_word sb_tree_suffix(const sb_tree *tree, uint32_t node) {
    return sb_words_at(&tree->suffixes, sb_tree_at(tree, node)->suffix);
}

/* SB_NONE for an outcome not seen there. */
static inline uint32_t sb_tree_child(const sb_tree *tree, uint32_t node, uint32_t outcome) {
    return outcome < 2 ? sb_tree_at(tree, node)->children[outcome]
                       : sb_map_get(&tree->more_children, sb_pair(node, outcome));
}

/* Makes a leaf an inner node, as yet with no children. `suffix` must not be lent by the tree. */
void sb_tree_branch(sb_tree *tree, uint32_t leaf, sb_word suffix);

/* Hangs a new leaf, which becomes the state's, under an inner node. */
uint32_t sb_tree_add_leaf(sb_tree *tree, uint32_t parent, uint32_t outcome, uint32_t state);

/* Cuts a node off its parent. It keeps its own links, so the old subtree can still be read. */
void sb_tree_detach(sb_tree *tree, uint32_t node);

/* The lowest common ancestor: of two leaves, the node whose string tells their states apart. */
uint32_t sb_tree_ancestor(const sb_tree *tree, uint32_t a, uint32_t b);

/* The outcome on the edge that leads from `node` towards a node below it. */
uint32_t sb_tree_outcome_towards(const sb_tree *tree, uint32_t node, uint32_t below);

/* The node at `height` on the way from the root to `node`. */
uint32_t sb_tree_above(const sb_tree *tree, uint32_t node, uint32_t height);
