/* Test words that reach all of a target and balance its answers (docs/reference/contests.md). They
 * are made from the target, and would give it away, so no team is ever shown them. */
#pragma once

#include "common/base/random.h"
#include "common/model/machine.h"

typedef struct sb_covering sb_covering;

/* Borrows a minimal machine of more than one state or node. */
sb_covering *sb_covering_new(const sb_machine *machine, sb_key key);
void sb_covering_free(sb_covering *covering);

/* Appends two words. A DFA or an OBDD accepts just one of them. */
void sb_covering_draw(sb_covering *covering, sb_words *words);

/* For each input, the output that a Mealy machine gives most often, with each state counted by its
 * weight, or once if `weights` is NULL. The caller frees the result. */
uint32_t *sb_usual_outputs(const sb_machine *mealy, const double *weights);
