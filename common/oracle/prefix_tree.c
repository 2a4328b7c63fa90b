/* Growing a prefix tree. */
#include "common/oracle/prefix_tree.h"

enum {
    MOST_LISTED = 2, /* children: a list of so few is searched as quickly as a row */
    ROW_SHARE = 16   /* a row must be this fraction full, which bounds its memory for each child */
};

sb_prefix_tree sb_prefix_tree_new(uint32_t inputs, sb_symbol root_label) {
    sb_prefix_tree tree = {.inputs = inputs};
    sb_vec_push(&tree.nodes, (sb_prefix_node){SB_NONE, SB_NONE, .label = root_label});
    sb_vec_resize(&tree.rows, 1);
    return tree;
}

void sb_prefix_tree_free(sb_prefix_tree *tree) {
    sb_vec_free(&tree->nodes);
    sb_vec_free(&tree->rows);
}

static void give_row_if_due(sb_prefix_tree *tree, uint32_t node) {
    sb_prefix_node *nodes = tree->nodes.items;
    uint32_t children = 0;
    for (uint32_t child = nodes[node].first_child; child != SB_NONE; child = nodes[child].sibling)
        children++;
    if (children <= MOST_LISTED || children < tree->inputs / ROW_SHARE)
        return;
    nodes[node].row = (uint32_t)tree->rows.count;
    uint32_t *row = sb_vec_extend(&tree->rows, tree->inputs);
    memset(row, 0xff, tree->inputs * sizeof *row);
    for (uint32_t child = nodes[node].first_child; child != SB_NONE; child = nodes[child].sibling)
        row[nodes[child].symbol] = child;
}

uint32_t sb_prefix_tree_add(sb_prefix_tree *tree, uint32_t node, sb_symbol symbol,
                            sb_symbol label) {
    uint32_t child = (uint32_t)tree->nodes.count, sibling = tree->nodes.items[node].first_child;
    sb_vec_push(&tree->nodes, (sb_prefix_node){SB_NONE, sibling, 0, symbol, label});
    sb_prefix_node *parent = &tree->nodes.items[node];
    parent->first_child = child;
    if (parent->row)
        tree->rows.items[parent->row + symbol] = child;
    else if (sibling != SB_NONE)
        give_row_if_due(tree, node);
    return child;
}
