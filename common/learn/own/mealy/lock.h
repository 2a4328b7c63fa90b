/* Guesses a whole combination lock from the word that opens it. To prove a lock's n states distinct
 * takes n^2 / 2 long queries. This assumes that they are, and takes a query or two a transition. */
#pragma once

#include "common/oracle/oracle.h"

enum {
    SB_SHORTEST_CODE = 32 /* a shorter one is cheap to prove */
};

typedef enum {
    SB_LOCK_GUESSED,
    SB_LOCK_NONE,      /* a short tail of the word does all that the word does */
    SB_LOCK_IRREGULAR, /* its wrong symbols follow no habit, so the guess was given up */
} sb_lock_finding;

/* Gives a Mealy or Moore machine with a state for each prefix of a counterexample. It is the
 * caller's, and is complete even after a failure. */
sb_status sb_lock_guess(sb_oracle *oracle, sb_word counterexample, sb_word answer,
                        sb_machine *guess, sb_lock_finding *finding);
