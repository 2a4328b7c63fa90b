/* Picks a single test that parts a chain of twin tests evenly, and rebuilds the tree under it. */
#include "common/learn/own/obdd/balance.h"

enum {
    /* A chain is looked at when its length is a multiple of this. Short ones are cheap to sift. */
    LONG_CHAIN = 8,
    /* So many of its strings are judged, on so many of its nodes. That bounds the time. */
    CANDIDATES = 8,
    SAMPLE = 32,
    /* The test costs a query for each node, so it must part off more than one in this many. */
    LOPSIDED = 5
};

/* A tree node under the chain's top. They are listed breadth first. */
typedef struct {
    uint32_t at;
    uint32_t sides; /* a test's side 0 in the list */
    /* What is left of it on each side of the new test; size 0 if nothing. */
    sb_trees_node pruned[2];
} entry;

typedef struct {
    sb_lazy_obddas *lazy;
    uint32_t level;
    sb_ids twins; /* from the end of the chain to its top */
    SB_VEC(entry) entries;
    sb_ids nodes; /* at the leaves, in the entries' order */
} chain;

static sb_trees_node *tree_node(const chain *c, uint32_t at) {
    return &c->lazy->trees.nodes.items[at];
}

static void list_entries(chain *c) {
    sb_vec_push(&c->entries, (entry){sb_vec_last(&c->twins)});
    for (size_t i = 0; i < c->entries.count; i++) {
        const sb_trees_node *it = tree_node(c, c->entries.items[i].at);
        c->entries.items[i].sides = (uint32_t)c->entries.count;
        for (uint32_t side = 0; side < 2 && it->kind != SB_LEAF; side++)
            sb_vec_push(&c->entries, (entry){it->sides + side});
        if (it->kind == SB_LEAF && it->label != SB_MU)
            sb_vec_push(&c->nodes, it->label);
    }
}

/* The string that D(S) expects to part the nodes most evenly; SB_NONE if none does well enough. */
static sb_string choose_test(const chain *c) {
    size_t sample = SB_MIN(c->nodes.count, SAMPLE), most = sample / LOPSIDED;
    sb_string best = SB_NONE;
    for (size_t i = 0; i < CANDIDATES; i++) {
        sb_string r = tree_node(c, c->twins.items[i * c->twins.count / CANDIDATES])->label;
        size_t ones = 0;
        for (size_t k = 0; k < sample; k++)
            ones += sb_lazy_predict(c->lazy, c->nodes.items[k * c->nodes.count / sample], r);
        if (SB_MIN(ones, sample - ones) > most) {
            most = SB_MIN(ones, sample - ones);
            best = r;
        }
    }
    return best;
}

/* Writes a tree node, and points what is below it back at it. */
static void place(const chain *c, uint32_t at, sb_trees_node it) {
    *tree_node(c, at) = it;
    if (it.kind != SB_LEAF)
        tree_node(c, it.sides)->parent = tree_node(c, it.sides + 1)->parent = at;
    else if (it.label != SB_MU)
        c->lazy->trees.leaves.items[it.label] = at;
}

/* The test over these two sides, or the one side that is not empty. */
static sb_trees_node join(const chain *c, sb_trees_node test, sb_trees_node zero,
                          sb_trees_node one) {
    if (!zero.size || !one.size)
        return zero.size ? zero : one;
    test.sides = (uint32_t)c->lazy->trees.nodes.count;
    test.size = zero.size + one.size;
    (void)sb_vec_extend(&c->lazy->trees.nodes, 2);
    place(c, test.sides, zero);
    place(c, test.sides + 1, one);
    return test;
}

/* Puts a single test on r in place of the chain, over two copies of it. Each keeps mu, and the
 * nodes that gave its answer. */
static void insert_test(chain *c, sb_string r, const uint8_t *answers) {
    entry *entries = c->entries.items;
    for (size_t i = c->entries.count, leaf = c->nodes.count; i--;) {
        sb_trees_node it = *tree_node(c, entries[i].at);
        const entry *sides = &entries[entries[i].sides];
        if (it.kind != SB_LEAF)
            for (int side = 0; side < 2; side++)
                entries[i].pruned[side] = join(c, it, sides[0].pruned[side], sides[1].pruned[side]);
        else if (it.label == SB_MU)
            entries[i].pruned[0] = entries[i].pruned[1] = it;
        else
            entries[i].pruned[answers[--leaf]] = it;
    }
    c->lazy->balanced++;
    sb_trees_node test = {SB_SINGLE_TEST, r, .parent = tree_node(c, entries[0].at)->parent};
    place(c, entries[0].at, join(c, test, entries[0].pruned[0], entries[0].pruned[1]));
    for (uint32_t above = test.parent; above != SB_NONE; above = tree_node(c, above)->parent)
        tree_node(c, above)->size++;
}

static sb_status part(chain *c) {
    sb_queries *queries = &c->lazy->queries;
    list_entries(c);
    sb_string r = choose_test(c);
    if (r == SB_NONE)
        return SB_OK;
    for (size_t i = 0; i < c->nodes.count; i++)
        sb_queries_add(queries, sb_obddas_from(&c->lazy->s, c->nodes.items[i], r, false));
    SB_TRY(sb_queries_run(queries));
    /* The twin test on r gave some node 1, so only a 0 is in doubt. */
    if (memchr(queries->results.items, 0, queries->results.count))
        insert_test(c, r, queries->results.items);
    return SB_OK;
}

sb_status sb_balance(sb_lazy_obddas *lazy, uint32_t level) {
    chain c = {lazy, level};
    for (uint32_t at = tree_node(&c, lazy->trees.mu_leaves.items[level])->parent;
         at != SB_NONE && tree_node(&c, at)->kind == SB_TWIN_TEST; at = tree_node(&c, at)->parent)
        sb_vec_push(&c.twins, at);
    sb_status status = c.twins.count && c.twins.count % LONG_CHAIN == 0 ? part(&c) : SB_OK;
    sb_vec_free(&c.twins);
    sb_vec_free(&c.entries);
    sb_vec_free(&c.nodes);
    return status;
}
