/* Saves a recent hypothesis if memory runs out in the middle of a learner's step, when the
 * learner's own may be half changed. */
#pragma once

#include "common/model/machine.h"
#include "common/model/signature.h"

/* The caller fills in the first two, which are borrowed, and zeroes the rest. */
typedef struct {
    const char *target;
    const sb_signature *signature;
    sb_machine hypothesis;
    void *reserve; /* given back, to have room for the saving */
    bool is_full;  /* a larger one could not be saved */
} sb_lifeboat;

/* From here until sb_lifeboat_free, running out of memory saves the hypothesis to a new file and
 * exits with 1. */
void sb_lifeboat_arm(sb_lifeboat *boat);

/* Takes a copy, if it has grown enough since the last. */
void sb_lifeboat_offer(sb_lifeboat *boat, const sb_machine *hypothesis);

void sb_lifeboat_free(sb_lifeboat *boat);
