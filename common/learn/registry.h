/* The listed learners. */
#pragma once

#include "common/learn/learner.h"

/* NULL-terminated. */
const sb_learner *const *sb_learners(void);

/* NULL if there is none. */
const sb_learner *sb_learner_find(const char *name);

/* Refuses a name that is neither a learner's nor "auto", listing the names. */
sb_status sb_learner_check_name(const char *name, sb_error *error);

/* Finds the learner called `name`, or for "auto" the best one, and refuses one that cannot do the
 * task, saying why. Asks nothing, so it can run before an attempt is spent. */
sb_status sb_learner_choose(const char *name, const sb_task *task, const sb_learner **learner,
                            sb_error *error);
