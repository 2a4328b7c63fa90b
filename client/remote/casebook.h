/* A filter that keeps its answers in a file, so that a run which crashed can be run again, with the
 * same learner or another, and pay only for what is new. */
#pragma once

#include "client/remote/notes.h"
#include "common/oracle/oracle.h"

typedef struct sb_casebook sb_casebook;

/* Opens or creates the file; with a NULL path nothing is kept. SB_CONFLICT while another process
 * has it. Borrows `error` for every later failure too. */
sb_status sb_casebook_open(const char *path, const sb_task *task, sb_casebook **casebook,
                           sb_error *error);

/* Deletes the file too if `spent`, or if it is empty. */
void sb_casebook_close(sb_casebook *book, bool spent);

/* Lends what the file held. Until the first query, the caller may add to it, or free it to start
 * afresh. */
sb_notes *sb_casebook_notes(sb_casebook *book);

/* Lends an oracle that asks `below` only what the notes cannot answer. Its `free` is NULL. */
sb_oracle *sb_casebook_over(sb_casebook *book, sb_oracle *below);

/* Before the first query, one of these. Either `below` goes on where the file ends, and is asked
 * again any query whose reply was lost... */
sb_status sb_casebook_go_on(sb_casebook *book);
/* ...or it starts at a reset. The notes of another attempt are then dropped. */
sb_status sb_casebook_begin(sb_casebook *book, uint32_t attempt, uint64_t session);

/* `check` is called before the first query that the notes cannot answer, and may refuse it. */
void sb_casebook_guard(sb_casebook *book, sb_status (*check)(void *context), void *context);

/* Lends the counts of the queries that the notes have answered. */
const sb_counts *sb_casebook_reused(const sb_casebook *book);
