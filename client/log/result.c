#include "client/log/result.h"

static json_t *exactness(const sb_rules *rules, const sb_machine *target,
                         const sb_outcome *outcome) {
    if (!rules->equivalence_budget)
        return json_null();
    if (target)
        return json_boolean(sb_machine_identical(target, &outcome->hypothesis));
    if (outcome->ending == SB_END_EXACT || outcome->refuted)
        return json_boolean(!outcome->refuted);
    return json_null();
}

json_t *sb_result_json(const sb_plan *plan, const sb_rules *rules, const sb_machine *target,
                       const sb_outcome *outcome) {
    const sb_tally *tally = &outcome->tally;
    return json_pack(
        "{ss ss sI sI sI sI sI sI sI sI sf sf so ss}", "algorithm", plan->learner->name, "kind",
        sb_kind_name(outcome->hypothesis.kind), "size",
        (json_int_t)sb_machine_count(&outcome->hypothesis), "membership",
        (json_int_t)tally->counts.membership, "testing", (json_int_t)outcome->testing, "resets",
        (json_int_t)tally->counts.resets, "symbols", (json_int_t)tally->counts.symbols, "cost",
        (json_int_t)sb_counts_cost(&tally->counts), "equivalence",
        (json_int_t)tally->counts.equivalence, "round_trips", (json_int_t)tally->round_trips,
        "learner_seconds", outcome->seconds - tally->equivalence_seconds, "seconds",
        outcome->seconds, "exact", exactness(rules, target, outcome), "ending",
        sb_ending_name(outcome->ending));
}
