/* The generators behind generate.h. */
#pragma once

#include "common/generate/generate.h"

/* Refuses a shape, within the limits, that no machine of the family has. */
typedef sb_status sb_shape_checker(const sb_shape *shape, sb_error *error);

/* Fills in a minimal machine of a checked shape, and lends the name of the method. */
typedef const char *sb_generator(const sb_shape *shape, sb_random *random, sb_machine *machine);

sb_shape_checker sb_random_automaton_check, sb_random_obdd_check, sb_theorem1_check;
sb_generator sb_random_automaton, sb_random_obdd, sb_theorem1_obdd;
