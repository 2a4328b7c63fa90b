/* A logged run, and its result as `learn --json` prints it and a sweep records it
 * (docs/reference/runs.md). */
#pragma once

#include "common/base/json.h"
#include "common/learn/driver.h"
#include "common/teacher/teacher.h"
#include "common/wire/task.h"

/* sb_learn, with a log on `teacher`. If the file cannot be made, the hypothesis has size 0. */
sb_status sb_learn_logged(const sb_plan *plan, sb_oracle *teacher, const char *path,
                          sb_outcome *outcome);

/* Makes the run test until its hypothesis equals the target, which it borrows. Unless the rules
 * set a number of equivalence queries, they now allow none. */
void sb_plan_until_correct(sb_plan *plan, sb_target *target);

/* `target` is what was learned, where this process has it, and otherwise NULL. `exact` is
 * `correct`, or null where the rules allow no equivalence queries. */
json_t *sb_result_json(const sb_plan *plan, const sb_rules *rules, const sb_target *target,
                       const sb_outcome *outcome);

/* The value of `correct`, as far as this process knows it. */
json_t *sb_result_correctness(const sb_target *target, const sb_outcome *outcome);

/* Settles `correct` by what the server told of the ended attempt, if it told. */
void sb_result_add_judgement(json_t *result, const sb_attempt_report *attempt);

/* Adds `accuracy` and `target_size`, and a shortest `difference` if there is one. */
void sb_result_add_comparison(json_t *result, const sb_target *target, const sb_key *key,
                              const sb_machine *hypothesis);

/* Adds `tests_passed` and `states_covered`, where the run ended on tests that found nothing. */
void sb_result_add_tests(json_t *result, const sb_outcome *outcome);
