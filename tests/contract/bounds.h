/* Each learner's promised bounds, which the contract suite asserts on every run with equivalence
 * queries. A listed learner with no row fails the suite. */
#pragma once

#include "common/model/machine.h"

typedef struct {
    sb_kind kind;
    uint64_t size;    /* the target's states or nodes */
    uint64_t inputs;  /* its symbols or variables */
    uint64_t longest; /* symbols in the longest counterexample given, at least 1 */
} run_facts;

typedef struct {
    const char *learner; /* NULL ends a table */
    /* Both are NULL for a learner that tests itself, and so promises nothing. */
    uint64_t (*membership)(const run_facts *facts);
    uint64_t (*equivalence)(const run_facts *facts);
} learner_bounds;

/* One table for each folder of learners. */
extern const learner_bounds automaton_bounds[], obdd_bounds[], best_bounds[];

static inline uint64_t ceil_log2(uint64_t number) {
    return number <= 1 ? 0 : 64 - (uint64_t)__builtin_clzll(number - 1);
}
