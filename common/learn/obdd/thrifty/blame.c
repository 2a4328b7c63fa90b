#include "common/learn/obdd/thrifty/blame.h"

#include "common/learn/automaton/counterexample.h"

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
} site;

/* A counterexample under analysis. */
typedef struct {
    sb_blame *blame;
    sb_draft *draft;
    sb_string e;
    bool value;
    double weight; /* of the links so far */
} inquiry;

void sb_blame_init(sb_blame *blame) {
    *blame = (sb_blame){0};
    sb_odds_init(&blame->odds);
}

void sb_blame_free(sb_blame *blame) {
    sb_vec_free(&blame->path);
    sb_vec_free(&blame->links);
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
        node =
            s->edges.items[sb_obddas_exit(s, node, sb_strings_word(&x->draft->strings, x->e))].to;
    }
    bool value = (node < SB_SINKS ? node : values[node]) % 2;
    while (blame->pending.count)
        values[sb_vec_pop(&blame->pending)] = 2 * blame->round + value;
    return value;
}

/* Also names the link's suspect. */
static site site_of(const inquiry *x, sb_link *link, size_t widest) {
    const sb_ids *nodes = &x->draft->levels[link->level];
    if (link->level == sb_obddas_level(&x->draft->s, x->draft->s.edges.items[link->edge].to))
        return SWAP;
    if (!nodes->count || nodes->count > widest)
        return nodes->count ? WIDE : EMPTY;
    bool bit = sb_strings_bit(&x->draft->strings, x->e, link->level);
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

static void add_link(inquiry *x, uint32_t edge, uint32_t level) {
    sb_link link = {edge, level, SB_NONE, .before = x->weight};
    site kind = site_of(x, &link, NARROW);
    link.traits = traits_of(x->draft, edge, level, kind);
    sb_vec_push(&x->blame->links, link);
    /* The empty levels share their odds, so that the number of variables does not tilt them. */
    double share = kind == EMPTY ? (double)x->draft->used.count / x->draft->strings.m : 1;
    x->weight += share * sb_odds_of(&x->blame->odds, &link.traits);
}

/* For the next empty level of the same gap. */
static void repeat_link(inquiry *x, uint32_t level) {
    sb_link link = sb_vec_last(&x->blame->links);
    double weight = x->weight - link.before;
    link.level = level;
    link.before = x->weight;
    sb_vec_push(&x->blame->links, link);
    x->weight += weight;
}

static void add_links(inquiry *x, uint32_t edge) {
    const sb_draft *draft = x->draft;
    const sb_obddas_edge *it = &draft->s.edges.items[edge];
    uint32_t end = sb_obddas_level(&draft->s, it->to), gap_end = 0;
    for (uint32_t level = sb_obddas_first_skipped(&draft->s, edge);
         (level = sb_strings_mismatch(&draft->strings, it->string, x->e, level, end)) < end;
         level++) {
        if (level < gap_end)
            repeat_link(x, level);
        else
            add_link(x, edge, level);
        gap_end = draft->used.items[draft->rank[level]];
    }
    sb_string access = draft->s.nodes.items[it->to].access;
    if (it->to >= SB_SINKS &&
        sb_strings_mismatch(&draft->strings, it->string, access, 0, end) < end)
        add_link(x, edge, end);
}

/* Lays out e's chain with weights that sum to 1, and a last entry that holds the sum. */
static void lay_chain(inquiry *x) {
    sb_blame *blame = x->blame;
    sb_obddas_path(&x->draft->s, sb_strings_word(&x->draft->strings, x->e), &blame->path);
    sb_vec_resize(&blame->values, x->draft->s.nodes.count);
    blame->round++;
    blame->links.count = 0;
    for (size_t i = 0; i < blame->path.count; i++)
        add_links(x, blame->path.items[i]);
    double scale = (1 - EVEN_SHARE) / x->weight, even = EVEN_SHARE / (double)blame->links.count;
    sb_vec_push(&blame->links, (sb_link){.before = x->weight});
    for (size_t i = 0; i < blame->links.count; i++)
        blame->links.items[i].before = blame->links.items[i].before * scale + even * (double)i;
}

static sb_splice hybrid_after(const inquiry *x, const sb_link *link) {
    const sb_obddas *s = &x->draft->s;
    const sb_obddas_edge *edge = &s->edges.items[link->edge];
    if (link->level == sb_obddas_level(s, edge->to))
        return (sb_splice){s->nodes.items[edge->to].access, link->level, x->e};
    return (sb_splice){edge->string, link->level + 1, x->e};
}

/* The cut between links `low` and `high` that is nearest to halving their weight. */
static size_t halfway(const sb_link *links, size_t low, size_t high) {
    double sum = links[low].before + links[high].before;
    for (low++, high--; low < high;) {
        size_t cut = low + (high - low) / 2;
        if (links[cut].before + links[cut + 1].before < sum)
            low = cut + 1;
        else
            high = cut;
    }
    return low;
}

static void learn_odds(const inquiry *x, size_t blamed) {
    sb_blame *blame = x->blame;
    const sb_link *links = blame->links.items;
    for (size_t first = 0, end = 1; end < blame->links.count; end++)
        if (end + 1 == blame->links.count ||
            memcmp(&links[first].traits, &links[end].traits, sizeof(sb_case)) != 0) {
            sb_odds_observe(&blame->odds, &links[first].traits,
                            links[first].before - links[end].before);
            first = end;
        }
    sb_odds_observe(&blame->odds, &links[blamed].traits, 1);
    sb_odds_fit(&blame->odds);
    for (size_t i = 0; i < blame->path.count; i++)
        x->draft->history.items[blame->path.items[i]].cleared++;
}

sb_status sb_blame_find(sb_blame *blame, sb_draft *draft, sb_string e, sb_link *link) {
    inquiry x = {blame, draft, e, sb_strings_value(&draft->strings, e)};
    lay_chain(&x);
    size_t low = 0, high = blame->links.count - 1;
    if (!high)
        return sb_contradiction(draft->strings.oracle);
    while (high - low > 1) {
        size_t cut = halfway(blame->links.items, low, high);
        bool value;
        SB_TRY(sb_strings_ask(&draft->strings, hybrid_after(&x, &blame->links.items[cut - 1]),
                              &value));
        *(value == x.value ? &low : &high) = cut;
    }
    *link = blame->links.items[low];
    site_of(&x, link, SIZE_MAX);
    learn_odds(&x, low);
    return SB_OK;
}
