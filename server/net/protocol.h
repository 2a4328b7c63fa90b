/* The meaning of the protocol's messages: from a request to the steps of server/play, and from
 * their outcome to a reply. It takes one at a time; pipeline.h feeds it. */
#pragma once

#include "server/play/loans.h"

enum {
    SB_LARGE_FRAME = 1 << 16 /* bytes: more would hold up the loop, so a worker reads them */
};

/* What one connection has said so far. Zeroed, but for its request, is a new one. */
typedef struct {
    sb_play play; /* its request has a team from the hello on */
    sb_key token_hash;
    uint32_t kinds; /* that the client knows */
    bool reads_new_outputs;
    uint64_t session;  /* of the last Open that succeeded */
    sb_lender *lender; /* NULL until its first Lend */
    sb_arena arena;
    Sibyl__Request *message; /* in the arena; NULL if the frame could not be read */

    /* Between a step and its reply. */
    sb_task_report report;
    sb_target *target;
    sb_text text;
    sb_bytes attachment;
} sb_protocol;

/* Whether it has had a welcome, and its token still holds. */
bool sb_protocol_is_welcome(const sb_protocol *protocol);

/* The step that carries out `message`. */
sb_step sb_protocol_handle;

/* Appends the reply to a request that has ended with `status`, and forgets the message. */
void sb_protocol_reply(sb_protocol *protocol, sb_status status, sb_bytes *output);

void sb_protocol_free(sb_protocol *protocol);
