/* Learn-Automaton's counterexample analysis, for Balle's learners too. */
#pragma once

#include "common/learn/parts/sifter.h"

/* Adds the state that a counterexample shows, and leaves transitions open. */
sb_status sb_classic_update_tree(sb_sifter *sifter, sb_word counterexample);
