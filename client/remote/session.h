/* One run's part in an attempt: the end of an oracle stack that asks a server.
 *
 * Big batches are split and pipelined, hypotheses go as changes, and after a drop whatever had no
 * reply is sent again and charged once. A connection carries one session at a time, and must
 * outlive it. */
#pragma once

#include "client/remote/remote.h"
#include "common/oracle/oracle.h"

/* The bytes of words that go in one request. Against a table, few enough that both ends are at work
 * at once; against a live system, few enough that little is lost when it goes away. */
static inline size_t sb_piece_bytes(const sb_task *task) {
    return task->rules.live ? 1 << 10 : 256 << 10;
}

uint64_t sb_remote_session_fresh_id(void);

typedef struct {
    const char *target;
    Sibyl__Open__Mode mode;
    uint64_t seed;
    uint64_t id;       /* of the session; 0 draws a fresh one */
    uint32_t attempt;  /* for RESUME */
    uint64_t position; /* of a resumed session: the answers already in hand */
    bool alone;        /* hold the attempt; SB_UNAVAILABLE if a team-mate does */
} sb_opening;

typedef struct sb_remote_session sb_remote_session;

/* Borrows `remote` and `error`, where every later failure of the session is explained too. */
sb_status sb_remote_session_open(sb_remote *remote, const sb_opening *opening,
                                 sb_remote_session **session, sb_error *error);
/* In a contest it first takes a receipt and keeps it. */
void sb_remote_session_free(sb_remote_session *session);

/* Lends the oracle. Its `free` does nothing. */
sb_oracle *sb_remote_session_oracle(sb_remote_session *session);

/* The task, and the attempt as it stood at the opening: its counts are those of earlier sessions.
 */
const sb_task_report *sb_remote_session_opened(const sb_remote_session *session);

/* The queries that were sent and whose answers never came, after an interruption or a lost server.
 * The server may have charged for up to this many more than the oracle has answered. */
uint64_t sb_remote_session_unanswered(const sb_remote_session *session);

/* Whether a resumed session has had answers beyond its position, which only sending the same
 * queries again can fetch. */
bool sb_remote_session_is_behind(const sb_remote_session *session);

/* Whether a counterexample that the attempt has had refutes `machine`, as sb_recall_refutation. */
sb_status sb_remote_session_refutation(sb_remote_session *session, const sb_machine *machine,
                                       sb_verdict *verdict, bool *refuted);

/* Each ends the attempt. */
sb_status sb_remote_session_submit(sb_remote_session *session, const sb_machine *hypothesis,
                                   sb_attempt_report *attempt);
/* For a task that needs no submission: submits, to hear whether the hypothesis is right, or else
 * finishes where the server cannot mark it. */
sb_status sb_remote_session_conclude(sb_remote_session *session, const sb_machine *hypothesis,
                                     sb_attempt_report *attempt);

/* Takes a receipt now, and keeps it too. The caller releases `*receipt`. */
sb_status sb_remote_session_receipt(sb_remote_session *session, json_t **receipt);
