/* Playing one task for `compete`. */
#pragma once

#include "client/cli/learning/run.h"
#include "client/remote/remote.h"

typedef struct {
    sb_run run;
    sb_remote *remote;
    const char *log_folder; /* NULL for no logs */
    bool again;             /* a finished task gets another attempt, if it has one left */
} sb_competitor;

/* Plays the task to its end, unless it has one already, and describes it in `row`. A failure leaves
 * any attempt open, for a rerun to go on with. */
sb_status sb_compete_in(sb_competitor *competitor, const char *task, json_t *row, sb_error *error);

/* Whether the organiser has paused the contest; false if the server does not say. */
bool sb_compete_is_paused(sb_remote *remote);
