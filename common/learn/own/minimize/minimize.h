/* A small OBDD that agrees with a function on a care set (docs/learners/obdd.md). */
#pragma once

#include "common/model/machine.h"

enum {
    SB_MINIMIZE_EFFORT = 10 /* the default: a few seconds on a large input */
};

/* Both diagrams are reduced, over the same variables. The result is reduced, equals `function`
 * wherever `care` is 1, and is never larger. The search stops after `effort` million steps.
 * `*spent` says whether the effort ran out. */
sb_machine sb_obdd_minimize(const sb_machine *function, const sb_machine *care, uint64_t effort,
                            uint64_t seed, bool *spent);
