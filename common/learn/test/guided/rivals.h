/* A hidden state is taken for a known one that it resembles. It most likely differs from that one
 * as other states that resemble it do, so those are what tests tell it from. */
#pragma once

#include "common/learn/test/guided/walker.h"

/* A state that resembles this one; seldom itself, unless there is no other. */
uint32_t sb_draw_similar(sb_walker *walker, uint32_t state);

/* Puts in `plan` a shortest word that tells the state reached from `other`. False if it finds none.
 */
bool sb_plan_separation(sb_walker *walker, uint32_t other);

/* Takes a word that tells the state reached from a similar one, and has seldom been tried here. */
void sb_identify(sb_walker *walker);
