/* The thrifty learner: Nakamura's QLearn-pi-OBDD (qlearn.c) with edges that are repaired lazily.
 *
 * It keeps his OBDD with access strings S and his trees, and conditions C1 and C2: every node of S
 * is a distinct node of the target D, and the trees tell them apart. It gives up C3. An edge has a
 * fixed string, and need only end at some level where that string reaches a node, not at the first.
 * The tests that uphold C3 are QLearn's n^2 term, and most of them find nothing.
 *
 * The first hypothesis is the constant 1. Then `refine` takes each counterexample through:
 * 1. Analysis (analysis.h): find a wrong edge, and a level where its string reaches a node.
 * 2. Repair (repair.h): end the edge at that node, which may be new. No other edge is tested.
 *    Moving it to a known node is a correction, and finds nothing new.
 * 3. Scan (scan.h): test the edges just made or moved, where that is likely to save corrections.
 * 4. Replay: if a recent answer refutes the hypothesis, go back to step 1 with it.
 * Several counterexamples go through these side by side (lockstep.h), so `refine` may return for
 * another while work is under way. With no equivalence queries, they come from probes.h.
 *
 * Bounds. At one level an edge moves at most once with no query, and once for each state of that
 * level's tree, which changes less than twice for each node. An edge and a node below it make one
 * of at most (n - 2)^2 pairs, so there are at most 3(n - 2)^2 repairs. Early equivalence queries
 * add a quarter, which stays under 4n^2. An analysis takes ceil(log2 m) + 8 membership queries at
 * most. No query is repeated, so all the sifts take at most 6n^2, and balancing n^2. Overtaken
 * repairs take an eighth of the total, and six analyses more. That is at most
 * 4n^2(ceil(log2 m) + 10) in all.
 *
 * The constants in this folder change only the cost of learning, except those that end the probes.
 * They were fitted on random targets, common functions and circuits. */
#include "common/learn/own/obdd/thrifty.h"

#include "common/learn/own/obdd/lockstep.h"
#include "common/learn/own/obdd/probes.h"
#include "common/learn/own/obdd/stopgap.h"

enum {
    /* About how many edges a replay follows. It asks nothing, so these bound only its time. The
     * longer one comes before each equivalence query, which it may save. */
    LONG_REPLAY = 4096,
    SHORT_REPLAY = 512,
    /* What an early equivalence query wastes if it brings no work: a query and a round trip. */
    FRUITLESS_WASTE = 2,
    /* They may pass the repairs in number by one in this many, which the bound allows. */
    SPARE_ONE_IN = 4
};

typedef struct {
    sb_lazy_obddas lazy;
    sb_lockstep lockstep;
    sb_probes probes;
    bool may_ask_early; /* for a counterexample while work is under way; not if they are rationed */
    bool is_probing;    /* there are no equivalence queries, or no more */
    size_t counterexamples;
} thrifty;

static bool has_root_edge(const sb_lazy_obddas *lazy) {
    return lazy->s.edges.items[SB_ROOT_EDGE].to != SB_NONE;
}

/* The first answer labels the dummy root's edge, which goes to the sink that it names. */
static void set_root_edge(sb_lazy_obddas *lazy, sb_string string) {
    sb_lazy_set_edge(lazy, SB_ROOT_EDGE, string, sb_queries_value(&lazy->queries, string),
                     SB_EDGE_GUESSED, string);
    lazy->moved.count = 0;
}

/* After an early equivalence query, the counterexample may refute only the stopgap, or be one that
 * is under way. */
static sb_status take_on(thrifty *t, sb_string e) {
    t->counterexamples++;
    if (sb_lazy_is_wrong_on(&t->lazy, e) && !sb_lockstep_has(&t->lockstep, e))
        return sb_lockstep_add(&t->lockstep, e);
    t->lockstep.wasted += FRUITLESS_WASTE;
    return SB_OK;
}

/* An equivalence query takes a round trip of its own. So an early one gains nothing where an
 * analysis takes under a step, as with a teacher who gives the least counterexample. */
static bool should_ask_early(const thrifty *t) {
    const sb_lockstep *work = &t->lockstep;
    return t->may_ask_early && sb_lockstep_has_room(work) && work->bisected >= work->repaired &&
           t->counterexamples <= work->repaired + work->repaired / SPARE_ONE_IN;
}

static sb_status round_trip(thrifty *t) {
    bool probes = t->is_probing && sb_lockstep_has_room(&t->lockstep);
    sb_lockstep_ask(&t->lockstep);
    if (probes)
        sb_probes_ask(&t->probes, &t->lazy);
    SB_TRY(sb_queries_run(&t->lazy.queries));
    if (probes && sb_probes_judge(&t->probes, &t->lazy) != SB_NONE) {
        t->lockstep.wasted++; /* its fault may well be in hand */
        sb_lockstep_rewind(&t->lockstep);
    }
    return sb_lockstep_advance(&t->lockstep);
}

/* Works until there is a use for another counterexample than e. If e needed no query, the rest of
 * the work takes a step first, or a run of such counterexamples would starve it. */
static sb_status work_on(thrifty *t, sb_string e) {
    for (bool may_pause = sb_lockstep_has(&t->lockstep, e);;) {
        bool pauses = sb_lockstep_is_idle(&t->lockstep) || (may_pause && should_ask_early(t));
        bool found;
        SB_TRY(sb_lockstep_replay(&t->lockstep, pauses ? LONG_REPLAY : SHORT_REPLAY, &found));
        if (found)
            continue;
        if (pauses)
            return SB_OK;
        SB_TRY(round_trip(t));
        may_pause = true;
    }
}

static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    thrifty *t = learner;
    sb_string e;
    SB_TRY(sb_queries_record(&t->lazy.queries, counterexample, answer.symbols[0], &e));
    if (!has_root_edge(&t->lazy)) {
        set_root_edge(&t->lazy, e);
        return SB_OK;
    }
    sb_stopgap_remove(&t->lazy);
    SB_TRY(take_on(t, e));
    SB_TRY(work_on(t, e));
    if (!sb_lockstep_is_idle(&t->lockstep) && sb_lazy_is_wrong_on(&t->lazy, e))
        sb_stopgap_add(&t->lazy, e);
    return SB_OK;
}

static sb_status search(void *learner, sb_verdict *verdict) {
    thrifty *t = learner;
    sb_queries *queries = &t->lazy.queries;
    sb_string e = sb_pool_zeros(&t->lazy.pool);
    bool value;
    t->is_probing = true;
    t->may_ask_early = false;
    if (!has_root_edge(&t->lazy)) {
        SB_TRY(sb_queries_ask(queries, (sb_splice){.tail = e}, &value));
        set_root_edge(&t->lazy, e);
    }
    sb_stopgap_remove(&t->lazy); /* in case an early equivalence query was refused */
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
    sb_lockstep_init(&t->lockstep, &t->lazy);
    t->may_ask_early =
        setup->equivalence && setup->uncached->task->rules.equivalence_budget == SB_UNLIMITED;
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
    sb_lockstep_free(&t->lockstep);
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
