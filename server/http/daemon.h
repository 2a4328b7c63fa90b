/* The state of the HTTP port, for this folder alone. */
#pragma once

#include "server/http/exchange.h"
#include "server/http/http.h"
#include "server/http/throttle.h"

#include <microhttpd.h>

struct sb_http {
    sb_server *server;
    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_timer_t timer;
    uv_idle_t idle;
    int open_handles;
    LIST_HEAD(, sb_http_exchange) exchanges;
    struct sb_events *events;
    sb_throttle *joins;
};

/* Sets a connection aside until sb_http_wake. Only within a call from the daemon. */
void sb_http_sleep(sb_http_exchange *exchange);
void sb_http_wake(sb_http_exchange *exchange);

/* The daemon's callbacks for a request. */
enum MHD_Result sb_http_on_request(void *http, struct MHD_Connection *connection, const char *path,
                                   const char *method, const char *version, const char *upload,
                                   size_t *upload_size, void **state);
void sb_http_on_completed(void *http, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode reason);

/* Answers with `response`, adding the headers that every answer has. */
void sb_http_respond(sb_http_exchange *exchange, unsigned code, const char *type,
                     struct MHD_Response *response);
