/* The thrifty learner: Nakamura's QLearn-pi-OBDD without condition C3 (docs/obdd-learners.md).
 *
 * It keeps conditions C1 and C2, so every node of S is a distinct node of the target D. But an edge
 * need only end at some level where its string reaches a node, not at the first. That drops the
 * tests behind QLearn's n^2 term: an edge is repaired when a counterexample blames it.
 *
 * An edge's string never changes, and the edge moves at most once for each state of a level's tree.
 * So there are at most 4n^2 repairs and equivalence queries, and at most 4n^2(ceil(log2 m) + 10)
 * membership queries. */
#include "common/learn/own/obdd/thrifty.h"

#include "common/learn/own/obdd/balance.h"
#include "common/learn/own/obdd/blame.h"
#include "common/learn/own/obdd/probes.h"
#include "common/learn/own/obdd/scan.h"

enum {
    REPLAY_STEPS = 4096 /* edges followed, about, in trying the latest answers after a repair */
};

typedef struct {
    sb_draft draft;
    sb_blame blame;
    sb_scan scan;
    sb_probes probes;
} thrifty;

/* Gives v an edge labelled r or r^, straight to the sink that this string is known to reach. */
static void guess_edge(sb_draft *draft, uint32_t v, sb_string r, bool hat, bool value) {
    sb_string string = sb_pool_join(&draft->pool, sb_obddas_from(&draft->s, v, r, hat));
    sb_draft_set_edge(draft, sb_obddas_edge_of(&draft->s, v, string), string, value,
                      SB_EDGE_GUESSED, string);
}

/* The node that the edge's string reaches at `level`, where it passes the twin test on r. */
static uint32_t add_node(sb_draft *draft, uint32_t edge, uint32_t level, sb_string r) {
    uint32_t v = sb_draft_add_node(draft, edge, level, r);
    guess_edge(draft, v, r, false, true);
    guess_edge(draft, v, r, true, false);
    return v;
}

/* Fig. 7 without steps 14 and 15. The node may also lie beside the edge's end, not on the edge. */
static void new_branching_node(sb_draft *draft, uint32_t edge, uint32_t level, sb_string r) {
    sb_obddas_edge old = draft->s.edges.items[edge];
    sb_string witness = draft->history.items[edge].witness;
    uint32_t v = add_node(draft, edge, level, r);
    sb_trees_add_twin_test(&draft->trees, level, r, v);
    if (level < sb_obddas_level(&draft->s, old.to))
        sb_draft_set_edge(draft, sb_obddas_edge_of(&draft->s, v, old.string), old.string, old.to,
                          old.to < SB_SINKS ? SB_EDGE_GUESSED : SB_EDGE_INHERITED, witness);
}

/* Fig. 6 without steps 5 and 7. The edge's string sifts to its end, but the rest of e tells them
 * apart. */
static void node_split(sb_draft *draft, uint32_t edge, sb_string e) {
    uint32_t old = draft->s.edges.items[edge].to, level = sb_obddas_level(&draft->s, old);
    uint32_t v = add_node(draft, edge, level, sb_trees_last_twin(&draft->trees, old));
    bool value = sb_queries_value(&draft->queries, e);
    sb_trees_add_single_test(&draft->trees, old, e, v, value);
    guess_edge(draft, v, e, false, value);
}

/* The node that the link's string reaches, or SB_MU for a new one. A suspect is taken on trust: if
 * it is the wrong node of its level, a later counterexample will blame the swap. */
static sb_status classify(sb_draft *draft, const sb_link *link, uint32_t *node) {
    *node = link->suspect;
    if (link->suspect != SB_NONE)
        return SB_OK;
    sb_string string = draft->s.edges.items[link->edge].string;
    sb_string_sift sift = {string, link->level, .at = link->level, link->edge};
    SB_TRY(sb_trees_sift(&draft->trees, &sift, 1));
    *node = sb_trees_result(&draft->trees, &sift);
    if (*node == SB_MU) /* of a balanced tree's leaves mu, this is the one to grow */
        draft->trees.mu_leaves.items[link->level] = sift.at;
    return SB_OK;
}

/* The blamed link shows that its edge's string reaches, at the link's level, a node of D other than
 * the edge's end. That node is known or new, and becomes the end. */
static sb_status repair(thrifty *t, sb_string e) {
    sb_draft *draft = &t->draft;
    sb_link link;
    SB_TRY(sb_blame_find(&t->blame, draft, e, &link));
    sb_obddas_edge edge = draft->s.edges.items[link.edge];
    sb_edge_history *history = &draft->history.items[link.edge];
    bool is_swap = link.level == sb_obddas_level(&draft->s, edge.to);
    sb_splice gives_one = {edge.string, link.level, e, !sb_queries_value(&draft->queries, e)};
    sb_string witness = is_swap ? history->witness : sb_pool_join(&draft->pool, gives_one);
    size_t asked = draft->queries.answered;
    uint32_t node;
    SB_TRY(classify(draft, &link, &node));
    if (node == SB_MU) {
        new_branching_node(draft, link.edge, link.level, witness);
        return sb_balance(draft, link.level);
    }
    if (node == edge.to) {
        node_split(draft, link.edge, e);
    } else {
        sb_scan_note_climb(&t->scan, history, (uint32_t)(draft->queries.answered - asked));
        sb_draft_move(draft, link.edge, node, SB_EDGE_BLAMED, witness);
    }
    return SB_OK;
}

/* An answer already paid for that D(S) gets wrong, or SB_NONE. */
static sb_string free_counterexample(thrifty *t) {
    const sb_queries *queries = &t->draft.queries;
    size_t most = SB_MIN(1 + REPLAY_STEPS / t->blame.path.count, SB_RECENT);
    for (size_t age = 0; age < most && age < queries->answered; age++) {
        bool value;
        sb_word assignment = sb_queries_recent(queries, age, &value);
        if (sb_draft_refuted_by(&t->draft, assignment, value))
            return sb_pool_intern(&t->draft.pool, assignment);
    }
    return SB_NONE;
}

static bool has_root_edge(const sb_draft *draft) {
    return draft->s.edges.items[SB_ROOT_EDGE].to != SB_NONE;
}

/* The first answer labels the dummy root's edge, which goes to the sink that it names. */
static void set_root_edge(sb_draft *draft, sb_string string) {
    sb_draft_set_edge(draft, SB_ROOT_EDGE, string, sb_queries_value(&draft->queries, string),
                      SB_EDGE_GUESSED, string);
    draft->moved.count = 0;
}

static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    thrifty *t = learner;
    sb_string e;
    SB_TRY(sb_queries_record(&t->draft.queries, counterexample, answer.symbols[0], &e));
    if (!has_root_edge(&t->draft)) {
        set_root_edge(&t->draft, e);
        return SB_OK;
    }
    for (; e != SB_NONE; e = free_counterexample(t)) {
        SB_TRY(repair(t, e));
        SB_TRY(sb_scan_moved(&t->scan, &t->draft));
    }
    return SB_OK;
}

static sb_status search(void *learner, sb_verdict *verdict) {
    thrifty *t = learner;
    sb_queries *queries = &t->draft.queries;
    sb_string e = sb_pool_zeros(&t->draft.pool);
    bool value;
    if (!has_root_edge(&t->draft)) {
        SB_TRY(sb_queries_ask(queries, (sb_splice){.tail = e}, &value));
        set_root_edge(&t->draft, e);
    }
    SB_TRY(sb_probes_search(&t->probes, &t->draft, &e));
    verdict->equal = e == SB_NONE;
    if (e != SB_NONE) {
        sb_symbols_set(&verdict->counterexample, sb_pool_word(&t->draft.pool, e));
        sb_symbols_set(&verdict->answer, (sb_word){&(sb_symbol){sb_queries_value(queries, e)}, 1});
    }
    return SB_OK;
}

static void *create(const sb_learner_setup *setup) {
    thrifty *t = sb_alloc(1, sizeof *t);
    sb_draft_init(&t->draft, setup->uncached);
    sb_blame_init(&t->blame);
    sb_scan_init(&t->scan);
    t->probes.random = sb_random_from(setup->key);
    return t;
}

static sb_status start(void *learner) {
    (void)learner;
    return SB_OK;
}

static sb_hypothesis *hypothesis(void *learner) {
    return &((thrifty *)learner)->draft.s.hypothesis;
}

static void destroy(void *learner) {
    thrifty *t = learner;
    sb_draft_free(&t->draft);
    sb_blame_free(&t->blame);
    sb_scan_free(&t->scan);
    sb_probes_free(&t->probes);
    free(t);
}

const sb_learner sb_learner_thrifty = {
    .name = "thrifty",
    .summary = "QLearn that repairs edges on demand, and searches by odds that it learns",
    .bounds = "at most 4n^2 equivalence and 4n^2(ceil(log2 m) + 10) membership queries",
    .source = "Sibyl, docs/obdd-learners.md",
    .kinds = SB_FOR(SB_OBDD),
    .create = create,
    .start = start,
    .refine = refine,
    .search = search,
    .hypothesis = hypothesis,
    .free = destroy,
};
