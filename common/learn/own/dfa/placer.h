/* Places frontier rows with no fixed tree: a row keeps the states that it may still be, and is
 * asked whichever suffix halves them best. A row with none left becomes a state. */
#pragma once

#include "common/learn/own/dfa/row_index.h"

typedef enum {
    SB_ROW_WAITING, /* only its label is asked; its target is a guess */
    SB_ROW_OPEN,
    SB_ROW_PLACED, /* it differs from every state but its target */
    SB_ROW_PROMOTED,
} sb_row_stage;

typedef struct {
    uint32_t row;
    uint32_t asked; /* the latest suffix, which `states` may not reflect yet */
    uint32_t seen;  /* states from this one on are listed only when the list runs short */
    sb_ids states;
} sb_open_row;

typedef struct {
    sb_row_stage stage;
    /* The chance that a wrong row would have passed its checks by long suffixes. */
    double pass_chance;
} sb_placement;

typedef struct {
    sb_sparse_table table;
    SB_VEC(sb_placement) rows;
    SB_VEC(sb_open_row) open;
    sb_row_index states, placed; /* by state; by row, each that has ever been placed */
    sb_ids matches;
    uint32_t waiting;  /* rows */
    uint32_t labelled; /* rows before this one have had their labels asked */
} sb_placer;

void sb_placer_init(sb_placer *placer, sb_oracle *oracle);
void sb_placer_free(sb_placer *placer);

static inline sb_row_stage sb_placer_stage(const sb_placer *placer, uint32_t row) {
    return placer->rows.items[row].stage;
}

/* Whether the row's target is more than a guess. */
static inline bool sb_placer_is_sure(const sb_placer *placer, uint32_t row) {
    return sb_placer_stage(placer, row) >= SB_ROW_PLACED;
}

/* Opens a waiting row whose label has been asked. */
void sb_placer_open(sb_placer *placer, uint32_t row);

/* Makes a state of a row that differs from every state, and opens the rows that may be it. */
void sb_placer_promote(sb_placer *placer, uint32_t row);

/* Promotes a breakpoint's row, unless it has been reopened or moved since its search began. */
void sb_placer_refute(sb_placer *placer, sb_sparse_cell breakpoint);

/* Adds to the table's batch the new rows' labels, and each open row's next query. */
void sb_placer_want(sb_placer *placer);

/* Places or promotes the rows that the answers so far decide. */
void sb_placer_conclude(sb_placer *placer);

/* The rows that have a query to ask. */
static inline size_t sb_placer_busy(const sb_placer *placer) {
    return placer->open.count + placer->rows.count - placer->labelled;
}

/* A suffix on which two states are known to differ. */
uint32_t sb_placer_witness(const sb_placer *placer, uint32_t a, uint32_t b);
