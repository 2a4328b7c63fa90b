/* A tree of words with a label on each: what a machine showed after the word's last symbol. Node 0
 * is the empty word, and nodes are numbered in the order in which they were added.
 *
 * Most nodes have one child, so children are a linked list, newest first. A node that has many also
 * gets a row, which finds each by its symbol. */
#pragma once

#include "common/model/machine.h"

typedef struct {
    uint32_t first_child, sibling;
    uint32_t row; /* where it starts in `rows`; 0 for none */
    sb_symbol symbol, label;
} sb_prefix_node;

typedef struct {
    SB_VEC(sb_prefix_node) nodes;
    sb_ids rows;
    uint32_t inputs;
} sb_prefix_tree;

sb_prefix_tree sb_prefix_tree_new(uint32_t inputs, sb_symbol root_label);
void sb_prefix_tree_free(sb_prefix_tree *tree);

/* SB_NONE if there is none. */
static inline uint32_t sb_prefix_tree_child(const sb_prefix_tree *tree, uint32_t node,
                                            uint32_t symbol) {
    const sb_prefix_node *nodes = tree->nodes.items;
    if (nodes[node].row)
        return tree->rows.items[nodes[node].row + symbol];
    uint32_t child = nodes[node].first_child;
    while (child != SB_NONE && nodes[child].symbol != symbol)
        child = nodes[child].sibling;
    return child;
}

/* Adds a child that the node lacks, and gives it. */
uint32_t sb_prefix_tree_add(sb_prefix_tree *tree, uint32_t node, sb_symbol symbol, sb_symbol label);
