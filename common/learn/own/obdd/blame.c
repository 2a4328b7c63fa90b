#include "common/learn/own/obdd/blame.h"

#include "common/learn/parts/bisection.h"

/* The share of the weight that is spread evenly, which bounds the search when the odds mislead. */
#define EVEN_SHARE (1.0 / 64)

enum {
    NARROW = 16 /* a level with more nodes is looked into only once it is blamed */
};

/* What D(S) has at a link's level. */
typedef enum {
    EMPTY,
    UNFIT,  /* no node there would change the value as the link must */
    FIT,    /* one would */
    ON_WAY, /* one would, and the edge's string goes on from it to the edge's end */
    WIDE,
    SWAP,
    SITES
} site;

/* Neighbouring links of one edge, whose traits differ only by their sites. A chain can have a link
 * for every other variable, but it has few stretches, and odds are worked out once for each. */
typedef struct sb_stretch {
    uint32_t edge, level; /* of its first link */
    size_t end;           /* in the chain */
    uint32_t counts[SITES];
    double weights[SITES]; /* of one link */
} stretch;

/* A counterexample under analysis. */
typedef struct {
    sb_blame *blame;
    sb_draft *draft;
    sb_string e;
    sb_word bits; /* e's; no string is stored during an inquiry */
    bool value;
    double scale, even; /* a link's share is its weight times the one, plus the other */
} inquiry;

void sb_blame_init(sb_blame *blame) {
    *blame = (sb_blame){0};
    sb_odds_init(&blame->odds);
}

void sb_blame_free(sb_blame *blame) {
    sb_vec_free(&blame->path);
    sb_vec_free(&blame->levels);
    sb_vec_free(&blame->sites);
    sb_vec_free(&blame->before);
    sb_vec_free(&blame->stretches);
    sb_vec_free(&blame->values);
    sb_vec_free(&blame->pending);
}

/* What D(S) gives e from `node` on. No node is worked out twice for one counterexample. */
static bool value_from(const inquiry *x, uint32_t node) {
    sb_blame *blame = x->blame;
    const sb_obddas *s = &x->draft->s;
    uint32_t *values = blame->values.items;
    while (node >= SB_SINKS && values[node] / 2 != blame->round) {
        sb_vec_push(&blame->pending, node);
        node = s->hypothesis.machine.next.items[sb_obddas_exit(s, node, x->bits)];
    }
    bool value = (node < SB_SINKS ? node : values[node]) % 2;
    while (blame->pending.count)
        values[sb_vec_pop(&blame->pending)] = 2 * blame->round + value;
    return value;
}

/* Of a link that changes a bit. Also names its suspect. */
static site site_of(const inquiry *x, sb_link *link, size_t widest) {
    const sb_ids *nodes = &x->draft->levels[link->level];
    if (!nodes->count || nodes->count > widest)
        return nodes->count ? WIDE : EMPTY;
    bool bit = sb_assignment_get(x->bits.symbols, link->level);
    site best = UNFIT;
    for (size_t i = 0; i < nodes->count; i++) {
        const uint32_t *children =
            sb_machine_next(&x->draft->s.hypothesis.machine, nodes->items[i]);
        if (value_from(x, children[bit]) != x->value || value_from(x, children[!bit]) == x->value)
            continue;
        bool on_way = sb_draft_is_on_way(x->draft, link->edge, nodes->items[i]);
        if (on_way)
            link->suspect = best == ON_WAY ? SB_NONE : nodes->items[i];
        best = SB_MAX(best, on_way ? ON_WAY : FIT);
    }
    return best;
}

/* Empty levels, used levels and swaps each have their own weights for every trait. */
static sb_case traits_of(const sb_draft *draft, uint32_t edge, uint32_t level, site kind) {
    const sb_edge_history *history = &draft->history.items[edge];
    uint32_t to = draft->s.edges.items[edge].to;
    uint32_t length = sb_draft_distance(draft, edge, sb_obddas_level(&draft->s, to));
    uint32_t distance = sb_draft_distance(draft, edge, level);
    uint8_t group = kind == SWAP ? 32 : kind == EMPTY ? 0 : 16;
    return (sb_case){{
        kind + 8 * (to < SB_SINKS),
        group + sb_magnitude(distance),
        group + sb_magnitude(kind == SWAP ? draft->levels[level].count : length - distance),
        group + history->origin + 8 * (distance < 2),
        group + sb_magnitude(history->cleared),
        group + sb_magnitude(length),
    }};
}

/* Weighs the links [first, end), which have their levels and sites. */
static void add_stretch(const inquiry *x, uint32_t edge, size_t first, size_t end) {
    sb_blame *blame = x->blame;
    const uint8_t *sites = blame->sites.items;
    stretch it = {edge, blame->levels.items[first], end};
    for (size_t i = first; i < end; i++)
        it.counts[sites[i]]++;
    for (site kind = 0; kind < SITES; kind++)
        if (it.counts[kind]) {
            sb_case traits = traits_of(x->draft, edge, it.level, kind);
            it.weights[kind] = sb_odds_of(&blame->odds, &traits);
        }
    /* The empty levels share their odds, so that the number of variables does not tilt them. */
    it.weights[EMPTY] *= (double)x->draft->used.count / x->draft->pool.m;
    double sum = sb_vec_last(&blame->before), *before = sb_vec_extend(&blame->before, end - first);
    for (size_t i = first; i < end; i++)
        *before++ = sum += it.weights[sites[i]];
    sb_vec_push(&blame->stretches, it);
}

/* The greatest power of two that is at most `count`, or 0. */
static uint32_t power_below(uint32_t count) {
    return count ? 1U << (31 - __builtin_clz(count)) : 0;
}

/* The last level whose distances from both ends of the edge have the magnitudes of this one's. */
static uint32_t last_alike(const sb_draft *draft, uint32_t edge, uint32_t level, uint32_t end) {
    uint32_t behind = sb_draft_distance(draft, edge, level);
    uint32_t ahead = draft->rank[end] - draft->rank[level];
    uint32_t further =
        SB_MIN(behind ? 2 * power_below(behind) - 1 - behind : 0, ahead - power_below(ahead));
    return draft->used.items[draft->rank[level] + further];
}

static void add_bit_links(const inquiry *x, uint32_t edge, uint32_t end) {
    sb_blame *blame = x->blame;
    size_t first = blame->levels.count;
    sb_pool_list_mismatches(&x->draft->pool, x->draft->s.edges.items[edge].string, x->e,
                            sb_obddas_first_skipped(&x->draft->s, edge), end, &blame->levels);
    sb_vec_resize(&blame->sites, blame->levels.count);
    const uint32_t *levels = blame->levels.items;
    for (size_t next = first; first < blame->levels.count; first = next) {
        uint32_t last = last_alike(x->draft, edge, levels[first], end);
        for (; next < blame->levels.count && levels[next] <= last; next++)
            if (x->draft->levels[levels[next]].count)
                blame->sites.items[next] = site_of(x, &(sb_link){edge, levels[next]}, NARROW);
        add_stretch(x, edge, first, next);
    }
}

static void add_links(const inquiry *x, uint32_t edge) {
    sb_blame *blame = x->blame;
    uint32_t end = sb_obddas_level(&x->draft->s, x->draft->s.edges.items[edge].to);
    if (sb_obddas_first_skipped(&x->draft->s, edge) < end)
        add_bit_links(x, edge, end);
    if (x->draft->history.items[edge].is_cross) {
        sb_vec_push(&blame->levels, end);
        sb_vec_push(&blame->sites, SWAP);
        add_stretch(x, edge, blame->levels.count - 1, blame->levels.count);
    }
}

static void lay_chain(inquiry *x) {
    sb_blame *blame = x->blame;
    sb_obddas_path(&x->draft->s, x->bits, &blame->path);
    sb_vec_resize(&blame->values, x->draft->s.nodes.count);
    blame->round++;
    blame->levels.count = blame->sites.count = blame->before.count = blame->stretches.count = 0;
    sb_vec_push(&blame->before, 0);
    for (size_t i = 0; i < blame->path.count; i++)
        add_links(x, blame->path.items[i]);
    x->scale = (1 - EVEN_SHARE) / sb_vec_last(&blame->before);
    x->even = EVEN_SHARE / (double)blame->levels.count;
}

static const stretch *stretch_of(const sb_blame *blame, size_t link) {
    const stretch *it = blame->stretches.items;
    while (it->end <= link)
        it++;
    return it;
}

static sb_splice hybrid_after(const inquiry *x, size_t link) {
    const sb_obddas *s = &x->draft->s;
    const sb_obddas_edge *edge = &s->edges.items[stretch_of(x->blame, link)->edge];
    uint32_t level = x->blame->levels.items[link];
    if (x->blame->sites.items[link] == SWAP)
        return sb_obddas_from(s, edge->to, x->e, false);
    return (sb_splice){edge->string, level + 1, x->e};
}

static double share_before(const void *context, size_t link) {
    const inquiry *x = context;
    return x->blame->before.items[link] * x->scale + x->even * (double)link;
}

static void observe(const inquiry *x, const stretch *it, site kind, double surprise) {
    sb_case traits = traits_of(x->draft, it->edge, it->level, kind);
    sb_odds_observe(&x->blame->odds, &traits, surprise);
}

static void learn_odds(const inquiry *x, size_t blamed) {
    sb_blame *blame = x->blame;
    for (size_t i = 0; i < blame->stretches.count; i++) {
        const stretch *it = &blame->stretches.items[i];
        for (site kind = 0; kind < SITES; kind++)
            if (it->counts[kind])
                observe(x, it, kind, -(it->weights[kind] * x->scale + x->even) * it->counts[kind]);
    }
    observe(x, stretch_of(blame, blamed), blame->sites.items[blamed], 1);
    sb_odds_fit(&blame->odds);
    for (size_t i = 0; i < blame->path.count; i++)
        x->draft->history.items[blame->path.items[i]].cleared++;
}

sb_status sb_blame_find(sb_blame *blame, sb_draft *draft, sb_string e, sb_link *link) {
    inquiry x = {blame, draft, e, sb_pool_word(&draft->pool, e),
                 sb_queries_value(&draft->queries, e)};
    lay_chain(&x);
    if (!blame->levels.count)
        return sb_contradiction(draft->queries.oracle);
    sb_bisection search = {0, blame->levels.count, sb_cut_by_weight, share_before, &x};
    while (sb_bisection_next(&search)) {
        bool value;
        SB_TRY(sb_queries_ask(&draft->queries, hybrid_after(&x, search.at - 1), &value));
        sb_bisection_narrow(&search, value == x.value);
    }
    size_t low = search.low;
    *link = (sb_link){stretch_of(blame, low)->edge, blame->levels.items[low], SB_NONE};
    if (blame->sites.items[low] != SWAP)
        site_of(&x, link, SIZE_MAX);
    learn_odds(&x, low);
    return SB_OK;
}
