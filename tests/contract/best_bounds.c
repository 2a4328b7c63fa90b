#include "tests/contract/bounds.h"

static uint64_t one_a_state(const run_facts *facts) {
    return facts->size;
}

/* Each row meets fewer than n tests, and each counterexample is searched once. */
static uint64_t sifting_and_searching(const run_facts *facts) {
    return facts->size * (facts->inputs * facts->size + 1 + ceil_log2(facts->longest));
}

/* Probes are at most a twelfth of all queries, and three for each state. */
static uint64_t wide_membership(const run_facts *facts) {
    return (sifting_and_searching(facts) + 3 * facts->size) * 12 / 11 + 1;
}

const learner_bounds best_bounds[] = {
    {"wide", wide_membership, one_a_state},
    {0},
};
