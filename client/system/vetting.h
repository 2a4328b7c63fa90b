/* Answers that can be handed to others. A lender knows no learner's hypothesis and can take nothing
 * back, so where the referee repairs a label afterwards, this confirms each one beforehand, as
 * often as the noise seen so far calls for. */
#pragma once

#include "client/system/dispute.h"
#include "client/system/referee.h"

/* It stays where it was opened. */
typedef struct {
    sb_asker asker;
    sb_referee referee;
    sb_dispute dispute; /* the latest */
    sb_words words;     /* those of the batch that are still to be answered */
} sb_vetting;

/* Borrows the settings and the error. */
void sb_vetting_open(sb_vetting *self, const sb_system_settings *settings, sb_error *error);
void sb_vetting_close(sb_vetting *self);

/* Runs each whole word at least once, and gives whole answers. `may_go_on` is as for sb_asker_ask.
 * After a failure, `answers` may have those of the leading words. SB_CONFLICT if the system is
 * nondeterministic on the next. */
sb_status sb_vetting_ask(sb_vetting *self, const sb_words *words, bool may_go_on,
                         sb_words *answers);

/* Between batches. Drops the votes if they are too many or hold a dispute, so that a system that
 * has recovered is not held to them. A reset that does not work stays disputed. */
void sb_vetting_tidy(sb_vetting *self);
