/* Machines for property tests, and slow, plain ways to judge them. */
#pragma once

#include "common/base/json.h"
#include "common/base/random.h"
#include "common/model/model.h"
#include "common/rules/rules.h"

/* The default rules, with this policy for counterexamples. */
static inline sb_rules test_rules(sb_policy policy) {
    sb_rules rules = sb_rules_default();
    rules.counterexamples = policy;
    return rules;
}

/* Parses JSON in which ' may stand for ". */
json_t *test_json(const char *json);

/* From a generated source, such as "dfa:n=10,k=2", or from model JSON; fails the test on an error.
 */
sb_model test_generated(const char *shape, uint64_t seed);
sb_model test_model(const char *json);

/* Any valid table: not minimal, with unreachable rows. An OBDD has `size` rows beside its sinks. */
sb_machine test_random_machine(sb_kind kind, uint32_t size, uint32_t inputs, sb_random *random);

/* Takes over `machine`, and names its symbols and three outputs. */
sb_model test_named(sb_machine machine);

/* The same behaviour with its rows renumbered and doubled. */
sb_machine test_disguised(const sb_machine *machine, sb_random *random);

/* The least difference, found without the library's comparison: over every assignment, or by a
 * breadth-first search of every pair of states. */
bool test_least_difference(const sb_machine *a, const sb_machine *b, sb_symbols *word);

/* The minimal size, by counting distinct cofactors in the truth table or by table filling. */
uint32_t test_minimal_size(const sb_machine *machine);
