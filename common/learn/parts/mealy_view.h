/* A Moore machine seen as a Mealy machine, whose transitions give the output of the state that they
 * enter. States that differ only in their own output are then one state, so there is less to learn:
 * far less, where the outputs are a system's replies. */
#pragma once

#include "common/oracle/oracle.h"

typedef struct {
    sb_oracle oracle; /* answers as the Mealy machine does */
    sb_task task;     /* borrows its names */
    sb_words answers;
    uint32_t initial; /* the output of the initial state; SB_NONE until the first answer */

    /* A Moore state is a copy of a Mealy state, for one output that enters it. */
    sb_hypothesis moore;
    sb_map copies;      /* by Mealy state and output */
    sb_ids originals;   /* by Moore state */
    sb_ids newest_copy; /* by Mealy state; SB_NONE if it has none */
    sb_ids older_copy;  /* by Moore state */
} sb_mealy_view;

/* Borrows the oracle of a Moore machine. */
sb_mealy_view *sb_mealy_view_new(sb_oracle *below);
void sb_mealy_view_free(sb_mealy_view *view);

/* Takes the initial output off a whole word's answer. */
sb_status sb_mealy_view_answer(sb_mealy_view *view, sb_word *answer);

/* Lends the Moore machine for a Mealy hypothesis that starts at state 0 and never shrinks. It takes
 * time only for the rows that have changed, so it may keep states that are no longer reached. */
sb_hypothesis *sb_mealy_view_hypothesis(sb_mealy_view *view, sb_hypothesis *mealy);
