/* Reduced OBDDs with exactly n nodes.
 *
 * Nakamura's Appendix A starts again until it succeeds, which for dense shapes is never. So its
 * tries are bounded, and then a constructive method takes over. */
#include "common/generate/family.h"

#include "common/model/obdd.h"

enum {
    APPENDIX_NODES = 1 << 21, /* drawn over all tries, so that a hopeless shape is soon given up */
    DIGIT_BITS =
        6, /* of the radix sort: few counters to clear, for the many tries of a small shape */
    DIGITS = 1 << DIGIT_BITS,
};

/* The paper's v_1 .. v_n, counted from 0, with the sinks last. */
typedef struct {
    uint32_t size;
    uint32_t *variables, *spare;
    bool *has_parent;
    sb_ids orphans; /* those of the next level */
    sb_random *random;
} draft;

/* Steps 2(c) and 2(d): an orphan of the next level, which starts at `below`, or else any node from
 * there on but `taken`. */
static uint32_t draw_child(draft *d, uint32_t below, uint32_t taken) {
    uint32_t child = d->orphans.count ? sb_vec_pop(&d->orphans) : taken;
    while (child == taken)
        child = below + (uint32_t)sb_random_below(d->random, d->size - below);
    d->has_parent[child] = true;
    return child;
}

static uint32_t level_end(const draft *d, uint32_t node) {
    uint32_t end = node;
    while (end < d->size && d->variables[end] == d->variables[node])
        end++;
    return end;
}

static void list_orphans(draft *d, uint32_t level) {
    d->orphans.count = 0;
    for (uint32_t node = level, end = level_end(d, level); node < end; node++)
        if (!d->has_parent[node])
            sb_vec_push(&d->orphans, node);
    sb_random_shuffle(d->random, d->orphans.items, d->orphans.count);
}

/* Step 2, into rows numbered from the far end, so that the sinks are 0 and 1. The two are drawn
 * alike, which is step 3. */
static bool draw_edges(draft *d, sb_machine *obdd) {
    for (uint32_t node = 0, below = 0; node < d->size - SB_SINKS; node++) {
        if (node && !d->has_parent[node])
            return false;
        if (node == below)
            list_orphans(d, below = level_end(d, node));
        uint32_t row = d->size - 1 - node, side = sb_random_bits(d->random) & 1;
        uint32_t first = draw_child(d, below, SB_NONE), second = draw_child(d, below, first);
        *sb_machine_labels(obdd, row) = d->variables[node];
        sb_machine_next(obdd, row)[side] = d->size - 1 - first;
        sb_machine_next(obdd, row)[!side] = d->size - 1 - second;
    }
    return true;
}

/* A radix sort: most tries fail at their first nodes, so sorting is most of their cost. */
static void sort_variables(draft *d, uint32_t count, uint32_t greatest) {
    for (unsigned shift = 0; greatest >> shift; shift += DIGIT_BITS) {
        uint32_t starts[DIGITS + 1] = {0}, *from = d->variables, *to = d->spare;
        for (uint32_t i = 0; i < count; i++)
            starts[(from[i] >> shift) % DIGITS + 1]++;
        for (unsigned digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            to[starts[(from[i] >> shift) % DIGITS]++] = from[i];
        d->variables = to;
        d->spare = from;
    }
}

static bool try_appendix(draft *d, sb_machine *unreduced, sb_machine *obdd) {
    uint32_t inner = d->size - SB_SINKS;
    for (uint32_t node = 0; node < inner; node++)
        d->variables[node] = (uint32_t)sb_random_below(d->random, unreduced->inputs);
    sort_variables(d, inner, unreduced->inputs - 1);
    d->variables[inner] = d->variables[inner + 1] = unreduced->inputs;
    memset(d->has_parent, false, d->size * sizeof *d->has_parent);
    if (!draw_edges(d, unreduced))
        return false;
    *obdd = sb_obdd_reduced(unreduced);
    if (obdd->size < d->size)
        sb_machine_free(obdd);
    return obdd->size == d->size;
}

static bool draw_by_appendix(const sb_shape *shape, sb_random *random, sb_machine *obdd) {
    draft d = {.size = shape->size,
               .variables = sb_alloc(shape->size, sizeof *d.variables),
               .spare = sb_alloc(shape->size, sizeof *d.spare),
               .has_parent = sb_alloc(shape->size, sizeof *d.has_parent),
               .random = random};
    sb_machine unreduced = sb_machine_new(SB_OBDD, shape->inputs);
    sb_machine_resize(&unreduced, shape->size);
    unreduced.start = shape->size - 1;
    bool drawn = false;
    for (uint32_t spent = shape->size; spent <= APPENDIX_NODES && !drawn; spent += shape->size)
        drawn = try_appendix(&d, &unreduced, obdd);
    sb_machine_free(&unreduced);
    free(d.variables);
    free(d.spare);
    free(d.has_parent);
    sb_vec_free(&d.orphans);
    return drawn;
}

/* Fills each level as far as `width` and its room allow: 2^v paths reach level v, and t nodes below
 * it give t(t - 1) pairs of children. Gives the total, sinks included. */
static uint64_t fill_levels(uint32_t *widths, uint32_t levels, uint32_t width) {
    uint64_t total = SB_SINKS;
    for (uint32_t v = levels; v-- > 0;) {
        uint64_t paths = UINT64_C(1) << SB_MIN(v, 32);
        uint64_t pairs = total > width ? SB_MAX(width, 2) : total * (total - 1);
        total += widths[v] = (uint32_t)SB_MIN(width, SB_MIN(paths, pairs));
    }
    return total;
}

/* Levels as even as they can be, with `size` nodes in all, which must fit. The caller frees it. */
static uint32_t *even_levels(uint32_t size, uint32_t levels, sb_random *random) {
    uint32_t *widths = sb_alloc(levels, sizeof *widths), *wider = sb_alloc(levels, sizeof *wider);
    uint32_t too_narrow = 0, enough = size;
    while (enough - too_narrow > 1) {
        uint32_t middle = too_narrow + (enough - too_narrow) / 2;
        *(fill_levels(widths, levels, middle) < size ? &too_narrow : &enough) = middle;
    }
    uint64_t missing = size - fill_levels(widths, levels, too_narrow);
    fill_levels(wider, levels, enough);
    sb_ids roomy = {0};
    for (uint32_t v = 0; v < levels; v++)
        if (wider[v] > widths[v])
            sb_vec_push(&roomy, v);
    sb_random_shuffle(random, roomy.items, roomy.count);
    for (size_t i = 0; i < SB_MIN(missing, roomy.count); i++)
        widths[roomy.items[i]]++;
    sb_vec_free(&roomy);
    free(wider);
    return widths;
}

typedef struct {
    sb_machine obdd;
    sb_unique_table unique;
    sb_ids orphans;
    sb_random *random;
} builder;

/* Adds a new node whose children are the given ones, or where SB_NONE random ones under `below`. */
static void add_node(builder *b, uint32_t variable, uint32_t below, const uint32_t given[2]) {
    for (uint32_t size = b->obdd.size; b->obdd.size == size;) {
        uint32_t child[2], side = sb_random_bits(b->random) & 1;
        for (int i = 0; i < 2; i++)
            child[i] = given[i] == SB_NONE ? (uint32_t)sb_random_below(b->random, below) : given[i];
        sb_obdd_make(&b->obdd, &b->unique, variable, child[side], child[!side]);
    }
}

/* A level adopts as many orphans as it can, two to a node only where it must. */
static void add_level(builder *b, uint32_t variable, uint32_t width) {
    uint32_t below = b->obdd.size;
    for (uint32_t left = width; left; left--) {
        uint32_t given[2] = {SB_NONE, SB_NONE};
        if (b->orphans.count > left)
            given[1] = sb_vec_pop(&b->orphans);
        if (b->orphans.count)
            given[0] = sb_vec_pop(&b->orphans);
        add_node(b, variable, below, given);
    }
    size_t waiting = b->orphans.count;
    for (uint32_t node = below; node < b->obdd.size; node++)
        sb_vec_push(&b->orphans, node);
    sb_random_shuffle(b->random, b->orphans.items + waiting, width);
}

static sb_machine build_by_levels(const sb_shape *shape, sb_random *random) {
    builder b = {.obdd = sb_machine_new(SB_OBDD, shape->inputs), .random = random};
    uint32_t *widths = even_levels(shape->size, shape->inputs, random);
    sb_vec_reserve(&b.orphans, 1);
    for (uint32_t v = shape->inputs; v-- > 0;)
        add_level(&b, v, widths[v]);
    b.obdd.start = b.obdd.size - 1;
    sb_machine canonical = sb_obdd_reduced(&b.obdd);
    free(widths);
    sb_vec_free(&b.orphans);
    sb_map_free(&b.unique);
    sb_machine_free(&b.obdd);
    return canonical;
}

sb_status sb_random_obdd_check(const sb_shape *shape, sb_error *error) {
    if (shape->size == SB_SINKS)
        return sb_fail(error, SB_INVALID,
                       "no reduced OBDD has 2 nodes: a constant has 1, and any other 3 or more");
    uint32_t *widths = sb_alloc(shape->inputs, sizeof *widths);
    uint64_t most = fill_levels(widths, shape->inputs, shape->size);
    free(widths);
    if (most < shape->size)
        return sb_fail(error, SB_INVALID, "a reduced OBDD over %u variables has at most %u nodes",
                       shape->inputs, (uint32_t)most);
    return SB_OK;
}

const char *sb_random_obdd(const sb_shape *shape, sb_random *random, sb_machine *machine) {
    if (shape->size == 1) {
        *machine = sb_machine_new(SB_OBDD, shape->inputs);
        machine->start = sb_random_bits(random) & 1;
        return "a fair constant";
    }
    if (draw_by_appendix(shape, random, machine))
        return "Nakamura's Appendix A";
    *machine = build_by_levels(shape, random);
    return "even levels";
}
