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
} sb_oom_backup;

/* From here until sb_oom_backup_free, running out of memory saves the hypothesis to a new file and
 * exits with 1. */
void sb_oom_backup_arm(sb_oom_backup *backup);

/* Takes a copy, if it has grown enough since the last. */
void sb_oom_backup_offer(sb_oom_backup *backup, const sb_machine *hypothesis);

void sb_oom_backup_free(sb_oom_backup *backup);
