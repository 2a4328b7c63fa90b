#include "tests/contract/bounds.h"

/* Theorem 5. The constant 0 has one node, but is the second guess of Fig. 3. */
static uint64_t one_a_node(const run_facts *facts) {
    return SB_MAX(facts->size, 2);
}

static uint64_t qlearn_membership(const run_facts *facts) {
    return 2 * facts->size * (ceil_log2(facts->inputs) + 3 * facts->size);
}

const learner_bounds obdd_bounds[] = {
    {"qlearn", qlearn_membership, one_a_node},
    {0},
};
