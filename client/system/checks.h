/* Which known words are worth asking again, when no reply has cast doubt on them. */
#pragma once

#include "client/system/votes.h"

/* Appends a small sample of earlier runs' words, to see whether the system has changed. */
void sb_choose_sample(const sb_votes *votes, sb_words *sample);

/* For answers of one bit, which no other word confirms. Appends those that the learner has seen and
 * that would look as they do if they were garbled: the model has a state or an edge for little but
 * them, or it `should_fit` and gets them wrong. */
void sb_choose_suspects(const sb_votes *votes, const sb_machine *model, bool should_fit,
                        sb_words *suspects);
