#include "common/learn/own/obdd/probes.h"

#include "common/learn/own/obdd/odds.h"

enum {
    PATIENCE = 96,           /* probes that every edge must pass before the search gives up */
    BUDGETED_PATIENCE = 512, /* the same where a budget will end it anyway */
    FEWEST_EDGES = 64,       /* a smaller S has as many probes, as one value may be rare */
    HUNTED_VARIABLES = 20,   /* a full hunt tries every setting of this many, */
    HUNT_BITS = 1 << 30,     /* unless its probes would pass this size in all */
    HUNT_FACTOR = 16,        /* it goes on for this many times the queries before its last find */
    FADE = 32,               /* passes from the root after which half the probes start elsewhere */
    LARGEST_BATCH = 1024
};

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
static void draw_bits(sb_probes *probes, const sb_draft *draft) {
    uint32_t m = draft->pool.m, kind = below(probes, 8);
    sb_symbol *cells = probes->assignment.items;
    if (kind > 1) {
        sb_assignment_randomise(cells, m, &probes->random);
        return;
    }
    if (kind) {
        uint32_t edge = SB_ROOT_EDGE + below(probes, draft->s.edges.count - SB_ROOT_EDGE);
        sb_string known = draft->s.edges.items[edge].string;
        sb_assignment_copy(cells, sb_pool_word(&draft->pool, known).symbols, 0, m);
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

/* A node to which the edge might really lead: its end, the other edge's, or one not far below. */
static uint32_t possible_end(sb_probes *probes, const sb_draft *draft, uint32_t edge) {
    const sb_obddas *s = &draft->s;
    uint32_t kind = below(probes, 4), first = draft->rank[sb_obddas_first_skipped(s, edge)];
    uint32_t left = (uint32_t)draft->used.count - 1 - first;
    if (kind < 2 && left) {
        uint32_t distance = below(probes, left >> below(probes, sb_magnitude(left)));
        const sb_ids *nodes = &draft->levels[draft->used.items[first + distance]];
        return nodes->items[below(probes, nodes->count)];
    }
    return s->edges.items[kind == 2 && edge != SB_ROOT_EDGE ? edge ^ 1 : edge].to;
}

/* The suffix heads for either value, or for the one that the edge rules out. */
static void draw_probe(sb_probes *probes, const sb_draft *draft, uint32_t edge) {
    const sb_obddas *s = &draft->s;
    uint32_t to = s->edges.items[edge].to;
    draw_bits(probes, draft);
    uint32_t from = possible_end(probes, draft, edge);
    steer(probes, s, from, to < SB_SINKS ? !to : below(probes, 2));
    sb_word string = sb_pool_word(&draft->pool, s->edges.items[edge].string);
    sb_assignment_copy(probes->assignment.items, string.symbols, 0,
                       sb_obddas_first_skipped(s, edge));
}

static uint32_t patience(const sb_draft *draft) {
    bool budgeted = sb_rules_have_budget(&draft->queries.oracle->task->rules);
    uint32_t edges = (uint32_t)draft->s.edges.count - SB_ROOT_EDGE;
    return (budgeted ? BUDGETED_PATIENCE : PATIENCE) * SB_MAX(FEWEST_EDGES / edges, 1);
}

/* An edge that has had fewer probes than the rest; SB_NONE once all have had enough. */
static uint32_t least_probed(sb_probes *probes, const sb_draft *draft) {
    const sb_edge_history *history = draft->history.items;
    uint32_t enough = patience(draft);
    for (probes->depth = SB_MIN(probes->depth, enough);; probes->depth += probes->depth < enough) {
        for (; probes->due.count; probes->due.count--)
            if (history[sb_vec_last(&probes->due)].probed < probes->depth)
                return sb_vec_last(&probes->due);
        for (uint32_t edge = (uint32_t)draft->s.edges.count; edge-- > SB_ROOT_EDGE;)
            if (history[edge].probed < SB_MIN(probes->depth + 1, enough))
                sb_vec_push(&probes->due, edge);
        if (!probes->due.count && probes->depth == enough)
            return SB_NONE;
    }
}

static uint32_t choose_edge(sb_probes *probes, sb_draft *draft) {
    if (below(probes, 1 + probes->quiet / FADE) == 0)
        return SB_ROOT_EDGE;
    uint32_t edge = least_probed(probes, draft);
    if (edge != SB_NONE)
        draft->history.items[edge].probed++;
    return edge;
}

static void add_probe(sb_probes *probes, sb_draft *draft, uint32_t edge) {
    sb_word probe = sb_word_of(&probes->assignment);
    sb_words_add(&probes->batch, probe);
    sb_vec_push(&probes->edges, edge);
    sb_queries_add_word(&draft->queries, probe);
}

static bool probe_an_edge(sb_probes *probes, sb_draft *draft) {
    uint32_t edge = choose_edge(probes, draft);
    if (edge == SB_NONE)
        return false;
    draw_probe(probes, draft, edge);
    add_probe(probes, draft, edge);
    return true;
}

static bool is_constant(const sb_draft *draft) {
    return draft->s.nodes.count == SB_SINKS;
}

/* Fair bits, but the first variables never have the same setting twice: the stride is odd. */
static bool hunt(sb_probes *probes, sb_draft *draft) {
    uint32_t m = draft->pool.m, varied = SB_MIN(m, HUNTED_VARIABLES);
    if (probes->hunted >= SB_MIN(1U << varied, HUNT_BITS / m) ||
        (!is_constant(draft) && probes->hunted >= HUNT_FACTOR * probes->rarity))
        return false;
    uint32_t setting = probes->hunted++ * 0x9E3779B9U;
    sb_assignment_randomise(probes->assignment.items, m, &probes->random);
    for (uint32_t variable = 0; variable < varied; variable++)
        sb_assignment_set(probes->assignment.items, variable, setting >> variable & 1);
    add_probe(probes, draft, SB_ROOT_EDGE);
    return true;
}

/* One of the batch's counterexamples, or SB_NONE. An edge whose probe failed starts afresh. */
static sb_string judge_batch(sb_probes *probes, sb_draft *draft) {
    sb_string e = SB_NONE;
    for (size_t i = 0; i < probes->edges.count; i++) {
        uint32_t edge = probes->edges.items[i];
        sb_word probe = sb_words_at(&probes->batch, i);
        bool failed = sb_draft_refuted_by(draft, probe, draft->queries.results.items[i]);
        if (edge == SB_ROOT_EDGE)
            probes->quiet = failed ? probes->quiet / 2 : probes->quiet + 1;
        if (failed) {
            e = sb_pool_intern(&draft->pool, probe);
            sb_vec_push(&probes->failed, e);
            draft->history.items[edge].probed = 0;
            sb_vec_push(&probes->due, edge);
        }
    }
    return e;
}

/* Adds a probe to the batch, or has no more. */
typedef bool prober(sb_probes *probes, sb_draft *draft);

static sb_status search_with(sb_probes *probes, sb_draft *draft, prober *add, sb_string *e) {
    size_t passed = 0;
    do {
        /* A batch is small beside the run of passes before it, so little of it can be wasted. */
        size_t most = SB_MIN(1 + passed / 8, LARGEST_BATCH);
        sb_words_clear(&probes->batch);
        probes->edges.count = 0;
        while (most && add(probes, draft))
            most--;
        SB_TRY(sb_queries_run(&draft->queries));
        passed += probes->edges.count;
        *e = judge_batch(probes, draft);
    } while (*e == SB_NONE && probes->edges.count);
    return SB_OK;
}

/* A failed probe that D(S) still gets wrong, or SB_NONE. */
static sb_string unmended(sb_probes *probes, const sb_draft *draft) {
    for (; probes->mended < probes->failed.count; probes->mended++) {
        sb_string e = probes->failed.items[probes->mended];
        if (sb_draft_refuted_by(draft, sb_pool_word(&draft->pool, e),
                                sb_queries_value(&draft->queries, e)))
            return e;
    }
    return SB_NONE;
}

sb_status sb_probes_search(sb_probes *probes, sb_draft *draft, sb_string *e) {
    sb_vec_resize(&probes->assignment, draft->pool.cells);
    if ((*e = unmended(probes, draft)) != SB_NONE)
        return SB_OK;
    SB_TRY(search_with(probes, draft, probe_an_edge, e));
    if (*e != SB_NONE && !is_constant(draft))
        return SB_OK;
    if (*e == SB_NONE)
        SB_TRY(search_with(probes, draft, hunt, e));
    if (*e != SB_NONE) {
        probes->rarity = draft->queries.answered;
    } else { /* a later repair may have undone an earlier one */
        probes->mended = 0;
        *e = unmended(probes, draft);
    }
    return SB_OK;
}
