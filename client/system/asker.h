/* The one way from a run to its live system. Every word that goes, a repeat or a check as much as
 * the learner's own, is held to the budgets, counted, logged, saved and made a vote. */
#pragma once

#include "client/system/answer_file.h"
#include "client/system/system.h"
#include "common/oracle/counter.h"

/* It stays where it was opened. */
typedef struct {
    const sb_system_settings *settings;
    sb_system *system;
    const sb_task *task;
    sb_error *error;
    sb_votes votes;
    sb_answer_file file;
    sb_oracle *log; /* optional, and borrowed */
    sb_tally tally;
    sb_symbols last_word; /* at which an instance stands, ready to go on; or empty */
    sb_words batch, answers;
} sb_asker;

/* Starts with no answers, and keeps none on disk until sb_asker_keep. */
void sb_asker_open(sb_asker *asker, const sb_system_settings *settings, const sb_rules *rules,
                   sb_error *error);
void sb_asker_close(sb_asker *asker);

/* Loads the answers at `path`, and saves new ones there. SB_CONFLICT if another process has it. */
sb_status sb_asker_keep(sb_asker *asker, const char *path);

/* Asks whole words, and leaves their answers in `answers`. If `may_go_on`, a single word that
 * lengthens the last one needs no reset, and its answer is of the new part alone. */
sb_status sb_asker_ask(sb_asker *asker, const sb_words *words, bool may_go_on);

/* The next words meet a system that has just started. */
void sb_asker_restart(sb_asker *asker);

/* Starts again with no answers. `*kept` is as for sb_answer_file_set_aside. */
sb_status sb_asker_forget(sb_asker *asker, char **kept);
