/* A family like that of Nakamura's Theorem 1, on which learning the DFA takes on the order of mn^2
 * membership queries. It is rebuilt from the counterexamples in his Appendix B, not from Fig. B.1.
 *
 * With h = (n - 1) / 3, an assignment is true if its first 1 is at some i < h, and its last 1 is
 * the i-th of a block of h variables near the end. So each level in between has h states, no suffix
 * is accepted from two of them, and their classification tree is a chain under any counterexamples.
 */
#pragma once

#include "common/generate/family.h"

sb_generator sb_theorem1_obdd;
