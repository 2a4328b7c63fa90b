#include "tests/contract/bounds.h"

/* Theorem 5. The constant 0 has one node, but is the second guess of Fig. 3. */
static uint64_t one_a_node(const run_facts *facts) {
    return SB_MAX(facts->size, 2);
}

static uint64_t qlearn_membership(const run_facts *facts) {
    return 2 * facts->size * (ceil_log2(facts->inputs) + 3 * facts->size);
}

static uint64_t one_a_state(const run_facts *facts) {
    return facts->inputs * facts->size + 2;
}

/* A state costs a search, a split, two sifts, and a test of each edge that meets its level. */
static uint64_t dfalearn_membership(const run_facts *facts) {
    return one_a_state(facts) * (ceil_log2(facts->inputs) + 3 + 6 * facts->size);
}

static uint64_t gavalda_guijarro_membership(const run_facts *facts) {
    uint64_t n = facts->size, m = facts->inputs;
    return m * n * (ceil_log2(m) + 4 * n) + 6 * n * n;
}

static uint64_t size(const run_facts *facts) {
    return facts->size;
}

static uint64_t thrifty_repairs(const run_facts *facts) {
    return 4 * facts->size * facts->size;
}

static uint64_t thrifty_membership(const run_facts *facts) {
    return thrifty_repairs(facts) * (ceil_log2(facts->inputs) + 10);
}

const learner_bounds obdd_bounds[] = {
    {"qlearn", qlearn_membership, one_a_node},
    {"dfalearn", dfalearn_membership, one_a_state},
    {"gavalda-guijarro", gavalda_guijarro_membership, size},
    {"thrifty", thrifty_membership, thrifty_repairs},
    {0},
};
