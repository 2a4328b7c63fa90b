/* Finds differences. Automata are compared by Hopcroft and Karp's method, breadth first. Skipping a
 * pair that earlier pairs already join never loses the least difference: whatever tells that pair
 * apart also tells apart one of the earlier pairs, and so gives a lesser word. */
#include "common/model/compare.h"

#include "common/model/assignment.h"

static uint32_t root_of(uint32_t *parents, uint32_t member) {
    while (parents[member]) {
        uint32_t parent = parents[member] - 1;
        if (parents[parent])
            parents[member] = parents[parent];
        member = parents[member] - 1;
    }
    return member;
}

/* False if the two were joined already. */
static bool join(sb_comparer *comparer, uint32_t first, uint32_t second) {
    first = root_of(comparer->parents.items, first);
    second = root_of(comparer->parents.items, second);
    if (first == second)
        return false;
    comparer->parents.items[second] = first + 1;
    sb_vec_push(&comparer->joined, second);
    return true;
}

void sb_state_pairs_spell(const struct sb_state_pair *pairs, size_t at, uint32_t last,
                          sb_symbols *word) {
    size_t length = 1;
    for (size_t pair = at; pair; pair = pairs[pair].from)
        length++;
    sb_symbol *end = sb_vec_extend(word, length) + length;
    *--end = (sb_symbol)last;
    for (size_t pair = at; pair; pair = pairs[pair].from)
        *--end = (sb_symbol)pairs[pair].symbol;
}

/* Queues a pair's new successors, from symbol `first` round. Gives a symbol that shows a
 * difference, or SB_NONE. */
static uint32_t expand(sb_comparer *comparer, const sb_machine *a, const sb_machine *b, size_t at,
                       uint32_t first) {
    struct sb_state_pair pair = comparer->pairs.items[at];
    const uint32_t *next_a = sb_machine_next(a, pair.a), *next_b = sb_machine_next(b, pair.b);
    for (uint32_t i = 0, symbol = first; i < a->width; i++) {
        if (sb_step_label(a, pair.a, symbol) != sb_step_label(b, pair.b, symbol))
            return symbol;
        if (join(comparer, next_a[symbol], a->size + next_b[symbol]))
            sb_vec_push(&comparer->pairs, (struct sb_state_pair){next_a[symbol], next_b[symbol],
                                                                 (uint32_t)at, symbol});
        symbol = symbol + 1 == a->width ? 0 : symbol + 1;
    }
    return SB_NONE;
}

static sb_comparison explore(sb_comparer *comparer, const sb_machine *a, const sb_machine *b,
                             sb_random *random, uint64_t *work, sb_symbols *word) {
    uint32_t first = 0;
    for (size_t at = 0, level_end = 0; at < comparer->pairs.count; at++) {
        if (at == level_end) {
            level_end = comparer->pairs.count;
            first = random ? (uint32_t)sb_random_below(random, a->width) : 0;
        }
        if (*work < a->width)
            return SB_UNDECIDED;
        *work -= a->width;
        uint32_t symbol = expand(comparer, a, b, at, first);
        if (symbol != SB_NONE) {
            sb_state_pairs_spell(comparer->pairs.items, at, symbol, word);
            return SB_DIFFERENT;
        }
    }
    return SB_SAME;
}

sb_comparison sb_automata_compare(sb_comparer *comparer, const sb_machine *a, const sb_machine *b,
                                  sb_random *random, uint64_t *work, sb_symbols *word) {
    struct sb_state_pair start = {sb_machine_run(a, a->start, sb_word_of(word)),
                                  sb_machine_run(b, b->start, sb_word_of(word))};
    if (!sb_kind_labels_transitions(a->kind) &&
        a->labels.items[start.a] != b->labels.items[start.b])
        return SB_DIFFERENT;
    sb_vec_resize(&comparer->parents, SB_MAX(comparer->parents.count, (size_t)a->size + b->size));
    comparer->pairs.count = 0;
    sb_vec_push(&comparer->pairs, start);
    join(comparer, start.a, a->size + start.b);
    sb_comparison result = explore(comparer, a, b, random, work, word);
    while (comparer->joined.count)
        comparer->parents.items[sb_vec_pop(&comparer->joined)] = 0;
    return result;
}

void sb_comparer_free(sb_comparer *comparer) {
    sb_vec_free(&comparer->parents);
    sb_vec_free(&comparer->joined);
    sb_vec_free(&comparer->pairs);
}

typedef struct {
    uint32_t a, b;
    uint32_t sides_tried;
} node_pair;

static uint32_t first_variable(const sb_machine *a, const sb_machine *b, node_pair pair) {
    return SB_MIN(sb_obdd_variable(a, pair.a), sb_obdd_variable(b, pair.b));
}

/* Depth first, the assignment's own side first, as far as two different sinks. Every pair that is
 * left behind is equal, and a node equals only one node of a reduced OBDD, so this is linear. */
bool sb_obdds_compare(const sb_machine *reduced, const sb_machine *other, sb_symbol *assignment) {
    uint32_t *equal_to = sb_alloc(other->size, sizeof *equal_to); /* a node of `reduced`, plus 1 */
    SB_VEC(node_pair) path = {0};
    equal_to[0] = 1;
    equal_to[1] = 2;
    sb_vec_push(&path, (node_pair){reduced->start, other->start});
    while (path.count) {
        node_pair pair = sb_vec_last(&path);
        if (pair.sides_tried == 2 || equal_to[pair.b] == pair.a + 1) {
            equal_to[pair.b] = pair.a + 1;
            path.count--;
            continue;
        }
        if (pair.a < SB_SINKS && pair.b < SB_SINKS)
            break;
        uint32_t variable = first_variable(reduced, other, pair);
        bool value = sb_assignment_get(assignment, variable) != sb_vec_last(&path).sides_tried++;
        sb_vec_push(&path, (node_pair){sb_obdd_cofactor(reduced, pair.a, variable, value),
                                       sb_obdd_cofactor(other, pair.b, variable, value)});
    }
    bool differ = path.count > 0;
    for (size_t i = 0; i < path.count; i++)
        if (path.items[i].sides_tried == 2)
            sb_assignment_flip(assignment, first_variable(reduced, other, path.items[i]));
    sb_vec_free(&path);
    free(equal_to);
    return differ;
}

static bool obdds_differ(const sb_machine *a, const sb_machine *b, sb_symbols *word) {
    sb_machine reduced = sb_obdd_reduced(a);
    sb_vec_resize(word, sb_assignment_cells(a->inputs));
    bool differ = sb_obdds_compare(&reduced, b, word->items);
    sb_machine_free(&reduced);
    return differ;
}

bool sb_machines_differ(const sb_machine *a, const sb_machine *b, sb_symbols *word) {
    word->count = 0;
    if (!sb_kind_is_automaton(a->kind))
        return obdds_differ(a, b, word);
    sb_comparer comparer = {0};
    uint64_t work = UINT64_MAX;
    sb_comparison result = sb_automata_compare(&comparer, a, b, NULL, &work, word);
    sb_comparer_free(&comparer);
    return result == SB_DIFFERENT;
}
