/* Whether a suite's targets, rules and learners go together, found out before anything runs. */
#pragma once

#include "client/bench/suite.h"
#include "common/learn/driver.h"

/* Sets the plan's learner, tester and cache, or says why the learner cannot do the task. */
sb_status sb_suite_learner_plan(const sb_suite_learner *learner, const sb_task *task, sb_plan *plan,
                                sb_error *error);

/* Refuses a server's task that any of the learners cannot do, which would waste attempts. */
sb_status sb_experiment_check_task(const sb_experiment *experiment, const sb_task *task,
                                   sb_error *error);

/* Refuses an experiment whose every run would fail, for its target's shape, its rules or its
 * learner. Where only some would, they become rows that say why. */
sb_status sb_experiment_check(const sb_experiment *experiment, sb_error *error);
