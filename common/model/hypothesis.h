/* A machine that remembers which rows have changed, so that an equivalence query costs what has
 * changed since the last one, not the machine's size. Write to it only through these functions. */
#pragma once

#include "common/model/machine.h"

typedef struct {
    sb_machine machine;
    bool whole;     /* it is new, or was replaced: `changed` does not describe it */
    sb_ids changed; /* rows added or written since sb_hypothesis_settle, each once */
    sb_bytes is_changed;
} sb_hypothesis;

/* Starts as sb_machine_new does. */
sb_hypothesis sb_hypothesis_new(sb_kind kind, uint32_t inputs);
void sb_hypothesis_free(sb_hypothesis *hypothesis);

/* Takes over `machine` in place of the old one. */
void sb_hypothesis_replace(sb_hypothesis *hypothesis, sb_machine machine);

/* Adds a zeroed row and gives its id. */
uint32_t sb_hypothesis_add(sb_hypothesis *hypothesis);

void sb_hypothesis_set_next(sb_hypothesis *hypothesis, uint32_t row, uint32_t column,
                            uint32_t next);
void sb_hypothesis_set_label(sb_hypothesis *hypothesis, uint32_t row, uint32_t column,
                             uint32_t label);

/* Forgets the changes, once an equivalence query has carried them. */
void sb_hypothesis_settle(sb_hypothesis *hypothesis);
