/* One TCP connection as the protocol sees it: bytes in, bytes out, and no I/O. */
#pragma once

#include "server/requests/server.h"

typedef struct sb_dialogue sb_dialogue;

/* `notify` is called when output or hunger may have changed, other than in a call made here. */
sb_dialogue *sb_dialogue_new(sb_server *server, void (*notify)(void *context), void *context);

/* No `notify` follows. The dialogue frees itself once the request under way has ended. */
void sb_dialogue_release(sb_dialogue *dialogue);

void sb_dialogue_receive(sb_dialogue *dialogue, const uint8_t *bytes, size_t size);
/* The peer will send no more; the requests that it has sent are still answered. */
void sb_dialogue_end_input(sb_dialogue *dialogue);
/* Ends the dialogue with an error that is about no one request. */
void sb_dialogue_refuse(sb_dialogue *dialogue, sb_status status, const sb_error *error);

/* Appends the replies that may be sent now. They count against the team until they are reported as
 * delivered, which may let further requests be answered. */
void sb_dialogue_take(sb_dialogue *dialogue, sb_bytes *output);
void sb_dialogue_delivered(sb_dialogue *dialogue, size_t size);

/* Whether to read more for it. */
bool sb_dialogue_is_hungry(const sb_dialogue *dialogue);
bool sb_dialogue_is_greeted(const sb_dialogue *dialogue);
/* Whether its last reply has been taken. */
bool sb_dialogue_is_over(const sb_dialogue *dialogue);
