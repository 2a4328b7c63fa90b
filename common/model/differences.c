/* Searches the product of two automata breadth first. It stops at each difference, since what
 * follows one is mostly its echo. */
#include "common/model/differences.h"

#include "common/model/compare.h"

typedef struct {
    const sb_machine *a, *b;
    SB_VEC(struct sb_state_pair) pairs;
    sb_map reached, listed;
    sb_words *words;
} search;

static bool is_new(sb_map *set, uint64_t key) {
    uint32_t *seen = sb_map_at(set, key), before = *seen;
    *seen = 0;
    return before == SB_NONE;
}

static void expand(search *self, uint32_t at) {
    struct sb_state_pair pair = self->pairs.items[at];
    for (uint32_t symbol = 0; symbol < self->a->width; symbol++) {
        uint32_t said_a = sb_step_label(self->a, pair.a, symbol);
        uint32_t said_b = sb_step_label(self->b, pair.b, symbol);
        struct sb_state_pair next = {sb_machine_next(self->a, pair.a)[symbol],
                                     sb_machine_next(self->b, pair.b)[symbol], at, symbol};
        if (said_a == said_b) {
            if (is_new(&self->reached, sb_pair(next.a, next.b)))
                sb_vec_push(&self->pairs, next);
        } else if (is_new(&self->listed, sb_pair(symbol, said_a << 16 | said_b))) {
            sb_state_pairs_spell(self->pairs.items, at, symbol, &self->words->symbols);
            sb_words_end(self->words);
        }
    }
}

bool sb_list_differences(const sb_machine *a, const sb_machine *b, sb_words *words) {
    if (!sb_kind_labels_transitions(a->kind) &&
        a->labels.items[a->start] != b->labels.items[b->start]) {
        sb_words_end(words);
        return true;
    }
    search self = {a, b, .words = words};
    sb_vec_push(&self.pairs, (struct sb_state_pair){a->start, b->start});
    is_new(&self.reached, sb_pair(a->start, b->start));
    uint32_t at = 0;
    while (at < self.pairs.count && self.pairs.count <= SB_MAX_DIFFERENCE_PAIRS)
        expand(&self, at++);
    bool is_complete = at == self.pairs.count;
    sb_vec_free(&self.pairs);
    sb_map_free(&self.reached);
    sb_map_free(&self.listed);
    return is_complete;
}
