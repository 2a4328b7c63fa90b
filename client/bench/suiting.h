/* Whether a suite's targets, rules and learners go together, found out before anything runs. */
#pragma once

#include "client/bench/suite.h"
#include "common/learn/driver.h"

/* Sets the plan's learner, tester and cache, or says why the learner cannot do the task. */
sb_status sb_suite_learner_plan(const sb_suite_learner *learner, const sb_task *task, sb_plan *plan,
                                sb_error *error);

/* Refuses a task that any of the experiment's learners cannot do. */
sb_status sb_experiment_check_task(const sb_experiment *experiment, const sb_task *task,
                                   sb_error *error);

/* The same for each target that is not a server's under each set of rules. It also refuses a shape
 * that no machine has, and rules that do not fit a target. */
sb_status sb_experiment_check(const sb_experiment *experiment, sb_error *error);
