/* A learner's hold on an attempt, with every answer that the team has paid for in it: what `learn`
 * and `compete` share. The answers come from a disk cache on this machine, and whatever that lacks
 * from the server's record. */
#pragma once

#include "client/remote/disk_cache.h"
#include "client/remote/session.h"

/* The caller fills in the first group, and zeroes the rest. */
typedef struct {
    sb_remote *remote;
    const char *task;
    sb_error *error;

    sb_disk_cache *cache;
    sb_remote_session *session;
    sb_oracle *oracle;  /* the disk cache over the session */
    sb_counts recalled; /* of the answers in hand at the start */
} sb_resumption;

/* Takes the team's disk cache for the task, given its sb_remote_status. Runs with different
 * `variant` strings have different ones, and with NULL there is no file. SB_CONFLICT while another
 * process has it. Where no file can be kept, a rerun has the server's record alone. */
sb_status sb_resumption_open(sb_resumption *self, const sb_task_report *status,
                             const char *variant);

/* Whether that cache is of the team's latest attempt, and a run could go on from it. */
bool sb_resumption_is_under_way(const sb_resumption *self);

/* Goes on in that attempt, or joins the open one, or opens one; with `afresh` it always opens one.
 * SB_UNAVAILABLE if a team-mate is playing it. */
sb_status sb_resumption_start(sb_resumption *self, const sb_task_report *status, uint64_t seed,
                              bool afresh);

/* Refuses the first query to be paid for, if by then over half the budget has gone on answers that
 * this learner has not wanted. While queries are left, this machine's own runs are not held against
 * it. */
void sb_resumption_guard_budget(sb_resumption *self);

/* Deletes the disk cache too if it is `spent`. */
void sb_resumption_close(sb_resumption *self, bool spent);
