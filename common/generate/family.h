/* The generators behind generate.h. */
#pragma once

#include "common/generate/generate.h"

/* Fills in the minimal machine of a shape that is within the limits, and names the method. */
typedef sb_status sb_generator(const sb_shape *shape, sb_random *random, sb_machine *machine,
                               const char **method, sb_error *error);

sb_generator sb_random_automaton, sb_random_obdd;
