#include "tests/contract/bounds.h"

/* Each transition is sifted once through a tree of under n tests; each state costs one search. */
static uint64_t kv_membership(const run_facts *f) {
    return (f->inputs * f->size + 1) * (f->size + 1) + f->size * (ceil_log2(f->longest) + 1);
}

static uint64_t one_a_state(const run_facts *f) {
    return f->size;
}

const learner_bounds automaton_bounds[] = {
    {"kv", kv_membership, one_a_state},
    {0},
};
