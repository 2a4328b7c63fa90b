/* Grows the classification trees, and sifts strings through them. */
#include "common/learn/parts/obdd/trees.h"

/* Turns a leaf into a test, with `node` on `side` and the leaf's old label on the other. */
static void grow(sb_trees *trees, uint32_t *leaf, sb_trees_kind kind, sb_string r, uint32_t node,
                 bool side) {
    uint32_t test = *leaf, sides = (uint32_t)trees->nodes.count;
    sb_trees_node old = trees->nodes.items[test];
    sb_trees_node added = {SB_LEAF, node, 0, kind == SB_TWIN_TEST ? r : old.last_twin, test, 1};
    sb_trees_node grown = {kind, r, sides, .parent = old.parent, .size = 1};
    old.parent = test;
    sb_vec_push(&trees->nodes, side ? old : added);
    sb_vec_push(&trees->nodes, side ? added : old);
    trees->nodes.items[test] = grown;
    for (uint32_t above = test; above != SB_NONE; above = trees->nodes.items[above].parent)
        trees->nodes.items[above].size++;
    *leaf = sides + !side;
    sb_vec_resize(&trees->leaves, node + 1);
    trees->leaves.items[node] = sides + side;
}

sb_trees sb_trees_new(sb_queries *queries) {
    sb_trees trees = {queries};
    uint32_t m = queries->pool->m;
    for (uint32_t level = 0; level < m; level++) {
        sb_vec_push(&trees.nodes, (sb_trees_node){SB_LEAF, SB_MU, .parent = SB_NONE, .size = 1});
        sb_vec_push(&trees.mu_leaves, level);
    }
    sb_vec_push(&trees.nodes, (sb_trees_node){SB_LEAF, 0, .parent = SB_NONE, .size = 1});
    sb_vec_push(&trees.leaves, m);
    sb_trees_add_single_test(&trees, 0, sb_pool_zeros(queries->pool), 1, true);
    return trees;
}

void sb_trees_free(sb_trees *trees) {
    sb_vec_free(&trees->nodes);
    sb_vec_free(&trees->mu_leaves);
    sb_vec_free(&trees->leaves);
    sb_vec_free(&trees->active);
}

uint32_t sb_trees_next_level(const sb_trees *trees, uint32_t level) {
    while (trees->nodes.items[level].kind == SB_LEAF)
        level++;
    return level;
}

uint32_t sb_trees_add_twin_test(sb_trees *trees, uint32_t level, sb_string r, uint32_t node) {
    uint32_t test = trees->mu_leaves.items[level];
    grow(trees, &trees->mu_leaves.items[level], SB_TWIN_TEST, r, node, true);
    return test;
}

uint32_t sb_trees_add_single_test(sb_trees *trees, uint32_t old, sb_string r, uint32_t node,
                                  bool side) {
    uint32_t test = trees->leaves.items[old];
    grow(trees, &trees->leaves.items[old], SB_SINGLE_TEST, r, node, side);
    return test;
}

sb_splice sb_trees_experiment(const sb_trees *trees, const sb_string_sift *sift) {
    const sb_trees_node *test = &trees->nodes.items[sift->at];
    bool hat = test->kind == SB_TWIN_TEST && sift->hat_first != sift->halfway;
    return (sb_splice){sift->string, sift->level, test->label, hat};
}

void sb_trees_descend(const sb_trees *trees, sb_string_sift *sift, bool value) {
    const sb_trees_node *test = &trees->nodes.items[sift->at];
    bool side = value != sb_trees_experiment(trees, sift).flipped;
    sift->halfway = test->kind == SB_TWIN_TEST && side && !sift->halfway;
    if (!sift->halfway) {
        sift->at = test->sides + side;
        sift->steps++;
    }
}

sb_status sb_trees_sift(sb_trees *trees, sb_string_sift *sifts, size_t count) {
    sb_vec_resize(&trees->active, count);
    uint32_t *active = trees->active.items;
    for (uint32_t i = 0; i < count; i++)
        active[i] = i;
    while (count) {
        size_t going = 0;
        for (size_t i = 0; i < count; i++)
            if (trees->nodes.items[sifts[active[i]].at].kind != SB_LEAF) {
                sb_queries_add(trees->queries, sb_trees_experiment(trees, &sifts[active[i]]));
                active[going++] = active[i];
            }
        count = going;
        SB_TRY(sb_queries_run(trees->queries));
        for (size_t i = 0; i < count; i++)
            sb_trees_descend(trees, &sifts[active[i]], trees->queries->results.items[i]);
    }
    return SB_OK;
}
