/* Grows and climbs a discrimination tree. */
#include "common/learn/parts/tree.h"

static uint32_t add_node(sb_tree *tree, uint32_t parent, uint32_t outcome, uint32_t state) {
    uint32_t node = (uint32_t)tree->nodes.count;
    uint32_t height = parent == SB_NONE ? 0 : sb_tree_at(tree, parent)->height + 1;
    sb_vec_push(&tree->nodes,
                (sb_tree_node){parent, outcome, height, state, SB_NONE, {SB_NONE, SB_NONE}});
    if (state >= tree->leaves.count)
        sb_vec_resize(&tree->leaves, (size_t)state + 1);
    tree->leaves.items[state] = node;
    return node;
}

sb_tree sb_tree_new(void) {
    sb_tree tree = {0};
    add_node(&tree, SB_NONE, SB_NONE, 0);
    return tree;
}

void sb_tree_free(sb_tree *tree) {
    sb_vec_free(&tree->nodes);
    sb_vec_free(&tree->leaves);
    sb_words_free(&tree->suffixes);
    sb_map_free(&tree->more_children);
}

void sb_tree_branch(sb_tree *tree, uint32_t leaf, sb_word suffix) {
    sb_tree_at(tree, leaf)->suffix = (uint32_t)sb_words_count(&tree->suffixes);
    sb_words_add(&tree->suffixes, suffix);
}

static uint32_t *child_slot(sb_tree *tree, uint32_t node, uint32_t outcome) {
    return outcome < 2 ? &sb_tree_at(tree, node)->children[outcome]
                       : sb_map_at(&tree->more_children, sb_pair(node, outcome));
}

uint32_t sb_tree_add_leaf(sb_tree *tree, uint32_t parent, uint32_t outcome, uint32_t state) {
    uint32_t leaf = add_node(tree, parent, outcome, state);
    *child_slot(tree, parent, outcome) = leaf;
    return leaf;
}

void sb_tree_detach(sb_tree *tree, uint32_t node) {
    *child_slot(tree, sb_tree_at(tree, node)->parent, sb_tree_at(tree, node)->outcome) = SB_NONE;
}

uint32_t sb_tree_ancestor(const sb_tree *tree, uint32_t a, uint32_t b) {
    while (a != b) {
        if (sb_tree_at(tree, a)->height > sb_tree_at(tree, b)->height)
            a = sb_tree_at(tree, a)->parent;
        else
            b = sb_tree_at(tree, b)->parent;
    }
    return a;
}

uint32_t sb_tree_outcome_towards(const sb_tree *tree, uint32_t node, uint32_t below) {
    return sb_tree_at(tree, sb_tree_above(tree, below, sb_tree_at(tree, node)->height + 1))
        ->outcome;
}

uint32_t sb_tree_above(const sb_tree *tree, uint32_t node, uint32_t height) {
    while (sb_tree_at(tree, node)->height > height)
        node = sb_tree_at(tree, node)->parent;
    return node;
}
