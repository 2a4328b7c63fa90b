/* The thrifty learner: Nakamura's QLearn-pi-OBDD (qlearn.c) with edges that are repaired lazily.
 *
 * It keeps his OBDD with access strings S and his trees, and conditions C1 and C2: every node of S
 * is a distinct node of the target D, and the trees tell them apart. It gives up C3. An edge has a
 * fixed string, and need only end at some level where that string reaches a node, not at the first.
 * The tests that uphold C3 are QLearn's n^2 term, and most of them find nothing.
 *
 * The first hypothesis is the constant 1. Then `refine` takes each counterexample through:
 * 1. Analysis (analysis.h): find a wrong edge, and a level where its string reaches a node.
 * 2. Repair: end the edge at that node, which may be new. No other edge is tested. Moving it to a
 *    known node is a correction, and finds nothing new.
 * 3. Scan (scan.h): test the edges just made or moved, where that is likely to save corrections.
 * 4. Replay: if a recent answer refutes the hypothesis, go back to step 1 with it.
 * With no equivalence queries, the counterexamples come from probes.h.
 *
 * Bounds. At one level an edge moves at most once with no query, and once for each state of that
 * level's tree, which changes less than twice for each node. There are fewer than 2n edges, so
 * fewer than 4n^2 repairs and equivalence queries. An analysis takes ceil(log2 m) + 8 membership
 * queries at most. No query is repeated, so all the sifts take at most 6n^2, and balancing n^2.
 * That is at most 4n^2(ceil(log2 m) + 10) in all.
 *
 * The constants in this folder change only the cost of learning, except those that end the probes.
 * They were fitted on random targets, common functions and circuits. */
#include "common/learn/own/obdd/thrifty.h"

#include "common/learn/own/obdd/analysis.h"
#include "common/learn/own/obdd/balance.h"
#include "common/learn/own/obdd/probes.h"
#include "common/learn/own/obdd/scan.h"

enum {
    /* About how many edges a replay follows. It asks nothing, so this bounds only its time. */
    REPLAY_STEPS = 4096
};

typedef struct {
    sb_lazy_obddas lazy;
    sb_analysis analysis;
    sb_scan scan;
    sb_probes probes;
} thrifty;

/* Gives v an edge labelled r or r^, straight to the sink that this string is known to reach. */
static void guess_edge(sb_lazy_obddas *lazy, uint32_t v, sb_string r, bool hat, bool value) {
    sb_string string = sb_pool_join(&lazy->pool, sb_obddas_from(&lazy->s, v, r, hat));
    sb_lazy_set_edge(lazy, sb_obddas_edge_of(&lazy->s, v, string), string, value, SB_EDGE_GUESSED,
                     string);
}

/* The node that the edge's string reaches at `level`, where it passes the twin test on r. */
static uint32_t add_node(sb_lazy_obddas *lazy, uint32_t edge, uint32_t level, sb_string r) {
    uint32_t v = sb_lazy_add_node(lazy, edge, level, r);
    guess_edge(lazy, v, r, false, true);
    guess_edge(lazy, v, r, true, false);
    return v;
}

/* Nakamura's NewBranchingNode, without testing the edges that cross the level or sifting the new
 * ones. The node may also lie beside the edge's end, not on the edge. */
static void new_branching_node(sb_lazy_obddas *lazy, uint32_t edge, uint32_t level, sb_string r) {
    sb_obddas_edge old = lazy->s.edges.items[edge];
    sb_string witness = lazy->history.items[edge].witness;
    uint32_t v = add_node(lazy, edge, level, r);
    sb_trees_add_twin_test(&lazy->trees, level, r, v);
    if (level < sb_obddas_level(&lazy->s, old.to))
        sb_lazy_set_edge(lazy, sb_obddas_edge_of(&lazy->s, v, old.string), old.string, old.to,
                         old.to < SB_SINKS ? SB_EDGE_GUESSED : SB_EDGE_INHERITED, witness);
}

/* His NodeSplit, without testing the other edges into the old node or sifting the new ones. The
 * edge's string sifts to its end, but the rest of e tells them apart. */
static void node_split(sb_lazy_obddas *lazy, uint32_t edge, sb_string e) {
    uint32_t old = lazy->s.edges.items[edge].to, level = sb_obddas_level(&lazy->s, old);
    uint32_t v = add_node(lazy, edge, level, sb_trees_last_twin(&lazy->trees, old));
    bool value = sb_queries_value(&lazy->queries, e);
    sb_trees_add_single_test(&lazy->trees, old, e, v, value);
    guess_edge(lazy, v, e, false, value);
}

/* The node that the fault's string reaches, or SB_MU for a new one. A candidate is taken on trust:
 * if it is the wrong node of its level, a later counterexample will show that. */
static sb_status classify(sb_lazy_obddas *lazy, const sb_edge_fault *fault, uint32_t *node) {
    *node = fault->candidate;
    if (fault->candidate != SB_NONE)
        return SB_OK;
    sb_string string = lazy->s.edges.items[fault->edge].string;
    sb_string_sift sift = {string, fault->level, .at = fault->level, fault->edge};
    SB_TRY(sb_trees_sift(&lazy->trees, &sift, 1));
    *node = sb_trees_result(&lazy->trees, &sift);
    if (*node == SB_MU) /* of a balanced tree's leaves mu, this is the one to grow */
        lazy->trees.mu_leaves.items[fault->level] = sift.at;
    return SB_OK;
}

/* Steps 1 and 2. At the fault's level, its edge's string reaches a node of D other than the edge's
 * end. That node is known or new, and becomes the end. */
static sb_status repair(thrifty *t, sb_string e) {
    sb_lazy_obddas *lazy = &t->lazy;
    sb_edge_fault fault;
    SB_TRY(sb_analysis_run(&t->analysis, lazy, e, &fault));
    sb_obddas_edge edge = lazy->s.edges.items[fault.edge];
    sb_edge_history *history = &lazy->history.items[fault.edge];
    /* A new node needs a twin test. Either side of a flipped bit gives one; a swap stays at the
     * level of the edge's end, where the edge has passed one already. */
    bool is_swap = fault.level == sb_obddas_level(&lazy->s, edge.to);
    sb_splice gives_one = {edge.string, fault.level, e, !sb_queries_value(&lazy->queries, e)};
    sb_string witness = is_swap ? history->witness : sb_pool_join(&lazy->pool, gives_one);
    size_t asked = lazy->queries.answered;
    uint32_t node;
    SB_TRY(classify(lazy, &fault, &node));
    if (node == SB_MU) {
        new_branching_node(lazy, fault.edge, fault.level, witness);
        return sb_balance(lazy, fault.level);
    }
    if (node == edge.to) {
        node_split(lazy, fault.edge, e);
    } else {
        sb_scan_note_correction(&t->scan, history, (uint32_t)(lazy->queries.answered - asked));
        sb_lazy_move(lazy, fault.edge, node, SB_EDGE_CORRECTED, witness);
    }
    return SB_OK;
}

/* Step 4. An answer already paid for that D(S) gets wrong, or SB_NONE. */
static sb_string replay(thrifty *t) {
    const sb_queries *queries = &t->lazy.queries;
    size_t most = SB_MIN(1 + REPLAY_STEPS / t->analysis.path.count, SB_RECENT);
    for (size_t age = 0; age < most && age < queries->answered; age++) {
        bool value;
        sb_word assignment = sb_queries_recent(queries, age, &value);
        if (sb_lazy_refuted_by(&t->lazy, assignment, value))
            return sb_pool_intern(&t->lazy.pool, assignment);
    }
    return SB_NONE;
}

static bool has_root_edge(const sb_lazy_obddas *lazy) {
    return lazy->s.edges.items[SB_ROOT_EDGE].to != SB_NONE;
}

/* The first answer labels the dummy root's edge, which goes to the sink that it names. */
static void set_root_edge(sb_lazy_obddas *lazy, sb_string string) {
    sb_lazy_set_edge(lazy, SB_ROOT_EDGE, string, sb_queries_value(&lazy->queries, string),
                     SB_EDGE_GUESSED, string);
    lazy->moved.count = 0;
}

static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    thrifty *t = learner;
    sb_string e;
    SB_TRY(sb_queries_record(&t->lazy.queries, counterexample, answer.symbols[0], &e));
    if (!has_root_edge(&t->lazy)) {
        set_root_edge(&t->lazy, e);
        return SB_OK;
    }
    for (; e != SB_NONE; e = replay(t)) {
        SB_TRY(repair(t, e));
        SB_TRY(sb_scan_moved(&t->scan, &t->lazy));
    }
    return SB_OK;
}

static sb_status search(void *learner, sb_verdict *verdict) {
    thrifty *t = learner;
    sb_queries *queries = &t->lazy.queries;
    sb_string e = sb_pool_zeros(&t->lazy.pool);
    bool value;
    if (!has_root_edge(&t->lazy)) {
        SB_TRY(sb_queries_ask(queries, (sb_splice){.tail = e}, &value));
        set_root_edge(&t->lazy, e);
    }
    SB_TRY(sb_probes_search(&t->probes, &t->lazy, &e));
    verdict->equal = e == SB_NONE;
    if (e != SB_NONE) {
        sb_symbols_set(&verdict->counterexample, sb_pool_word(&t->lazy.pool, e));
        sb_symbols_set(&verdict->answer, (sb_word){&(sb_symbol){sb_queries_value(queries, e)}, 1});
    }
    return SB_OK;
}

static void *create(const sb_learner_setup *setup) {
    thrifty *t = sb_alloc(1, sizeof *t);
    sb_lazy_init(&t->lazy, setup->uncached);
    sb_analysis_init(&t->analysis);
    sb_scan_init(&t->scan);
    t->probes.random = sb_random_from(setup->key);
    return t;
}

static sb_status start(void *learner) {
    (void)learner;
    return SB_OK;
}

static sb_hypothesis *hypothesis(void *learner) {
    return &((thrifty *)learner)->lazy.s.hypothesis;
}

static void destroy(void *learner) {
    thrifty *t = learner;
    sb_lazy_free(&t->lazy);
    sb_analysis_free(&t->analysis);
    sb_scan_free(&t->scan);
    sb_probes_free(&t->probes);
    free(t);
}

const sb_learner sb_learner_thrifty = {
    .name = "thrifty",
    .summary = "QLearn that repairs edges on demand, and searches by odds that it learns",
    .bounds = "at most 4n^2 equivalence and 4n^2(ceil(log2 m) + 10) membership queries",
    .source = "Sibyl, docs/learners/obdd.md",
    .kinds = SB_FOR(SB_OBDD),
    .create = create,
    .start = start,
    .refine = refine,
    .search = search,
    .hypothesis = hypothesis,
    .free = destroy,
};
