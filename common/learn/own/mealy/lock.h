/* Guesses a whole combination lock from the word that opens it. To prove a lock's n states distinct
 * takes n^2 / 2 long queries. This assumes that they are, and takes a query or two a transition. */
#pragma once

#include "common/oracle/oracle.h"

/* Gives a Mealy or Moore machine with a state for each prefix of a counterexample. It
 * is the caller's, and is complete even after a failure. If the target proves to be no lock, it is
 * left as far as it got, and `*is_lock` is false. */
sb_status sb_lock_guess(sb_oracle *oracle, sb_word counterexample, sb_word answer,
                        sb_machine *guess, bool *is_lock);
