/* Zulu's budgets: what the baseline learner spends on that very target
 * (docs/reference/contests.md). */
#pragma once

#include "common/base/random.h"
#include "common/base/stop.h"
#include "common/teacher/teacher.h"

enum {
    SB_CALIBRATION_PERCENT = 70, /* the score that the baseline must pass, as in Zulu */
    /* A first guess can pass that score, which would leave nothing to play for. */
    SB_BUDGET_FLOOR = 100,
    /* Limit (contests): the baseline's queries on one target; if it needs more, this is the
     * budget. */
    SB_MAX_CALIBRATION = 5000000
};

typedef enum {
    SB_IN_QUERIES,
    SB_IN_COST
} sb_spending;

/* What `zulu-baseline` has spent when its hypothesis first scores above SB_CALIBRATION_PERCENT, and
 * at least SB_BUDGET_FLOOR queries or their typical cost. It depends on the target's machine and
 * the key alone, not on its rules. Refuses an OBDD. `stop`, if given, ends it with SB_INTERRUPTED.
 */
sb_status sb_calibrate(const sb_target *target, const sb_key *key, sb_spending unit, sb_stop *stop,
                       uint64_t *budget, sb_error *error);

/* A multiple of a calibrated budget, rounded up. */
uint64_t sb_budget_times(uint64_t calibrated, double multiple);
