/* The state of the HTTP port, and what this folder's files ask of each other. */
#pragma once

#include "server/http/exchange.h"
#include "server/http/http.h"
#include "server/http/throttle.h"
#include "server/net/listener.h"

#include <microhttpd.h>

typedef struct sb_relay sb_relay;

/* Connections, by the time of their latest request. */
typedef struct {
    TAILQ_HEAD(, sb_http_connection) all;
    size_t count;
} sb_http_queue;

/* A connection, as libmicrohttpd has it. */
typedef struct sb_http_connection {
    uint64_t known_key;
    sb_http *http;
    int socket;
    bool dropped;
    sb_relay *relay;                               /* NULL without TLS */
    void (*lose)(struct sb_http_connection *self); /* for the relay, once the client has gone */
    sb_http_exchange *exchange;                    /* NULL between requests */
    sb_http_queue *queue;                          /* NULL once it is dropped */
    size_t held;                                   /* bytes; it is among the holders unless 0 */
    TAILQ_ENTRY(sb_http_connection) link, holder_link;
} sb_http_connection;

/* The event streams of routes/events.c. */
typedef struct {
    uv_timer_t timer;
    sb_server *server;
    LIST_HEAD(, sb_channel) channels;
    size_t streams;
    uint64_t ticks;
} sb_events;

struct sb_http {
    sb_server *server;
    struct MHD_Daemon *daemon;
    const sb_route_row *routes;
    sb_listener *relays; /* NULL without TLS */
    sb_relay *arriving;  /* the one that is being handed to the daemon */
    uv_poll_t poll;
    uv_timer_t timer;
    uv_idle_t idle;
    int open_handles;
    size_t connections;
    bool reopening; /* a daemon that was full listens again only when it next runs */
    sb_http_queue strangers, members, spared; /* without a token, with one, and event streams */
    TAILQ_HEAD(, sb_http_connection) holders; /* by the time at which they began to hold */
    uint64_t held;
    sb_events events;
    sb_throttle joins, signups; /* each set up by its route's first request */
};

/* driver.c. The first is not for use within a call from the daemon. */
void sb_http_run_daemon(sb_http *http);
void sb_http_run_daemon_soon(sb_http *http);

/* Sets a connection aside until sb_http_wake. Only within a call from the daemon. */
void sb_http_sleep(sb_http_exchange *exchange);
void sb_http_wake(sb_http_exchange *exchange);

/* connections.c: who gives way when connections or memory run out. */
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

/* relay.c. The listener has yet to be started. */
sb_listener *sb_relay_port_new(sb_http *http, const sb_tls_identity *identity);
/* The relay behind a connection that the daemon has just announced. */
sb_relay *sb_relay_claim(sb_http_connection *connection);
/* The client's; -1 once it is dropped. */
int sb_relay_socket(const sb_relay *self);
void sb_relay_drop(sb_relay *self);
/* Ends the claim, as the daemon closes its connection. The client still gets what was sent. */
void sb_relay_finish(sb_relay *self);

/* exchange.c: the daemon's callbacks for a request. */
enum MHD_Result sb_http_on_request(void *http, struct MHD_Connection *connection, const char *path,
                                   const char *method, const char *version, const char *upload,
                                   size_t *upload_size, void **state);
void sb_http_on_completed(void *http, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode reason);

/* response.c: answers with `response`, adding the headers that every answer has. */
void sb_http_respond(sb_http_exchange *exchange, unsigned code, const char *type,
                     struct MHD_Response *response);
