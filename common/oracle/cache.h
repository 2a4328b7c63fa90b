/* A filter that never asks the same thing twice. A counterexample's answer is the learner's to use
 * or not, as in the published algorithms, so their counts compare with other tools'.
 *
 * Where answers cover prefixes, a prefix of a known word is known, and so is one of another word in
 * the same batch. A continued query goes on from the learner's previous word; the cache resets or
 * continues below as that takes. */
#pragma once

#include "common/oracle/oracle.h"

/* Borrows `below`. */
sb_oracle *sb_cache_new(sb_oracle *below);
