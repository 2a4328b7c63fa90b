/* Builds a counterexample's chain of hybrids, weighs its links, and bisects it. */
#include "common/learn/own/obdd/analysis.h"

#include "common/learn/parts/bisection.h"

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
    uint32_t edge, level; /* of its first link */
    size_t end;           /* in the chain */
    uint32_t counts[LINK_TYPES];
    double weights[LINK_TYPES]; /* of one link */
} segment;

void sb_analysis_init(sb_analysis *self) {
    *self = (sb_analysis){0};
    sb_log_linear_init(&self->model);
}

void sb_analysis_free(sb_analysis *self) {
    sb_vec_free(&self->path);
    sb_vec_free(&self->levels);
    sb_vec_free(&self->types);
    sb_vec_free(&self->before);
    sb_vec_free(&self->segments);
    sb_vec_free(&self->values);
    sb_vec_free(&self->pending);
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
 * count used levels. */
static sb_feature_vector features_of(const sb_lazy_obddas *lazy, uint32_t edge, uint32_t level,
                                     link_type type) {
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
    }};
}

/* Weighs the links [first, end), which have their levels and types. */
static void add_segment(sb_analysis *self, uint32_t edge, size_t first, size_t end) {
    const uint8_t *types = self->types.items;
    segment it = {edge, self->levels.items[first], end};
    for (size_t i = first; i < end; i++)
        it.counts[types[i]]++;
    for (link_type type = 0; type < LINK_TYPES; type++)
        if (it.counts[type]) {
            sb_feature_vector features = features_of(self->lazy, edge, it.level, type);
            it.weights[type] = sb_log_linear_odds(&self->model, &features);
        }
    /* The empty levels share their odds, so that the number of variables does not tilt them. */
    it.weights[EMPTY] *= (double)self->lazy->used.count / self->lazy->pool.m;
    double sum = sb_vec_last(&self->before);
    double *before = sb_vec_extend(&self->before, end - first);
    for (size_t i = first; i < end; i++)
        *before++ = sum += it.weights[types[i]];
    sb_vec_push(&self->segments, it);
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

static void add_flips(sb_analysis *self, uint32_t edge, uint32_t end) {
    size_t first = self->levels.count;
    sb_pool_list_mismatches(&self->lazy->pool, self->lazy->s.edges.items[edge].string, self->e,
                            sb_obddas_first_skipped(&self->lazy->s, edge), end, &self->levels);
    sb_vec_resize(&self->types, self->levels.count);
    const uint32_t *levels = self->levels.items;
    for (size_t next = first; first < self->levels.count; first = next) {
        uint32_t last = last_alike(self->lazy, edge, levels[first], end);
        for (; next < self->levels.count && levels[next] <= last; next++)
            if (self->lazy->levels[levels[next]].count)
                self->types.items[next] =
                    type_of(self, &(sb_edge_fault){edge, levels[next]}, WIDEST_EXAMINED);
        add_segment(self, edge, first, next);
    }
}

static void add_links(sb_analysis *self, uint32_t edge) {
    uint32_t end = sb_obddas_level(&self->lazy->s, self->lazy->s.edges.items[edge].to);
    if (sb_obddas_first_skipped(&self->lazy->s, edge) < end)
        add_flips(self, edge, end);
    if (self->lazy->history.items[edge].is_cross) {
        sb_vec_push(&self->levels, end);
        sb_vec_push(&self->types, SWAP);
        add_segment(self, edge, self->levels.count - 1, self->levels.count);
    }
}

static void build_chain(sb_analysis *self) {
    sb_obddas_path(&self->lazy->s, self->bits, &self->path);
    sb_vec_resize(&self->values, self->lazy->s.nodes.count);
    self->round++;
    self->levels.count = self->types.count = self->before.count = self->segments.count = 0;
    sb_vec_push(&self->before, 0);
    for (size_t i = 0; i < self->path.count; i++)
        add_links(self, self->path.items[i]);
    self->scale = (1 - EVEN_SHARE) / sb_vec_last(&self->before);
    self->even = EVEN_SHARE / (double)self->levels.count;
}

static const segment *segment_of(const sb_analysis *self, size_t link) {
    const segment *it = self->segments.items;
    while (it->end <= link)
        it++;
    return it;
}

/* e, with every link up to this one applied. */
static sb_splice hybrid_after(const sb_analysis *self, size_t link) {
    const sb_obddas *s = &self->lazy->s;
    const sb_obddas_edge *edge = &s->edges.items[segment_of(self, link)->edge];
    uint32_t level = self->levels.items[link];
    if (self->types.items[link] == SWAP)
        return sb_obddas_from(s, edge->to, self->e, false);
    return (sb_splice){edge->string, level + 1, self->e};
}

static double share_before(const void *context, size_t link) {
    const sb_analysis *self = context;
    return self->before.items[link] * self->scale + self->even * (double)link;
}

static void observe(sb_analysis *self, const segment *it, link_type type, double residual) {
    sb_feature_vector features = features_of(self->lazy, it->edge, it->level, type);
    sb_log_linear_observe(&self->model, &features, residual);
}

/* One step up the log-likelihood of the link that was found. */
static void learn_odds(sb_analysis *self, size_t breakpoint) {
    for (size_t i = 0; i < self->segments.count; i++) {
        const segment *it = &self->segments.items[i];
        for (link_type type = 0; type < LINK_TYPES; type++)
            if (it->counts[type])
                observe(self, it, type,
                        -(it->weights[type] * self->scale + self->even) * it->counts[type]);
    }
    observe(self, segment_of(self, breakpoint), self->types.items[breakpoint], 1);
    sb_log_linear_fit(&self->model);
    for (size_t i = 0; i < self->path.count; i++)
        self->lazy->history.items[self->path.items[i]].passed++;
}

sb_status sb_analysis_run(sb_analysis *self, sb_lazy_obddas *lazy, sb_string e,
                          sb_edge_fault *fault) {
    self->lazy = lazy;
    self->e = e;
    self->bits = sb_pool_word(&lazy->pool, e);
    self->value = sb_queries_value(&lazy->queries, e);
    build_chain(self);
    if (!self->levels.count)
        return sb_contradiction(lazy->queries.oracle);
    sb_bisection search = {0, self->levels.count, sb_cut_by_weight, share_before, self};
    while (sb_bisection_next(&search)) {
        bool value;
        SB_TRY(sb_queries_ask(&lazy->queries, hybrid_after(self, search.at - 1), &value));
        sb_bisection_narrow(&search, value == self->value);
    }
    size_t low = search.low;
    *fault = (sb_edge_fault){segment_of(self, low)->edge, self->levels.items[low], SB_NONE};
    if (self->types.items[low] != SWAP)
        type_of(self, fault, SIZE_MAX);
    learn_odds(self, low);
    return SB_OK;
}
