/* The end of an oracle stack that answers in this process. */
#pragma once

#include "common/oracle/oracle.h"
#include "common/teacher/teacher.h"

/* Borrows `target` and `error`. The key and seed pick the counterexamples. */
sb_oracle *sb_local_oracle_new(const sb_target *target, const sb_key *target_key, uint64_t seed,
                               sb_error *error);
