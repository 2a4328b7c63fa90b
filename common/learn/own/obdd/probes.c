/* Draws the probes, chooses where each starts, and decides when to give up. */
#include "common/learn/own/obdd/probes.h"

#include "common/learn/own/obdd/log_linear.h"

enum {
    /* The probes that every edge must pass before the search gives up. More find rarer faults, and
     * all are paid for at the end of every run. */
    PATIENCE = 96,
    BUDGETED_PATIENCE = 512, /* more, since the user has said what may be spent */
    FEWEST_EDGES = 64,       /* a smaller S has as many probes, as one value may be rare */
    /* A full sweep tries every setting of this many variables, so that a function of no more is
     * never taken for a constant. That is a million queries, */
    SWEPT_VARIABLES = 20,
    SWEEP_BITS = 1 << 30, /* or fewer if they would pass this size in all */
    /* It lasts this many times the queries before its last find, as more may be about as rare. */
    SWEEP_FACTOR = 16,
    /* After this many passes from the root, half the probes start elsewhere: the faults that are
     * left lie on edges that the root seldom leads to. */
    ROOT_PASSES = 32,
    /* One probe in this many is near a constant, and one near a known string. The rest are fair,
     * which suits most targets. */
    BIASED_ONE_IN = 8,
    /* A batch is one part in this many of the recent passes, so little of it can be wasted. */
    PASSES_A_PROBE = 6,
    LARGEST_BATCH = 1024 /* a larger one would save few round trips, and take more memory */
};

/* 2^32 over the golden ratio. It is odd, so its multiples give each setting once, well spread. */
#define SWEEP_STRIDE 0x9E3779B9U

void sb_probes_free(sb_probes *probes) {
    sb_vec_free(&probes->assignment);
    sb_words_free(&probes->batch);
    sb_vec_free(&probes->edges);
    sb_vec_free(&probes->due);
    sb_vec_free(&probes->failed);
}

static uint32_t below(sb_probes *probes, size_t bound) {
    return (uint32_t)sb_random_below(&probes->random, bound);
}

/* From no flips to m, with each order of magnitude as likely. */
static void flip_some(sb_probes *probes, uint32_t m) {
    for (uint32_t flips = below(probes, 1 + (m >> below(probes, sb_magnitude(m)))); flips; flips--)
        sb_assignment_flip(probes->assignment.items, below(probes, m));
}

/* Mostly fair bits. Thresholds and long conjunctions need lopsided ones, and narrow cases need the
 * neighbours of a string that is known to matter. */
static void draw_bits(sb_probes *probes, const sb_lazy_obddas *lazy) {
    uint32_t m = lazy->pool.m, choice = below(probes, BIASED_ONE_IN);
    sb_symbol *cells = probes->assignment.items;
    if (choice > 1) {
        sb_assignment_randomise(cells, m, &probes->random);
        return;
    }
    if (choice) {
        uint32_t edge = SB_ROOT_EDGE + below(probes, lazy->s.edges.count - SB_ROOT_EDGE);
        sb_string known = lazy->s.edges.items[edge].string;
        sb_assignment_copy(cells, sb_pool_word(&lazy->pool, known).symbols, 0, m);
    } else {
        for (uint32_t variable = 0, bit = below(probes, 2); variable < m; variable++)
            sb_assignment_set(cells, variable, bit);
    }
    flip_some(probes, m);
}

/* Changes the assignment wherever, from `node` on, it would step into the other sink. */
static void steer(sb_probes *probes, const sb_obddas *s, uint32_t node, bool value) {
    sb_word word = sb_word_of(&probes->assignment);
    while (node >= SB_SINKS) {
        if (s->edges.items[sb_obddas_exit(s, node, word)].to == !value)
            sb_assignment_flip(probes->assignment.items, sb_obddas_level(s, node));
        node = s->edges.items[sb_obddas_exit(s, node, word)].to;
    }
}

/* A node to which the edge might really lead: one not far below, half the time; or else the other
 * edge's end, or its own. */
static uint32_t possible_end(sb_probes *probes, const sb_lazy_obddas *lazy, uint32_t edge) {
    const sb_obddas *s = &lazy->s;
    uint32_t choice = below(probes, 4), first = lazy->rank[sb_obddas_first_skipped(s, edge)];
    uint32_t left = (uint32_t)lazy->used.count - 1 - first;
    if (choice < 2 && left) {
        uint32_t distance = below(probes, left >> below(probes, sb_magnitude(left)));
        const sb_ids *nodes = &lazy->levels[lazy->used.items[first + distance]];
        return nodes->items[below(probes, nodes->count)];
    }
    return s->edges.items[choice == 2 && edge != SB_ROOT_EDGE ? edge ^ 1 : edge].to;
}

/* The suffix heads for either value, or for the one that the edge rules out. */
static void draw_probe(sb_probes *probes, const sb_lazy_obddas *lazy, uint32_t edge) {
    const sb_obddas *s = &lazy->s;
    uint32_t to = s->edges.items[edge].to;
    draw_bits(probes, lazy);
    uint32_t from = possible_end(probes, lazy, edge);
    steer(probes, s, from, to < SB_SINKS ? !to : below(probes, 2));
    sb_word string = sb_pool_word(&lazy->pool, s->edges.items[edge].string);
    sb_assignment_copy(probes->assignment.items, string.symbols, 0,
                       sb_obddas_first_skipped(s, edge));
}

static uint32_t patience(const sb_lazy_obddas *lazy) {
    bool budgeted = sb_rules_have_budget(&lazy->queries.oracle->task->rules);
    uint32_t edges = (uint32_t)lazy->s.edges.count - SB_ROOT_EDGE;
    return (budgeted ? BUDGETED_PATIENCE : PATIENCE) * SB_MAX(FEWEST_EDGES / edges, 1);
}

/* An edge that has had fewer probes than the rest; SB_NONE once all have had enough. */
static uint32_t least_probed(sb_probes *probes, const sb_lazy_obddas *lazy) {
    const sb_edge_history *history = lazy->history.items;
    uint32_t enough = patience(lazy);
    for (probes->depth = SB_MIN(probes->depth, enough);; probes->depth += probes->depth < enough) {
        for (; probes->due.count; probes->due.count--)
            if (history[sb_vec_last(&probes->due)].probed < probes->depth)
                return sb_vec_last(&probes->due);
        for (uint32_t edge = (uint32_t)lazy->s.edges.count; edge-- > SB_ROOT_EDGE;)
            if (history[edge].probed < SB_MIN(probes->depth + 1, enough))
                sb_vec_push(&probes->due, edge);
        if (!probes->due.count && probes->depth == enough)
            return SB_NONE;
    }
}

static uint32_t choose_edge(sb_probes *probes, sb_lazy_obddas *lazy) {
    if (below(probes, 1 + probes->root_passes / ROOT_PASSES) == 0)
        return SB_ROOT_EDGE;
    uint32_t edge = least_probed(probes, lazy);
    if (edge != SB_NONE)
        lazy->history.items[edge].probed++;
    return edge;
}

static void add_probe(sb_probes *probes, sb_lazy_obddas *lazy, uint32_t edge) {
    sb_word probe = sb_word_of(&probes->assignment);
    sb_words_add(&probes->batch, probe);
    sb_vec_push(&probes->edges, edge);
    sb_queries_add_word(&lazy->queries, probe);
}

static bool probe_an_edge(sb_probes *probes, sb_lazy_obddas *lazy) {
    uint32_t edge = choose_edge(probes, lazy);
    if (edge == SB_NONE)
        return false;
    draw_probe(probes, lazy, edge);
    add_probe(probes, lazy, edge);
    return true;
}

static bool is_constant(const sb_lazy_obddas *lazy) {
    return lazy->s.nodes.count == SB_SINKS;
}

/* Fair bits, but the first variables never have the same setting twice. */
static bool sweep(sb_probes *probes, sb_lazy_obddas *lazy) {
    uint32_t m = lazy->pool.m, varied = SB_MIN(m, SWEPT_VARIABLES);
    if (probes->swept >= SB_MIN(1U << varied, SWEEP_BITS / m) ||
        (!is_constant(lazy) && probes->swept >= SWEEP_FACTOR * probes->rarity))
        return false;
    uint32_t setting = probes->swept++ * SWEEP_STRIDE;
    sb_assignment_randomise(probes->assignment.items, m, &probes->random);
    for (uint32_t variable = 0; variable < varied; variable++)
        sb_assignment_set(probes->assignment.items, variable, setting >> variable & 1);
    add_probe(probes, lazy, SB_ROOT_EDGE);
    return true;
}

/* After a failure. Under a budget, batches start small again, as their waste costs accuracy. */
static size_t passes_kept(const sb_probes *probes, const sb_lazy_obddas *lazy) {
    return sb_rules_have_budget(&lazy->queries.oracle->task->rules) ? 0 : probes->passes / 2;
}

sb_string sb_probes_judge(sb_probes *probes, sb_lazy_obddas *lazy) {
    sb_string e = SB_NONE;
    for (size_t i = 0; i < probes->edges.count; i++) {
        uint32_t edge = probes->edges.items[i];
        sb_word probe = sb_words_at(&probes->batch, i);
        bool failed = sb_lazy_refuted_by(lazy, probe, sb_bit_store_get(lazy->queries.store, probe));
        probes->passes = failed ? passes_kept(probes, lazy) : probes->passes + 1;
        if (edge == SB_ROOT_EDGE)
            probes->root_passes = failed ? probes->root_passes / 2 : probes->root_passes + 1;
        if (failed) {
            e = sb_pool_intern(&lazy->pool, probe);
            sb_vec_push(&probes->failed, e);
            lazy->history.items[edge].probed = 0;
            sb_vec_push(&probes->due, edge);
        }
    }
    return e;
}

/* Adds a probe to the batch, or has no more. */
typedef bool prober(sb_probes *probes, sb_lazy_obddas *lazy);

static void fill_batch(sb_probes *probes, sb_lazy_obddas *lazy, prober *add) {
    size_t most = SB_MIN(1 + probes->passes / PASSES_A_PROBE, LARGEST_BATCH);
    sb_words_clear(&probes->batch);
    probes->edges.count = 0;
    while (most && add(probes, lazy))
        most--;
}

void sb_probes_ask(sb_probes *probes, sb_lazy_obddas *lazy) {
    fill_batch(probes, lazy, probe_an_edge);
}

static sb_status search_with(sb_probes *probes, sb_lazy_obddas *lazy, prober *add, sb_string *e) {
    do {
        fill_batch(probes, lazy, add);
        SB_TRY(sb_queries_run(&lazy->queries));
        *e = sb_probes_judge(probes, lazy);
    } while (*e == SB_NONE && probes->edges.count);
    return SB_OK;
}

/* A failed probe that D(S) still gets wrong, or SB_NONE. */
static sb_string next_unfixed(sb_probes *probes, const sb_lazy_obddas *lazy) {
    for (; probes->fixed < probes->failed.count; probes->fixed++) {
        sb_string e = probes->failed.items[probes->fixed];
        if (sb_lazy_is_wrong_on(lazy, e))
            return e;
    }
    return SB_NONE;
}

sb_status sb_probes_search(sb_probes *probes, sb_lazy_obddas *lazy, sb_string *e) {
    sb_vec_resize(&probes->assignment, lazy->pool.cells);
    if ((*e = next_unfixed(probes, lazy)) != SB_NONE)
        return SB_OK;
    SB_TRY(search_with(probes, lazy, probe_an_edge, e));
    if (*e != SB_NONE && !is_constant(lazy))
        return SB_OK;
    if (*e == SB_NONE)
        SB_TRY(search_with(probes, lazy, sweep, e));
    if (*e != SB_NONE) {
        probes->rarity = lazy->queries.answered;
    } else { /* a later repair may have undone an earlier one */
        probes->fixed = 0;
        *e = next_unfixed(probes, lazy);
    }
    return SB_OK;
}
