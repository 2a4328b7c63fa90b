/* The state of the HTTP port, for this folder alone. */
#pragma once

#include "server/http/exchange.h"
#include "server/http/http.h"
#include "server/http/throttle.h"

#include <microhttpd.h>

/* Connections, by the time of their latest request. */
typedef struct {
    TAILQ_HEAD(, sb_http_visitor) visitors;
    size_t count;
} sb_http_queue;

struct sb_http {
    sb_server *server;
    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_timer_t timer;
    uv_idle_t idle;
    int open_handles;
    LIST_HEAD(, sb_http_exchange) exchanges;
    size_t connections;
    bool reopening; /* a daemon that was full listens again only when it next runs */
    sb_http_queue strangers, members; /* without a token, and with one */
    struct sb_events *events;
    sb_throttle *joins;
};

/* Sets a connection aside until sb_http_wake. Only within a call from the daemon. */
void sb_http_sleep(sb_http_exchange *exchange);
void sb_http_wake(sb_http_exchange *exchange);

/* Who gives way when connections run out. */
void sb_http_on_connection(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_ConnectionNotificationCode event);
void sb_http_note_activity(sb_http_exchange *exchange, bool under_way);
/* Its connection stays until the request ends. */
void sb_http_spare(const sb_http_exchange *exchange);
bool sb_http_is_dropped(const sb_http_exchange *exchange);

/* The daemon's callbacks for a request. */
enum MHD_Result sb_http_on_request(void *http, struct MHD_Connection *connection, const char *path,
                                   const char *method, const char *version, const char *upload,
                                   size_t *upload_size, void **state);
void sb_http_on_completed(void *http, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode reason);

/* Answers with `response`, adding the headers that every answer has. */
void sb_http_respond(sb_http_exchange *exchange, unsigned code, const char *type,
                     struct MHD_Response *response);
