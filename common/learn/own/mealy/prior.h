/* Where a Mealy machine's transitions tend to lead, learned from the hypothesis itself: a prior
 * over the target of one transition, given the others. */
#pragma once

#include "common/model/machine.h"

/* The transitions seen in one context, such as "on this input, with this output". */
typedef struct {
    uint32_t total;
    uint32_t different; /* targets; all loops count as one */
} sb_context_counts;

/* Zeroed is empty. */
typedef struct {
    SB_VEC(sb_context_counts) contexts;
    sb_map by_context;
    sb_map counts; /* by context and target, SB_NONE standing for a loop */
    sb_ids noted;  /* the target under which each transition is counted; SB_NONE if it is not */
    SB_VEC(double) chances;
    /* Whether a target counts once for each output that leads to it, and not for each transition,
     * when an output says little. One common error then does not vouch for all other outputs. */
    bool doubts_rare_outputs;
} sb_prior;

void sb_prior_free(sb_prior *prior);

/* Counts a transition as the machine has it now, in place of how it was counted before. */
void sb_prior_count(sb_prior *prior, const sb_machine *machine, uint32_t transition);

/* Stops counting a transition. Call it before its output changes. */
void sb_prior_forget(sb_prior *prior, const sb_machine *machine, uint32_t transition);

/* Lends the chance of each of `states` being the target of a transition whose output is known. */
const double *sb_prior_predict(sb_prior *prior, const sb_machine *machine, uint32_t transition,
                               const sb_ids *states);
