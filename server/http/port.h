/* The state of the HTTP port, for this folder alone. */
#pragma once

#include "server/http/exchange.h"
#include "server/http/http.h"
#include "server/http/throttle.h"
#include "server/net/pacer.h"

#include <microhttpd.h>

/* Connections, by the time of their latest request. */
typedef struct {
    TAILQ_HEAD(, sb_http_connection) visitors;
    size_t count;
} sb_http_queue;

/* A connection. */
typedef struct sb_http_connection {
    sb_http_peer peer;
    sb_http *http;
    struct MHD_Connection *connection;
    int socket;
    bool dropped;
    struct sb_http_handshake *handshake; /* while there is one */
    sb_http_exchange *exchange;          /* NULL between requests */
    sb_http_queue *queue;                /* NULL if it is spared or dropped */
    size_t held;                         /* bytes; it is among the holders unless 0 */
    TAILQ_ENTRY(sb_http_connection) link, holder_link;
    LIST_ENTRY(sb_http_connection) all_link;
} sb_http_connection;

struct sb_http {
    sb_server *server;
    struct MHD_Daemon *daemon;
    bool secure;
    uv_poll_t poll;
    uv_timer_t timer;
    uv_idle_t idle;
    sb_pacer pacer;
    int open_handles;
    LIST_HEAD(, sb_http_connection) visitors;
    size_t connections;
    bool reopening; /* a daemon that was full listens again only when it next runs */
    sb_http_queue strangers, members;         /* without a token, and with one */
    TAILQ_HEAD(, sb_http_connection) holders; /* by the time at which they began to hold */
    uint64_t held;
    LIST_HEAD(, sb_http_handshake) shaking;
    struct sb_events *events;
    sb_throttle joins;
};

/* Not within a call from the daemon. */
void sb_http_run_daemon(sb_http *http);
void sb_http_resume(sb_http *http, struct MHD_Connection *connection);

/* Sets a connection aside until sb_http_wake. Only within a call from the daemon. */
void sb_http_sleep(sb_http_exchange *exchange);
void sb_http_wake(sb_http_exchange *exchange);

/* Who gives way when connections or memory run out. */
void sb_http_on_connection(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_ConnectionNotificationCode event);
void sb_http_note_activity(sb_http_exchange *exchange, bool under_way);
/* The bytes of a body that is arriving, or of an answer that is leaving. */
void sb_http_note_memory(const sb_http_exchange *exchange, size_t bytes);
/* Its connection stays until the request ends. */
void sb_http_spare(const sb_http_exchange *exchange);
/* Hangs up. The daemon closes the socket once it notices. */
void sb_http_drop(sb_http_connection *self);
bool sb_http_is_dropped(const sb_http_exchange *exchange);

/* TLS handshakes. One must be awake to end. */
void sb_http_handshake_begin(sb_http_connection *visitor);
void sb_http_handshake_wake(struct sb_http_handshake *self);
void sb_http_handshake_end(struct sb_http_handshake *self);
/* Before each run of the daemon. */
void sb_http_suspend_handshakes(sb_http *http);

/* The daemon's callbacks for a request. */
enum MHD_Result sb_http_on_request(void *http, struct MHD_Connection *connection, const char *path,
                                   const char *method, const char *version, const char *upload,
                                   size_t *upload_size, void **state);
void sb_http_on_completed(void *http, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode reason);

/* Answers with `response`, adding the headers that every answer has. */
void sb_http_respond(sb_http_exchange *exchange, unsigned code, const char *type,
                     struct MHD_Response *response);
