/* Giving two sources the same inputs, so that they can be compared. */
#pragma once

#include "client/import/source.h"

/* Whether every variable of one OBDD has a namesake in the other. Unnamed ones are x0, x1, ... */
bool sb_variables_nest(const sb_signature *a, const sb_signature *b);

/* Gives each of two DFAs or OBDDs the inputs that only the other has, by name. OBDDs end up in the
 * order of the one with more variables, or else of `a`. Adds to the notes. */
sb_status sb_sources_unite(sb_source *a, sb_source *b, sb_error *error);
