/* Runs a learner with a log, and builds the JSON of its result. */
#include "client/log/result.h"

#include "client/log/log.h"
#include "common/model/notation.h"
#include "common/rules/json.h"
#include "common/teacher/scoring.h"

sb_status sb_learn_logged(const sb_plan *plan, sb_oracle *teacher, const char *path,
                          sb_outcome *outcome) {
    sb_oracle *log;
    *outcome = (sb_outcome){.ending = SB_END_FAILED};
    SB_TRY(sb_log_open(path, teacher, &log, teacher->error));
    sb_status status = sb_learn(plan, log, outcome), flushed = sb_log_flush(log);
    log->free(log);
    return flushed != SB_OK ? flushed : status;
}

static bool is_correct(const void *context, const sb_machine *hypothesis) {
    const sb_target *target = context;
    return hypothesis->size >= target->machine.size && sb_teacher_is_exact(target, hypothesis);
}

void sb_plan_until_correct(sb_plan *plan, sb_target *target) {
    plan->until_correct = is_correct;
    plan->target = target;
    if (target->task.rules.equivalence_budget == SB_UNLIMITED)
        target->task.rules.equivalence_budget = 0;
}

json_t *sb_result_correctness(const sb_target *target, const sb_outcome *outcome) {
    if (target)
        return json_boolean(sb_teacher_is_exact(target, &outcome->hypothesis));
    if (outcome->ending == SB_END_EXACT || outcome->refuted)
        return json_boolean(!outcome->refuted);
    return json_null();
}

void sb_result_add_judgement(json_t *result, const sb_attempt_report *attempt) {
    if (attempt->judgement != SB_UNTOLD)
        json_object_set_new(result, "correct", json_boolean(attempt->judgement == SB_RIGHT));
}

json_t *sb_result_json(const sb_plan *plan, const sb_rules *rules, const sb_target *target,
                       const sb_outcome *outcome) {
    const sb_tally *tally = &outcome->tally;
    json_t *result = json_pack("{ss ss sI}", "algorithm", plan->learner->name, "kind",
                               sb_kind_name(outcome->hypothesis.kind), "size",
                               (json_int_t)sb_machine_count(&outcome->hypothesis));
    json_t *correct = sb_result_correctness(target, outcome);
    sb_counts_write(result, &tally->counts);
    sb_json_set_count(result, "learning_cost",
                      sb_counts_cost(&tally->counts) - outcome->testing_cost);
    sb_json_set_count(result, "testing_cost", outcome->testing_cost);
    json_object_update_new(
        result,
        json_pack("{sI sI sf sf sO so ss}", "testing", (json_int_t)outcome->testing, "round_trips",
                  (json_int_t)tally->round_trips, "learner_seconds",
                  outcome->seconds - tally->equivalence_seconds, "seconds", outcome->seconds,
                  "exact", rules->equivalence_budget ? correct : json_null(), "correct", correct,
                  "ending", sb_ending_name(outcome->ending)));
    return result;
}

void sb_result_add_comparison(json_t *result, const sb_target *target, const sb_key *key,
                              const sb_machine *hypothesis) {
    json_object_set_new(result, "accuracy",
                        json_real(sb_teacher_accuracy(target, key, hypothesis)));
    json_object_set_new(result, "target_size", json_integer(sb_machine_count(&target->machine)));
    sb_symbols word = {0};
    if (sb_teacher_differs(target, hypothesis, &word))
        json_object_set_new(result, "difference",
                            sb_word_to_json(&target->task.signature, sb_word_of(&word)));
    sb_vec_free(&word);
}

void sb_result_add_tests(json_t *result, const sb_outcome *outcome) {
    if (outcome->passed)
        sb_json_set_count(result, "tests_passed", outcome->passed);
    if (outcome->covered)
        json_object_set_new(result, "states_covered", json_integer(outcome->covered));
}
