/* The OBDD of a DFA over {0, 1} whose states lie at levels 0 to m, for the learners that find every
 * state (Nakamura, section 4). */
#pragma once

#include "common/model/machine.h"

/* The reduced OBDD. `levels` holds each state's; one past m, and a transition that does not go to
 * the next level, count as rejecting. */
sb_machine sb_layers_to_obdd(const sb_machine *dfa, const uint32_t *levels, uint32_t m);
