/* From a contest's secret to each team's targets. */
#pragma once

#include "common/base/stop.h"
#include "common/contest/cell.h"
#include "common/teacher/teacher.h"

/* All that making one target takes. It shares nothing, so any thread may make it. */
typedef struct {
    sb_recipe recipe;
    sb_key key;     /* the attempt's own: its counterexamples and test words */
    sb_key drawing; /* the target and its budget; the teams' in common if the cell is shared */
    sb_model model; /* a fixed one */
} sb_target_spec;

/* For a team's attempt, counted from 1, at a task of this cell. */
sb_target_spec sb_target_spec_new(const sb_key *secret, const sb_cell *cell, const char *task,
                                  const char *team, uint64_t attempt);

/* Draws the target and calibrates its budget, which can take seconds. Call it once at most. */
sb_status sb_target_spec_make(sb_target_spec *spec, sb_stop *stop, sb_target **target,
                              sb_error *error);
void sb_target_spec_free(sb_target_spec *spec);
