/* A whole explained run on a small target, for stepping through. */
#pragma once

#include "common/base/json.h"
#include "common/learn/learner.h"
#include "common/teacher/teacher.h"

enum {
    /* Limit (replays): the states or nodes of a target that a browser replays. */
    SB_MAX_REPLAY_SIZE = 40,
    /* Limit (replays): the symbols or variables of a replayed target. */
    SB_MAX_REPLAY_INPUTS = 32,
    /* Limit (replays): a replayed run's membership queries. */
    SB_MAX_REPLAY_QUERIES = 20000
};

/* Refuses a learner that cannot explain itself, naming those that can. */
sb_status sb_explain_check(const sb_learner *learner, sb_error *error);

/* Refuses a target that is too large for a replay. */
sb_status sb_explain_check_size(uint32_t size, uint32_t inputs, sb_error *error);

/* Takes over each step, until it fails, which ends the run. */
typedef sb_status sb_step_keeper(void *context, json_t *step, sb_error *error);

/* It may run on any thread. */
sb_status sb_explain_run(const sb_target *target, const char *algorithm, uint64_t seed,
                         sb_step_keeper *keep, void *context, sb_error *error);
