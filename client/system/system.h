/* The end of an oracle stack that asks a live system, over as many instances as its settings allow.
 * It asks every word that it is given, and believes every reply: it keeps no answers, applies no
 * budget and knows nothing of noise. live.h adds those. */
#pragma once

#include "client/system/settings.h"
#include "common/oracle/oracle.h"

typedef struct sb_system sb_system;

/* Borrows `settings` and `error`. Instances start when they are first needed, and again after a
 * failure, so a system that has failed can be asked again. */
sb_system *sb_system_new(const sb_system_settings *settings, const sb_rules *rules,
                         sb_error *error);

/* Leaves no process behind. Takes NULL. */
void sb_system_free(sb_system *system);

/* Lends the oracle, whose `free` is NULL. The words of a batch run side by side, and a continued
 * word runs where the word before it ran. The task allows no equivalence queries. */
sb_oracle *sb_system_oracle(sb_system *system);

/* Lends the outputs of the task's signature. They grow as replies come, and the caller may add to
 * them. */
sb_names *sb_system_outputs(sb_system *system);

/* Is told of each answer as it comes, in no fixed order, even if the batch then fails. The word and
 * the answer are whole; the first `known` symbols had been sent before. A failure ends the batch.
 */
typedef sb_status sb_system_listener(void *context, sb_word word, sb_word answer, size_t known);
void sb_system_listen(sb_system *system, sb_system_listener *listener, void *context);

/* Closes every instance, so that the next words meet a system that has just started. */
void sb_system_restart(sb_system *system);
