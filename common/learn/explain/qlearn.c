/* Writes out `qlearn`'s access strings and trees for an explanation. */
#include "common/learn/explain/qlearn.h"

const char *sb_part_text(const sb_qlearn *q, sb_string string, uint32_t first, uint32_t end) {
    return sb_bits_text(q->queries.oracle->narrator, sb_pool_word(&q->pool, string), first, end);
}

const char *sb_node_text(const sb_qlearn *q, uint32_t node) {
    return sb_part_text(q, q->s.nodes.items[node].access, 0, sb_obddas_level(&q->s, node));
}

static sb_shown_node describe(const sb_qlearn *q, const sb_trees_node *node, uint32_t level) {
    if (node->kind != SB_LEAF)
        return (sb_shown_node){node->kind == SB_TWIN_TEST ? SB_SHOWN_TWIN_TEST : SB_SHOWN_TEST,
                               .label = sb_part_text(q, node->label, level, q->pool.m)};
    if (node->label == SB_MU)
        return (sb_shown_node){SB_SHOWN_MU, .label = "μ"};
    return (sb_shown_node){SB_SHOWN_LEAF, .label = sb_node_text(q, node->label),
                           .row = node->label};
}

/* Breadth first, where every test has both its sides: entries 2i + 1 and 2i + 2 are those of the
 * i-th test. */
static void show_tree(const sb_qlearn *q, uint32_t level, sb_narrator *narrator) {
    sb_ids queue = {0}, tests = {0};
    sb_show_tree(narrator, level);
    sb_vec_push(&queue, level);
    sb_vec_push(&tests, SB_NONE); /* above the root */
    for (size_t at = 0; at < queue.count; at++) {
        const sb_trees_node *node = &q->trees.nodes.items[queue.items[at]];
        sb_shown_node shown = describe(q, node, level);
        shown.parent = tests.items[(at + 1) / 2];
        shown.edge = at % 2 ? "0" : "1";
        uint32_t id = sb_show_node(narrator, shown);
        if (node->kind != SB_LEAF) {
            sb_vec_push(&tests, id);
            sb_vec_push(&queue, node->sides);
            sb_vec_push(&queue, node->sides + 1);
        }
    }
    sb_vec_free(&queue);
    sb_vec_free(&tests);
}

/* Trees that are only the leaf mu are left out, as is everything before the first node. */
void sb_qlearn_show(void *learner, sb_narrator *narrator) {
    const sb_qlearn *q = learner;
    bool begun = q->s.nodes.count > SB_SINKS;
    for (uint32_t node = 0; node < q->s.nodes.count; node++)
        sb_show_access(narrator, begun ? sb_node_text(q, node) : NULL);
    for (uint32_t level = 0; begun && level <= q->pool.m; level++)
        if (q->trees.nodes.items[level].kind != SB_LEAF)
            show_tree(q, level, narrator);
}
