/* Keeping chains of twin tests short.
 *
 * Nakamura's tree has one leaf mu, at the end of a chain of all its twin tests. Where each of those
 * knows few nodes, as in an adder, a sift costs about the width of the level. A single test above
 * the chain parts it into two shorter ones, each with a leaf mu of its own. Condition C2 still
 * holds. */
#pragma once

#include "common/learn/own/obdd/lazy_obddas.h"

/* Parts the chain that has just grown at this level, if it is long and a good test is at hand. */
sb_status sb_balance(sb_lazy_obddas *lazy, uint32_t level);
