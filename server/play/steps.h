/* The parts of which the steps in play.h are made. */
#pragma once

#include "server/play/play.h"
#include "server/play/tasks.h"

static inline sb_play *sb_play_of(sb_request *request) {
    return (sb_play *)request;
}

static inline sb_ledger *sb_play_ledger(const sb_play *play) {
    return &play->request.server->ledger;
}

/* Refuses a play with no attempt, or with another team's. */
sb_status sb_play_check_owner(sb_play *play);

/* Refuses an attempt that has ended or whose task is not open now. */
sb_status sb_play_check_open(sb_play *play);

/* Has the ledger write and apply the record, and makes the reply wait for it if need be. */
sb_status sb_play_commit(sb_play *play, sb_record *record);

/* Puts the attempt's history, as it stands, in play->past for a worker to read. */
void sb_play_take_history(sb_play *play);

/* Reads the attempt's record at `position` into play->past->record on a worker, then goes on. */
sb_status sb_play_recall(sb_play *play, uint64_t position, sb_then *then);

/* Whether a query is new and may be answered. If it was answered before, `*earlier` is the position
 * of its record, and otherwise 0. */
sb_status sb_play_check_query(sb_play *play, sb_session_state **session, uint64_t *earlier);

/* Lets go of its attempt, if it holds it. */
void sb_play_let_go(sb_play *play);

/* Drops the hypothesis that changes would apply to. */
void sb_play_forget_base(sb_play *play);
