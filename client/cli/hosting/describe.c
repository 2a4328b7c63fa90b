#include "client/cli/hosting/describe.h"

static void set_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, sb_limit_to_json(count));
}

json_t *sb_score_json(uint64_t correct, uint64_t total) {
    return total ? json_real(100.0 * (double)correct / (double)total) : json_null();
}

void sb_describe_attempt(json_t *object, const sb_attempt_report *attempt) {
    set_count(object, "attempt", attempt->number ? attempt->number : SB_UNLIMITED);
    json_object_set_new(object, "state",
                        attempt->number ? json_string(sb_attempt_state_name(attempt->state))
                                        : json_null());
    set_count(object, "membership", attempt->counts.membership);
    set_count(object, "resets", attempt->counts.resets);
    set_count(object, "symbols", attempt->counts.symbols);
    set_count(object, "cost", sb_counts_cost(&attempt->counts));
    set_count(object, "equivalence", attempt->counts.equivalence);
    json_object_set_new(object, "score", sb_score_json(attempt->correct, attempt->total));
}

void sb_describe_task(json_t *object, const sb_task *task) {
    json_object_set_new(object, "kind", json_string(sb_kind_name(task->signature.kind)));
    set_count(object, "inputs", task->signature.inputs);
    set_count(object, "budget", task->rules.budget);
    set_count(object, "cost_budget", task->rules.cost_budget);
    set_count(object, "equivalence_budget", task->rules.equivalence_budget);
    set_count(object, "attempts", task->rules.attempts);
    set_count(object, "size_bound", task->rules.size_bound ? task->rules.size_bound : SB_UNLIMITED);
    json_object_set_new(object, "hidden_test", json_boolean(task->rules.test == SB_TEST_COVERING));
    json_object_set_new(object, "counterexamples",
                        json_string(sb_policy_name(task->rules.counterexamples)));
}
