/* Gavalda and Guijarro's learner ("Learning ordered binary decision diagrams", 1995), reconstructed
 * from what sections 1 and 4 of Nakamura 2005 say of it: Rivest and Schapire's observation table,
 * kept level by level, which finds the states that skip a variable without equivalence queries.
 *
 * For n nodes over m variables it asks at most n equivalence queries and
 * mn(ceil(log2 m) + 4n) + 6n^2 membership queries.
 *
 * A state whose two successors differ is a node. Before each equivalence query, every edge is tried
 * on suffixes that tell all known nodes apart, the past counterexamples among them, and each
 * failure serves as a counterexample. An edge that passes cannot later move to another known node,
 * so the next counterexample from the teacher brings a new one. */
#include "common/learn/learner.h"
#include "common/learn/parts/bisection.h"
#include "common/learn/parts/obdd/queries.h"
#include "common/learn/published/obdd/layers.h"

/* A row of the table. Transition 2s + b leaves state s on bit b. */
typedef struct {
    sb_string string;
    sb_bytes cells; /* one for each column at the string's length */
} row;

typedef struct {
    sb_ids states, columns;
} level_table;

typedef struct {
    sb_string_pool pool;
    sb_queries queries;
    sb_machine dfa;
    sb_ids levels;     /* of each state */
    sb_ids tree_edges; /* of each state: the transition whose string is its access string */
    sb_bytes is_node;
    SB_VEC(row) rows;
    level_table *tables;
    sb_ids suffixes; /* two for each node, and the teacher's counterexamples */
    sb_ids tests;    /* the strings on which the edges are being tried */
    sb_hypothesis obdd;
    bool stale; /* the DFA has changed since `obdd` was made of it */
} learner_state;

static uint32_t *successor(const learner_state *g, uint32_t transition) {
    return &g->dfa.next.items[transition];
}

/* The start has no tree edge, and any string will do for it. */
static sb_string access_of(const learner_state *g, uint32_t state) {
    return g->rows.items[g->tree_edges.items[state]].string;
}

/* Until they are filled in, its transitions lead to the next level's first state. */
static uint32_t add_state(learner_state *g, uint32_t level, uint32_t tree_edge, sb_string access) {
    uint32_t state = sb_machine_add(&g->dfa);
    sb_vec_push(&g->levels, level);
    sb_vec_push(&g->tree_edges, tree_edge);
    sb_vec_push(&g->is_node, false);
    sb_vec_push(&g->tables[level].states, state);
    for (uint32_t bit = 0; bit < 2; bit++) {
        bool flipped = level < g->pool.m && sb_pool_bit(&g->pool, access, level) != bit;
        sb_vec_push(&g->rows,
                    (row){sb_pool_join(&g->pool, (sb_splice){access, level, access, flipped})});
        *successor(g, 2 * state + bit) = SB_MIN(level + 1, g->pool.m);
    }
    return state;
}

static uint32_t transition_into(const learner_state *g, uint32_t level, size_t index) {
    return 2 * g->tables[level - 1].states.items[index / 2] + (uint32_t)(index % 2);
}

/* Fills the rows of the strings of one length, in one round trip. */
static sb_status fill(learner_state *g, uint32_t level) {
    const sb_ids *columns = &g->tables[level].columns;
    size_t count = 2 * g->tables[level - 1].states.count;
    for (size_t i = 0; i < count; i++) {
        const row *r = &g->rows.items[transition_into(g, level, i)];
        for (size_t column = r->cells.count; column < columns->count; column++)
            sb_queries_add(&g->queries, (sb_splice){r->string, level, columns->items[column]});
    }
    SB_TRY(sb_queries_run(&g->queries));
    for (size_t i = 0, used = 0; i < count; i++)
        for (row *r = &g->rows.items[transition_into(g, level, i)];
             r->cells.count < columns->count;)
            sb_vec_push(&r->cells, g->queries.results.items[used++]);
    return SB_OK;
}

/* The first column in which two rows of one level differ; SB_NONE if they are equal. */
static uint32_t differing_column(const learner_state *g, uint32_t a, uint32_t b) {
    const sb_bytes *x = &g->rows.items[a].cells, *y = &g->rows.items[b].cells;
    for (uint32_t column = 0; column < x->count; column++)
        if (x->items[column] != y->items[column])
            return column;
    return SB_NONE;
}

/* The state with the transition's row, which is new if no state has it. */
static uint32_t state_for(learner_state *g, uint32_t level, uint32_t transition) {
    const sb_ids *states = &g->tables[level].states;
    for (size_t i = 0; i < states->count; i++)
        if (differing_column(g, transition, g->tree_edges.items[states->items[i]]) == SB_NONE)
            return states->items[i];
    return add_state(g, level, transition, g->rows.items[transition].string);
}

/* Closes the table at a level, and at each one below for as long as states appear. */
static sb_status close_from(learner_state *g, uint32_t level) {
    g->stale = true;
    for (uint32_t before = 0; level <= g->pool.m && before < g->dfa.size; level++) {
        before = g->dfa.size;
        SB_TRY(fill(g, level));
        for (size_t i = 0; i < 2 * g->tables[level - 1].states.count; i++) {
            uint32_t transition = transition_into(g, level, i);
            uint32_t state = state_for(g, level, transition);
            *successor(g, transition) = state;
            if (level == g->pool.m)
                *sb_machine_labels(&g->dfa, state) = g->rows.items[transition].cells.items[0];
        }
    }
    return SB_OK;
}

/* The state that e leads to from `state`, at level `end`. */
static uint32_t run(const learner_state *g, uint32_t state, sb_string e, uint32_t end) {
    for (uint32_t level = g->levels.items[state]; level < end; level++)
        state = *successor(g, 2 * state + sb_pool_bit(&g->pool, e, level));
    return state;
}

/* Rivest and Schapire's step, until the DFA is right on e: a binary search finds where an access
 * string cannot stand for e's prefix, and the rest of e becomes a column there. */
static sb_status analyse(learner_state *g, sb_string e) {
    bool truth = sb_queries_value(&g->queries, e), value;
    while (*sb_machine_labels(&g->dfa, run(g, 0, e, g->pool.m)) != truth) {
        sb_bisection search = {0, g->pool.m};
        for (uint32_t at_low = 0; sb_bisection_next(&search);) {
            uint32_t level = (uint32_t)search.at, state = run(g, at_low, e, level);
            SB_TRY(sb_queries_ask(&g->queries, (sb_splice){access_of(g, state), level, e}, &value));
            sb_bisection_narrow(&search, value == truth);
            at_low = value == truth ? state : at_low;
        }
        if (search.high == g->pool.m)
            return sb_contradiction(g->queries.oracle);
        sb_vec_push(&g->tables[search.high].columns, e);
        SB_TRY(close_from(g, (uint32_t)search.high));
    }
    return SB_OK;
}

static sb_hypothesis *hypothesis(void *learner) {
    learner_state *g = learner;
    if (g->stale)
        sb_hypothesis_replace(&g->obdd, sb_layers_to_obdd(&g->dfa, g->levels.items, g->pool.m));
    g->stale = false;
    return &g->obdd;
}

/* A new node gives two suffixes that differ only in its variable. No node below it tells them
 * apart, and it does. */
static void add_node_suffixes(learner_state *g) {
    for (uint32_t state = 0; state < g->dfa.size; state++) {
        if (g->is_node.items[state] || *successor(g, 2 * state) == *successor(g, 2 * state + 1))
            continue;
        g->is_node.items[state] = true;
        uint32_t below = g->levels.items[state] + 1;
        sb_string r = g->tables[below].columns.items[differing_column(g, 2 * state, 2 * state + 1)];
        for (uint32_t bit = 0; bit < 2; bit++) {
            sb_splice twin = {g->rows.items[2 * state + bit].string, below, r};
            sb_vec_push(&g->suffixes, sb_pool_join(&g->pool, twin));
        }
    }
}

static void add_tests(learner_state *g, sb_string string, uint32_t length, const sb_ids *tails) {
    for (size_t i = 0; i < tails->count; i++) {
        sb_string test = sb_pool_join(&g->pool, (sb_splice){string, length, tails->items[i]});
        sb_vec_push(&g->tests, test);
        if (sb_queries_value(&g->queries, test) == SB_UNANSWERED)
            sb_queries_add(&g->queries, (sb_splice){.tail = test});
    }
}

/* An edge is tried on the shared suffixes, and on the columns at the level of its end. */
static void try_edge(learner_state *g, sb_string string, uint32_t state) {
    uint32_t length = g->levels.items[state];
    while (!g->is_node.items[state] && g->levels.items[state] < g->pool.m)
        state = *successor(g, 2 * state);
    add_tests(g, string, length, &g->suffixes);
    add_tests(g, string, length, &g->tables[g->levels.items[state]].columns);
}

static sb_status try_edges(learner_state *g) {
    add_node_suffixes(g);
    g->tests.count = 0;
    try_edge(g, access_of(g, 0), 0);
    for (uint32_t transition = 0; transition < g->rows.count; transition++)
        if (g->is_node.items[transition / 2]) {
            uint32_t state = transition / 2, level = g->levels.items[state];
            try_edge(g, g->rows.items[transition].string, *successor(g, transition));
            if (transition % 2)
                add_tests(g, access_of(g, state), level, &g->tables[level].columns);
        }
    return sb_queries_run(&g->queries);
}

static sb_status find_skip_states(learner_state *g) {
    for (uint32_t before = 0; before < g->dfa.size;) {
        before = g->dfa.size;
        SB_TRY(try_edges(g));
        const sb_machine *obdd = &hypothesis(g)->machine;
        for (size_t i = 0; i < g->tests.count; i++) {
            sb_string test = g->tests.items[i];
            if (sb_machine_accepts(obdd, sb_pool_word(&g->pool, test)) !=
                sb_queries_value(&g->queries, test))
                SB_TRY(analyse(g, test));
        }
    }
    return SB_OK;
}

static sb_status start(void *learner) {
    learner_state *g = learner;
    SB_TRY(close_from(g, g->pool.m));
    return find_skip_states(g);
}

static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    learner_state *g = learner;
    sb_string e;
    SB_TRY(sb_queries_record(&g->queries, counterexample, answer.symbols[0], &e));
    sb_vec_push(&g->suffixes, e);
    SB_TRY(analyse(g, e));
    return find_skip_states(g);
}

/* State i is at level i, with access string 0^i. Only level m has a column: the empty string. */
static void *create(const sb_learner_setup *setup) {
    learner_state *g = sb_alloc(1, sizeof *g);
    uint32_t m = setup->oracle->task->signature.inputs;
    g->pool = sb_pool_new(m);
    g->queries = sb_queries_new(setup->uncached, &g->pool, true);
    g->dfa = sb_machine_new(SB_DFA, 2);
    g->tables = sb_alloc(m + 1, sizeof *g->tables);
    sb_string zeros = sb_pool_zeros(&g->pool);
    for (uint32_t level = 0; level <= m; level++)
        add_state(g, level, level ? 2 * (level - 1) : 0, zeros);
    sb_vec_push(&g->tables[m].columns, zeros);
    g->obdd = sb_hypothesis_new(SB_OBDD, m);
    return g;
}

static void destroy(void *learner) {
    learner_state *g = learner;
    for (uint32_t level = 0; level <= g->pool.m; level++) {
        sb_vec_free(&g->tables[level].states);
        sb_vec_free(&g->tables[level].columns);
    }
    for (size_t i = 0; i < g->rows.count; i++)
        sb_vec_free(&g->rows.items[i].cells);
    free(g->tables);
    sb_queries_free(&g->queries);
    sb_pool_free(&g->pool);
    sb_machine_free(&g->dfa);
    sb_vec_free(&g->levels);
    sb_vec_free(&g->tree_edges);
    sb_vec_free(&g->is_node);
    sb_vec_free(&g->rows);
    sb_vec_free(&g->suffixes);
    sb_vec_free(&g->tests);
    sb_hypothesis_free(&g->obdd);
    free(g);
}

const sb_learner sb_learner_gavalda_guijarro = {
    .name = "gavalda-guijarro",
    .summary = "an observation table a level; finds skip states without equivalence queries",
    .bounds = "at most n equivalence and O(mn(log m + n)) membership queries",
    .source = "Gavalda and Guijarro 1995, reconstructed from Nakamura 2005, section 4",
    .kinds = SB_FOR(SB_OBDD),
    .create = create,
    .start = start,
    .refine = refine,
    .hypothesis = hypothesis,
    .free = destroy,
};
