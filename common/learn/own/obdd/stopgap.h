/* A stopgap makes the hypothesis right on a counterexample whose repair is still under way. A
 * teacher gives a counterexample again until it is mended, so without one it could not be asked for
 * another.
 *
 * It is a copy of the counterexample's path, in rows after the nodes of S, that ends at the other
 * sink. It changes only the assignments that take the whole of that path. */
#pragma once

#include "common/learn/own/obdd/lazy_obddas.h"

/* D(S) must be wrong on e. S must then be left alone until the stopgap is removed. */
void sb_stopgap_add(sb_lazy_obddas *lazy, sb_string e);

/* Its rows stay, out of reach, for later nodes: a hypothesis that shrank would have to be sent
 * whole. Does nothing if there is no stopgap. */
void sb_stopgap_remove(sb_lazy_obddas *lazy);
