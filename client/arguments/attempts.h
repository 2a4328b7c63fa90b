/* Which attempt a run plays in. None gives up a limited attempt without being told to. */
#pragma once

#include "client/arguments/connect.h"
#include "client/remote/resumption.h"

/* A connection, the status of the task that the first argument names, and any session at it. */
typedef struct {
    sb_remote *remote;
    sb_task_report status;
    sb_remote_session *session;
} sb_remote_task;

/* Connects and fetches the status. Free `*task` whatever the result. */
sb_status sb_args_remote_task(const sb_args *args, sb_stop *stop, sb_remote_task *task,
                              sb_error *error);
void sb_remote_task_free(sb_remote_task *task);

/* --new-attempt. */
extern const sb_option sb_attempt_options[];

/* Opens and holds the attempt for a learner's run. It is a new one, so that its counts are the
 * run's, unless attempts are limited and one is open with queries left: then the run goes on in
 * that one, with a note of what it has cost so far. SB_UNAVAILABLE if a team-mate is playing the
 * task. */
sb_status sb_run_open(const sb_args *args, sb_remote_task *task, uint64_t seed, sb_error *error);

/* The same for `learn`, which pays for no answer twice. It also goes on in an
 * attempt that it left unfinished; `learner` spells out all that decides its queries. */
sb_status sb_run_resume(const sb_args *args, sb_resumption *attempt, const sb_task_report *status,
                        const char *learner, uint64_t seed);

/* The same for queries asked by hand: the open attempt, or else a new one. */
sb_status sb_ask_open(const sb_args *args, sb_remote_task *task, sb_error *error);
