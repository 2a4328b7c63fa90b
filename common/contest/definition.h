/* The contest file (docs/reference/contests.md), checked and with its grids laid out. */
#pragma once

#include "common/contest/grid.h"
#include "common/contest/moment.h"

enum {
    SB_CONTEST_FORMAT = 1,
    /* Limit (contests): a contest's phases. */
    SB_MAX_PHASES = 32,
    /* Limit (contests): one team's tasks, over all phases. */
    SB_MAX_TASKS = 10000,
    /* Limit (contests): bytes in a contest's `about`. */
    SB_MAX_ABOUT = 20000,
};

typedef struct {
    const char *name;
    sb_moment start, end, freeze;
    bool practice; /* teams may create tasks of their own */
    bool withheld; /* no score is shown before the end */
    sb_ids cells;
} sb_phase;

typedef enum {
    SB_TIE_FINISHED,
    SB_TIE_MEMBERSHIP,
    SB_TIE_EQUIVALENCE,
    SB_TIE_SYMBOLS,
    SB_TIE_COST,
    SB_TIE_TIME,
    SB_TIE_BREAKS
} sb_tie_break;

/* A task that the grid gives every team, called PHASE/CELL/NUMBER. */
typedef struct {
    uint32_t phase, cell;
    uint32_t number; /* from 1 */
} sb_slot;

/* Zeroed is no contest. */
typedef struct {
    json_t *json; /* the file, with every fixed model in `models`; it lends the strings here */
    sb_edition edition;
    const char *name, *title;
    const char *about, *address; /* for the home page and for invitations; each may be NULL */
    bool signup;                 /* teams may ask for a place */
    SB_VEC(sb_phase) phases;
    sb_cells cells;
    sb_ids tie_breaks;
    bool short_keys;       /* for Zulu's HTTP calls, which an old client holds in an int */
    SB_VEC(sb_slot) slots; /* by phase, then cell, then number */
    sb_names slot_names;
} sb_definition;

/* Errors name the place and say what would be right. `finder`, if given, supplies the fixed models
 * that the file does not hold. On failure there is nothing to free. */
sb_status sb_definition_parse(const json_t *file, sb_edition edition, const sb_model_finder *finder,
                              sb_definition *definition, sb_error *error);
void sb_definition_free(sb_definition *definition);

/* Errors list the phases. */
sb_status sb_definition_phase(const sb_definition *definition, const char *name, uint32_t *phase,
                              sb_error *error);

/* What teams are told: names, phases, cells and tie-breaks. */
json_t *sb_definition_describe(const sb_definition *definition);
