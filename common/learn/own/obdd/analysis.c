/* Builds a counterexample's chain of hybrids, weighs its links, and bisects it. */
#include "common/learn/own/obdd/analysis.h"

/* The share of the weight that is spread evenly. No link then weighs less than 1/(64m), so a search
 * takes at most ceil(log2 m) + 8 queries however the odds mislead. */
#define EVEN_SHARE (1.0 / 64)

enum {
    /* Finding a flip's type takes time for each node of its level, so wider ones are all WIDE. */
    WIDEST_EXAMINED = 16,
    /* A link fewer used levels than this from its edge's start has other odds for each origin. */
    NEAR_START = 2
};

/* A flip's type says what D(S) has at its level. */
typedef enum {
    EMPTY,   /* no node */
    MISFIT,  /* no node that would change the value as the flip must */
    FIT,     /* one that would */
    ON_PATH, /* one that would, and the edge's string goes on from it to the edge's end */
    WIDE,    /* too many nodes to look at */
    SWAP,
    LINK_TYPES
} link_type;

/* Neighbouring links of one edge, whose features differ only by their types. A chain can have a
 * link for every other variable, but it has few segments, and odds are worked out once for each. */
typedef struct sb_segment {
    uint32_t edge, to; /* and where it ended when the chain was built */
    size_t first, end; /* in the chain */
    uint32_t counts[LINK_TYPES];
    /* Of one link: */
    sb_feature_vector features[LINK_TYPES];
    double weights[LINK_TYPES];
} segment;

void sb_analysis_init(sb_analysis *self, sb_lazy_obddas *lazy) {
    *self = (sb_analysis){.lazy = lazy, .depth = 1};
    sb_log_linear_init(&self->model);
}

void sb_analysis_free(sb_analysis *self) {
    sb_vec_free(&self->values);
    sb_vec_free(&self->pending);
}

void sb_hybrids_free(sb_hybrids *chain) {
    sb_vec_free(&chain->path);
    sb_vec_free(&chain->levels);
    sb_vec_free(&chain->types);
    sb_vec_free(&chain->before);
    sb_vec_free(&chain->segments);
}

/* Forgets the values of the last counterexample, or of an earlier S. */
static void take_in_hand(sb_analysis *self, const sb_hybrids *chain) {
    self->bits = sb_pool_word(&self->lazy->pool, chain->e);
    self->value = chain->value;
    sb_vec_resize(&self->values, self->lazy->s.nodes.count);
    self->round++;
}

/* What D(S) gives e from `node` on. No node is worked out twice for one counterexample. */
static bool value_from(sb_analysis *self, uint32_t node) {
    const sb_obddas *s = &self->lazy->s;
    uint32_t *values = self->values.items;
    while (node >= SB_SINKS && values[node] / 2 != self->round) {
        sb_vec_push(&self->pending, node);
        node = s->hypothesis.machine.next.items[sb_obddas_exit(s, node, self->bits)];
    }
    bool value = (node < SB_SINKS ? node : values[node]) % 2;
    while (self->pending.count)
        values[sb_vec_pop(&self->pending)] = 2 * self->round + value;
    return value;
}

/* The type of a flip. Also names its candidate. */
static link_type type_of(sb_analysis *self, sb_edge_fault *fault, size_t widest) {
    const sb_ids *nodes = &self->lazy->levels[fault->level];
    if (!nodes->count || nodes->count > widest)
        return nodes->count ? WIDE : EMPTY;
    bool bit = sb_assignment_get(self->bits.symbols, fault->level);
    link_type best = MISFIT;
    for (size_t i = 0; i < nodes->count; i++) {
        const uint32_t *children =
            sb_machine_next(&self->lazy->s.hypothesis.machine, nodes->items[i]);
        if (value_from(self, children[bit]) != self->value ||
            value_from(self, children[!bit]) == self->value)
            continue;
        bool on_path = sb_lazy_is_on_path(self->lazy, fault->edge, nodes->items[i]);
        if (on_path)
            fault->candidate = best == ON_PATH ? SB_NONE : nodes->items[i];
        best = SB_MAX(best, on_path ? ON_PATH : FIT);
    }
    return best;
}

/* Empty levels, used levels and swaps each have their own weights for every feature. Distances
 * count used levels. `left` counts the edge's flips from this one on: in a conjunction, the fault
 * is always at the last. */
static sb_feature_vector features_of(const sb_lazy_obddas *lazy, uint32_t edge, uint32_t level,
                                     link_type type, size_t left) {
    const sb_edge_history *history = &lazy->history.items[edge];
    uint32_t to = lazy->s.edges.items[edge].to;
    uint32_t length = sb_lazy_distance(lazy, edge, sb_obddas_level(&lazy->s, to));
    uint32_t distance = sb_lazy_distance(lazy, edge, level);
    uint8_t group = SB_MAGNITUDES * ((type != EMPTY) + (type == SWAP));
    return (sb_feature_vector){{
        type + LINK_TYPES * (to < SB_SINKS),
        group + sb_magnitude(distance),
        group + sb_magnitude(type == SWAP ? lazy->levels[level].count : length - distance),
        group + history->origin + SB_EDGE_ORIGINS * (distance < NEAR_START),
        group + sb_magnitude(history->passed),
        group + sb_magnitude(length),
        group + sb_magnitude(left),
        type,
    }};
}

/* Weighs the links [first, end), which have their levels and types. */
static void add_segment(sb_analysis *self, sb_hybrids *chain, uint32_t edge, size_t first,
                        size_t end) {
    const uint8_t *types = chain->types.items;
    segment *it = sb_vec_extend(&chain->segments, 1);
    *it = (segment){edge, self->lazy->s.edges.items[edge].to, first, end};
    for (size_t i = first; i < end; i++)
        it->counts[types[i]]++;
    for (link_type type = 0; type < LINK_TYPES; type++)
        if (it->counts[type]) {
            it->features[type] = features_of(self->lazy, edge, chain->levels.items[first], type,
                                             chain->levels.count - first);
            it->weights[type] = sb_log_linear_odds(&self->model, &it->features[type]);
        }
    /* The empty levels share their odds, so that the number of variables does not tilt them. */
    it->weights[EMPTY] *= (double)self->lazy->used.count / self->lazy->pool.m;
    double sum = sb_vec_last(&chain->before);
    double *before = sb_vec_extend(&chain->before, end - first);
    for (size_t i = first; i < end; i++)
        *before++ = sum += it->weights[types[i]];
}

/* The greatest power of two that is at most `count`, or 0. */
static uint32_t power_below(uint32_t count) {
    return count ? 1U << (31 - __builtin_clz(count)) : 0;
}

/* The last level whose distances from both ends of the edge have the magnitudes of this one's. */
static uint32_t last_alike(const sb_lazy_obddas *lazy, uint32_t edge, uint32_t level,
                           uint32_t end) {
    uint32_t behind = sb_lazy_distance(lazy, edge, level);
    uint32_t ahead = lazy->rank[end] - lazy->rank[level];
    uint32_t further =
        SB_MIN(behind ? 2 * power_below(behind) - 1 - behind : 0, ahead - power_below(ahead));
    return lazy->used.items[lazy->rank[level] + further];
}

static void add_flips(sb_analysis *self, sb_hybrids *chain, uint32_t edge, uint32_t end) {
    size_t first = chain->levels.count;
    sb_pool_list_mismatches(&self->lazy->pool, self->lazy->s.edges.items[edge].string, chain->e,
                            sb_obddas_first_skipped(&self->lazy->s, edge), end, &chain->levels);
    sb_vec_resize(&chain->types, chain->levels.count);
    const uint32_t *levels = chain->levels.items;
    for (size_t next = first; first < chain->levels.count; first = next) {
        uint32_t last = last_alike(self->lazy, edge, levels[first], end);
        /* The first flip with a smaller magnitude of flips left. */
        size_t stop =
            chain->levels.count + 1 - power_below((uint32_t)(chain->levels.count - first));
        for (; next < stop && levels[next] <= last; next++)
            if (self->lazy->levels[levels[next]].count)
                chain->types.items[next] =
                    type_of(self, &(sb_edge_fault){edge, levels[next]}, WIDEST_EXAMINED);
        add_segment(self, chain, edge, first, next);
    }
}

static void add_links(sb_analysis *self, sb_hybrids *chain, uint32_t edge) {
    uint32_t end = sb_obddas_level(&self->lazy->s, self->lazy->s.edges.items[edge].to);
    if (sb_obddas_first_skipped(&self->lazy->s, edge) < end)
        add_flips(self, chain, edge, end);
    if (self->lazy->history.items[edge].is_cross) {
        sb_vec_push(&chain->levels, end);
        sb_vec_push(&chain->types, SWAP);
        add_segment(self, chain, edge, chain->levels.count - 1, chain->levels.count);
    }
}

static double share_before(const void *context, size_t link) {
    const sb_hybrids *chain = context;
    return chain->before.items[link] * chain->scale + chain->even * (double)link;
}

sb_status sb_analysis_start(sb_analysis *self, sb_hybrids *chain, sb_string e) {
    chain->e = e;
    chain->value = sb_queries_value(&self->lazy->queries, e);
    take_in_hand(self, chain);
    sb_obddas_path(&self->lazy->s, self->bits, &chain->path);
    self->depth = chain->path.count;
    chain->levels.count = chain->types.count = chain->before.count = chain->segments.count = 0;
    sb_vec_push(&chain->before, 0);
    for (size_t i = 0; i < chain->path.count; i++)
        add_links(self, chain, chain->path.items[i]);
    if (!chain->levels.count)
        return sb_contradiction(self->lazy->queries.oracle);
    chain->scale = (1 - EVEN_SHARE) / sb_vec_last(&chain->before);
    chain->even = EVEN_SHARE / (double)chain->levels.count;
    chain->search = (sb_bisection){0, chain->levels.count, sb_cut_by_weight, share_before, chain};
    sb_bisection_next(&chain->search);
    return SB_OK;
}

static const segment *segment_of(const sb_hybrids *chain, size_t link) {
    const segment *it = chain->segments.items;
    while (it->end <= link)
        it++;
    return it;
}

/* e, with every link before the search's position applied. */
static sb_splice next_hybrid(const sb_hybrids *chain, const sb_obddas *s) {
    size_t link = chain->search.at - 1;
    const segment *it = segment_of(chain, link);
    if (chain->types.items[link] == SWAP)
        return sb_obddas_from(s, it->to, chain->e, false);
    return (sb_splice){s->edges.items[it->edge].string, chain->levels.items[link] + 1, chain->e};
}

bool sb_hybrids_advance(sb_hybrids *chain, sb_lazy_obddas *lazy) {
    sb_bisection *search = &chain->search;
    for (; search->high - search->low > 1; sb_bisection_next(search)) {
        uint8_t value = sb_queries_recall(&lazy->queries, next_hybrid(chain, &lazy->s));
        if (value >= SB_UNANSWERED)
            return false;
        sb_bisection_narrow(search, value == chain->value);
    }
    return true;
}

void sb_hybrids_ask(const sb_hybrids *chain, sb_lazy_obddas *lazy) {
    sb_queries_add(&lazy->queries, next_hybrid(chain, &lazy->s));
}

/* One step up the log-likelihood of the link that was found. */
static void learn_odds(sb_analysis *self, const sb_hybrids *chain, size_t breakpoint) {
    for (size_t i = 0; i < chain->segments.count; i++) {
        const segment *it = &chain->segments.items[i];
        for (link_type type = 0; type < LINK_TYPES; type++) {
            double share = (it->weights[type] * chain->scale + chain->even) * it->counts[type];
            if (it->counts[type])
                sb_log_linear_observe(&self->model, &it->features[type], -share);
        }
    }
    const segment *found = segment_of(chain, breakpoint);
    sb_log_linear_observe(&self->model, &found->features[chain->types.items[breakpoint]], 1);
    sb_log_linear_fit(&self->model);
    for (size_t i = 0; i < chain->path.count; i++)
        self->lazy->history.items[chain->path.items[i]].passed++;
}

sb_edge_fault sb_analysis_conclude(sb_analysis *self, const sb_hybrids *chain) {
    size_t link = chain->search.low;
    sb_edge_fault fault = {segment_of(chain, link)->edge, chain->levels.items[link], SB_NONE};
    take_in_hand(self, chain);
    if (chain->types.items[link] != SWAP)
        type_of(self, &fault, SIZE_MAX);
    learn_odds(self, chain, link);
    return fault;
}

bool sb_hybrids_is_stale(const sb_hybrids *chain, const sb_lazy_obddas *lazy) {
    const segment *last = segment_of(chain, chain->search.high - 1);
    for (const segment *it = segment_of(chain, chain->search.low); it <= last; it++) {
        uint32_t to = lazy->s.edges.items[it->edge].to;
        uint32_t lowest = chain->levels.items[SB_MIN(it->end, chain->search.high) - 1];
        if (to != it->to && lowest >= sb_obddas_level(&lazy->s, to))
            return true;
    }
    return false;
}

/* The chance that the fault is in the segment, which the search has not ruled out. */
static double chance_in(const sb_hybrids *chain, const segment *it) {
    size_t low = chain->search.low, high = chain->search.high;
    return (share_before(chain, SB_MIN(it->end, high)) -
            share_before(chain, SB_MAX(it->first, low))) /
           (share_before(chain, high) - share_before(chain, low));
}

double sb_hybrids_claim(const sb_hybrids *chain, sb_lazy_obddas *lazy, sb_ids *edges) {
    double overlap = 0, before = 0;
    const segment *first = segment_of(chain, chain->search.low);
    const segment *last = segment_of(chain, chain->search.high - 1);
    for (const segment *it = first; it <= last; it++) {
        sb_edge_history *history = &lazy->history.items[it->edge];
        if (it == first || it->edge != it[-1].edge) {
            before = history->claimed;
            sb_vec_push(edges, it->edge);
        }
        double chance = chance_in(chain, it);
        history->claimed += chance;
        overlap += history->is_scanning ? 1 : before * chance;
    }
    return overlap;
}
