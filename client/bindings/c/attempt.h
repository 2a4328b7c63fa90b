/* The inside of libsibyl's attempt. */
#pragma once

#include "client/arguments/attempts.h"
#include "client/bindings/c/sibyl.h"
#include "common/oracle/counter.h"
#include "common/teacher/teacher.h"

struct sibyl_attempt {
    sb_error error;
    sibyl_task task;
    sb_remote_task served;
    sb_target *target; /* of a local attempt, which has no session */
    sb_key key;
    sb_oracle *top, *log;
    sb_tally tally;
    sb_hypothesis hypothesis;
    sb_verdict verdict;
    sb_words words, answers;
    SB_VEC(sibyl_word) lent_answers;
    sb_symbols lent_assignment;
    sb_text lent_receipt;
};

/* Callers get no SB_INTERRUPTED, since nothing here is given a flag to stop at. */
static inline sibyl_status sb_public_status(sb_status status) {
    _Static_assert((int)SIBYL_BUDGET == SB_BUDGET && (int)SIBYL_IO == SB_IO, "the lists agree");
    return (sibyl_status)status;
}
