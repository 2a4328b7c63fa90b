#include "tests/contract/bounds.h"

static uint64_t one_a_state(const run_facts *facts) {
    return facts->size;
}

/* Each row meets fewer than n tests, and each counterexample is searched once. */
static uint64_t sifting_and_searching(const run_facts *facts) {
    return facts->size * (facts->inputs * facts->size + 1 + ceil_log2(facts->longest));
}

/* Probes are at most a twelfth of all queries, and three a state; three more may shorten a suffix.
 */
static uint64_t wide_membership(const run_facts *facts) {
    return (sifting_and_searching(facts) + 6 * facts->size) * 12 / 11 + 1;
}

/* Each query of a row rules out a state. The tests that it makes while rows wait have no proven
 * bound, so they are held to an allowance for each row. */
static uint64_t frugal_membership(const run_facts *facts) {
    return sifting_and_searching(facts) + 8 * facts->inputs * facts->size;
}

const learner_bounds best_bounds[] = {
    {"wide", wide_membership, one_a_state},
    {"frugal", frugal_membership, one_a_state},
    {0},
};
