/* QLearn-pi-OBDD. A. Nakamura, "An efficient query learning algorithm for ordered binary decision
 * diagrams", Information and Computation 201 (2005), section 5.
 *
 * For a reduced target D of n nodes over m variables it asks at most n equivalence queries and
 * 2n(ceil(log2 m) + 3n) membership queries (Theorem 5). Each counterexample adds one node of D to
 * S, and conditions C1 to C3 of Lemma 3 hold between counterexamples. The loop of Fig. 3 is the
 * driver's. The steps of NodeSplit follow the proofs of Lemma 4 and Theorem 5.
 *
 * The names are the paper's. S is the OBDD with access strings (obddas.h), and T_i the tree of
 * level i (trees.h). pre(a, i) and suf(a, i) are the first and the last i bits of a, and r^ is r
 * with its first bit flipped. A splice {a, i, e} is pre(a, i) · suf(e, m - i). A counterexample e
 * passes the nodes p_1, ..., p_k of S; e_i is what is left of it at p_i, and q = l(p_i, p_i+1).
 * A tree takes a string to mu if it reaches no known node. An edge is numbered 2u + its first bit,
 * so edge / 2 is the node u that it leaves. Start reading at `refine`.
 *
 * Figs. 4 and 6 are rebuilt from the paper's text and proofs. Where it leaves a choice, experiments
 * that do not wait on each other share a round trip, and a twin test stops at the first experiment
 * that decides it. The equivalence queries are exactly n, except that the constant 0 takes two. */
#include "common/learn/published/obdd/qlearn.h"

#include "common/learn/explain/qlearn.h"
#include "common/learn/parts/bisection.h"

#define EXPLAIN(self, ...) SB_EXPLAIN((self)->queries.oracle, __VA_ARGS__)

/* A counterexample e, and D(e). */
typedef struct {
    sb_string e;
    bool value;
} example;

/* D(pre(a, i) · suf(e, m - i)) is D(e) at i = low and is not at i = high. Finds an i where it is
 * D(e) and at i + 1 is not, so that pre(a, i) reaches a node of D. */
static sb_status find_branching(sb_qlearn *self, sb_string a, example x, uint32_t low,
                                uint32_t high, uint32_t *i) {
    sb_bisection search = {low, high};
    while (sb_bisection_next(&search)) {
        bool value;
        SB_TRY(sb_queries_ask(&self->queries, (sb_splice){a, (uint32_t)search.at, x.e}, &value));
        sb_bisection_narrow(&search, value == x.value);
    }
    *i = (uint32_t)search.low;
    EXPLAIN(
        self,
        "Binary search between two strings finds where their values part: the target has a node "
        "at the end of %s.",
        sb_part_text(self, a, 0, *i));
    return SB_OK;
}

/* v · r, or v · r^. */
static sb_string extend(sb_qlearn *self, uint32_t v, sb_string r, bool hat) {
    return sb_pool_join(&self->pool, sb_obddas_from(&self->s, v, r, hat));
}

/* Fig. 4, Initial-Hypothesis, with e1 as the example. */
static sb_status initial_hypothesis(sb_qlearn *self, example x) {
    uint32_t level;
    SB_TRY(find_branching(self, self->e0, x, 0, self->pool.m, &level));
    uint32_t v = sb_obddas_add(&self->s, self->e0, level, 0);
    sb_obddas_set_edge(&self->s, SB_ROOT_EDGE, self->e0, v);
    sb_trees_add_twin_test(&self->trees, level, x.e, v);
    for (uint32_t sink = 0; sink < SB_SINKS; sink++) {
        sb_string access = self->s.nodes.items[sink].access = extend(self, v, x.e, !sink);
        sb_obddas_set_edge(&self->s, sb_obddas_edge_of(&self->s, v, access), access, sink);
    }
    EXPLAIN(self,
            "Initial-Hypothesis: that node gets an edge to each sink, and the tree T%u a twin test "
            "that tells it from μ.",
            level);
    return SB_OK;
}

/* Step 15 of Fig. 7, for one string v · r or for two together: an edge from v, labelled with the
 * shortest prefix of r that some tree does not classify as mu. */
static sb_status add_edges(sb_qlearn *self, uint32_t v, sb_string *strings, size_t count) {
    for (uint32_t level = sb_obddas_level(&self->s, v); count;) {
        level = sb_trees_next_level(&self->trees, level + 1);
        sb_string_sift sifts[2];
        for (size_t i = 0; i < count; i++)
            sifts[i] = (sb_string_sift){strings[i], level, .at = level};
        SB_TRY(sb_trees_sift(&self->trees, sifts, count));
        for (size_t i = count; i--;) {
            uint32_t to = sb_trees_result(&self->trees, &sifts[i]);
            if (to != SB_MU) {
                sb_obddas_set_edge(&self->s, sb_obddas_edge_of(&self->s, v, strings[i]), strings[i],
                                   to);
                strings[i] = strings[--count];
            }
        }
    }
    EXPLAIN(
        self,
        "Each new edge from %s is sifted through the later trees, and ends at the first leaf that "
        "is not μ.",
        sb_node_text(self, v));
    return SB_OK;
}

/* Queues an edge for v's new test. */
static void queue_edge(sb_qlearn *self, uint32_t edge, uint32_t v, uint32_t test) {
    sb_string string = self->s.edges.items[edge].string;
    sb_vec_push(&self->sifts, (sb_string_sift){string, sb_obddas_level(&self->s, v), test, edge});
}

/* Runs v's new test on the queued edges in one batch, and redirects those classified as v. */
static sb_status redirect_queued(sb_qlearn *self, uint32_t v) {
    SB_TRY(sb_trees_sift(&self->trees, self->sifts.items, self->sifts.count));
    for (size_t i = 0; i < self->sifts.count; i++)
        if (sb_trees_result(&self->trees, &self->sifts.items[i]) == v)
            sb_obddas_redirect(&self->s, self->sifts.items[i].edge, v);
    if (self->sifts.count)
        EXPLAIN(self,
                "The new test is put to the other edges that might enter the new node %s, and "
                "those that pass are redirected to it.",
                sb_node_text(self, v));
    self->sifts.count = 0;
    return SB_OK;
}

/* Fig. 6, NodeSplit. `edge` is (p_i, p_i+1), and p_i · q reaches another node of D than
 * p_i+1 does. */
static sb_status node_split(sb_qlearn *self, example x, uint32_t edge) {
    sb_obddas *s = &self->s;
    uint32_t old = s->edges.items[edge].to;
    /* Steps 1 and 2: v = p_i · q takes over the edge. */
    uint32_t v = sb_obddas_add(s, s->edges.items[edge].string, sb_obddas_level(s, old), old);
    sb_obddas_redirect(s, edge, v);
    /* Steps 3 and 4: a single test on e_i+1 tells v from p_i+1. */
    uint32_t test = sb_trees_add_single_test(&self->trees, old, x.e, v, x.value);
    EXPLAIN(self,
            "NodeSplit: %s and %s are different nodes, so a single test on %s takes the place of "
            "their leaf.",
            sb_node_text(self, v), sb_node_text(self, old),
            sb_part_text(self, x.e, sb_obddas_level(s, v), self->pool.m));
    /* Step 5: the other edges into p_i+1. */
    for (uint32_t in = s->nodes.items[old].first_in; in != SB_NONE; in = s->edges.items[in].next)
        queue_edge(self, in, v, test);
    SB_TRY(redirect_queued(self, v));
    /* Steps 6 and 7: the edges from v, along the last twin test's t and t^. */
    sb_string t = sb_trees_last_twin(&self->trees, v);
    sb_string strings[] = {extend(self, v, t, false), extend(self, v, t, true)};
    return add_edges(self, v, strings, 2);
}

/* Fig. 7, NewBranchingNode. `edge` is (p_i, p_i+1), and D has a node on it. */
static sb_status new_branching_node(sb_qlearn *self, example x, uint32_t edge) {
    sb_obddas *s = &self->s;
    sb_obddas_edge old = s->edges.items[edge];
    /* Steps 1 to 3: v is the prefix of p_i · q after which e and q part. */
    uint32_t level;
    SB_TRY(find_branching(self, old.string, x, sb_obddas_first_skipped(s, edge),
                          sb_obddas_level(s, old.to), &level));
    /* Steps 4 to 8: v cuts the edge in two. */
    uint32_t v = sb_obddas_add(s, old.string, level, old.to);
    sb_obddas_redirect(s, edge, v);
    sb_obddas_set_edge(s, sb_obddas_edge_of(&self->s, v, old.string), old.string, old.to);
    /* Steps 9 to 13: a twin test on r or r^, whichever gives 1, takes the place of mu. */
    uint32_t test = sb_trees_add_twin_test(&self->trees, level, extend(self, v, x.e, !x.value), v);
    EXPLAIN(
        self,
        "NewBranchingNode: the node %s goes on that edge, and a twin test takes the place of μ in "
        "T%u.",
        sb_node_text(self, v), level);
    /* Step 14: every edge that crosses v's level. */
    for (uint32_t other = SB_ROOT_EDGE; other < s->edges.count; other++)
        if (sb_obddas_skips(s, other, level))
            queue_edge(self, other, v, test);
    SB_TRY(redirect_queued(self, v));
    /* Step 15: v's other edge. */
    sb_string string = extend(self, v, x.e, false);
    return add_edges(self, v, &string, 1);
}

/* Step 2 of Fig. 5: an i with D(e) = D(p_i e_i) != D(p_i+1 e_i+1), as an index into the path. The
 * path begins with the dummy root's edge, which is passed over once its label is empty. */
static sb_status find_wrong_edge(sb_qlearn *self, example x, size_t *i) {
    bool root_is_real = sb_obddas_level(&self->s, self->s.hypothesis.machine.start) == 0;
    sb_bisection search = {root_is_real, self->path.count};
    while (sb_bisection_next(&search)) {
        uint32_t p = self->path.items[search.at] / 2;
        bool value;
        SB_TRY(sb_queries_ask(&self->queries, sb_obddas_from(&self->s, p, x.e, false), &value));
        sb_bisection_narrow(&search, value == x.value);
    }
    *i = search.low;
    return SB_OK;
}

/* Fig. 5, Update-Hypothesis. */
static sb_status update_hypothesis(sb_qlearn *self, example x) {
    /* Steps 1 and 2. */
    sb_obddas_path(&self->s, sb_pool_word(&self->pool, x.e), &self->path);
    size_t i;
    SB_TRY(find_wrong_edge(self, x, &i));
    uint32_t edge = self->path.items[i], to = self->s.edges.items[edge].to;
    EXPLAIN(self,
            "Binary search along the counterexample's path, swapping its start for access strings, "
            "blames the edge from %s to %s.",
            i ? sb_node_text(self, edge / 2) : "the dummy root", sb_node_text(self, to));
    /* Steps 3 to 7, by D(p_i q e_i+1). */
    sb_splice along = {self->s.edges.items[edge].string, sb_obddas_level(&self->s, to), x.e};
    bool value;
    SB_TRY(sb_queries_ask(&self->queries, along, &value));
    EXPLAIN(self, "Following that edge's own label %s.",
            value == x.value
                ? "keeps the counterexample's value, so the edge ends at the wrong node"
                : "changes the value, so the edge skips a variable that matters");
    if (value == x.value && sb_obddas_is_cross_edge(&self->s, edge))
        return node_split(self, x, edge);
    if (value != x.value && sb_obddas_first_skipped(&self->s, edge) < along.cut)
        return new_branching_node(self, x, edge);
    return sb_contradiction(self->queries.oracle); /* no one function gives these answers */
}

/* Lines 1 to 10 of Fig. 3: the constant 1, the constant 0, then the OBDDs. */
static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    sb_qlearn *self = learner;
    example x = {sb_pool_intern(&self->pool, counterexample), answer.symbols[0]};
    if (self->e0 != SB_NONE)
        return self->s.nodes.count == SB_SINKS ? initial_hypothesis(self, x)
                                               : update_hypothesis(self, x);
    self->e0 = x.e;
    self->s.hypothesis.machine.start = 0;
    EXPLAIN(self, "The constant 1 is wrong, so the next guess is the constant 0.");
    return SB_OK;
}

static void *create(const sb_learner_setup *setup) {
    sb_qlearn *self = sb_alloc(1, sizeof *self);
    self->pool = sb_pool_new(setup->oracle->task->signature.inputs);
    self->queries = sb_queries_new(setup->oracle, &self->pool, false);
    self->s = sb_obddas_new(&self->pool);
    self->trees = sb_trees_new(&self->queries);
    self->e0 = SB_NONE;
    return self;
}

static sb_status start(void *learner) {
    EXPLAIN((sb_qlearn *)learner, "The first guess is the constant 1.");
    return SB_OK;
}

static sb_hypothesis *hypothesis(void *learner) {
    return &((sb_qlearn *)learner)->s.hypothesis;
}

static void destroy(void *learner) {
    sb_qlearn *self = learner;
    sb_queries_free(&self->queries);
    sb_pool_free(&self->pool);
    sb_obddas_free(&self->s);
    sb_trees_free(&self->trees);
    sb_vec_free(&self->path);
    sb_vec_free(&self->sifts);
    free(self);
}

const sb_learner sb_learner_qlearn = {
    .name = "qlearn",
    .summary = "QLearn-pi-OBDD: a classification tree a level, with twin tests",
    .bounds = "at most n equivalence and 2n(ceil(log2 m) + 3n) membership queries",
    .source = "Nakamura 2005, section 5",
    .kinds = SB_FOR(SB_OBDD),
    .create = create,
    .start = start,
    .refine = refine,
    .hypothesis = hypothesis,
    .show = sb_qlearn_show,
    .free = destroy,
};
