/* A session that keeps its answers in a file, so that a run which crashed can be run again, with
 * the same learner or another, and pay only for what is new. */
#pragma once

#include "client/remote/session.h"

typedef struct sb_casebook sb_casebook;

/* Opens or creates the file for a task, given its sb_remote_status. It asks the server nothing.
 * SB_CONFLICT while another process has it. Borrows `error` for every later failure too. */
sb_status sb_casebook_open(const char *path, const sb_task_report *status, sb_casebook **casebook,
                           sb_error *error);

/* Deletes the file too if `spent`. */
void sb_casebook_close(sb_casebook *book, bool spent);

/* Resumes the file's session if its attempt is still open, fetching any reply that the crash lost.
 * Otherwise it joins the team's open attempt, or opens one, and the file starts afresh. */
sb_status sb_casebook_start(sb_casebook *book, sb_remote *remote, const char *target,
                            uint64_t seed);

/* After the start, these lend the session, an oracle over it that asks only what the file cannot
 * answer, and what the file held of the attempt's counts. */
sb_session *sb_casebook_session(const sb_casebook *book);
sb_oracle *sb_casebook_oracle(sb_casebook *book);
const sb_counts *sb_casebook_recalled(const sb_casebook *book);
