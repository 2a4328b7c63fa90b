/* Live events: a read-only call's result, sent again whenever it changes. An event can tell no more
 * than the call would, and those who follow the same call with the same token share its cost. */
#pragma once

#include "server/http/exchange.h"

#include <uv.h>

enum {
    SB_MAX_TOKEN_STREAMS = 64
};

typedef struct sb_events sb_events;

sb_events *sb_events_new(sb_server *server, uv_loop_t *loop);
/* Once every stream has ended. The loop frees it. */
void sb_events_stop(sb_events *events);

/* /events/NAME */
sb_route sb_events_route;
