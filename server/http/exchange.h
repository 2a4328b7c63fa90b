/* One HTTP request and its answer: all that a route needs. server/registry.c lists the routes. */
#pragma once

#include "server/play/play.h"

enum {
    /* Limit (http): bytes in a request's line and headers, with about 1 KiB of the server's notes
     * on them; the refusal is a bare 431. */
    SB_MAX_HTTP_HEADERS = 32 << 10,
    /* Limit (http): bytes in a body that comes with no token. */
    SB_MAX_STRANGER_BODY = 64 << 10,
    /* Limit (http): bytes in the body of a team's request. */
    SB_MAX_TEAM_BODY = 1 << 20,
    /* Limit (http): bytes in the body of the organiser's request. */
    SB_MAX_ORGANISER_BODY = 64 << 20
};

typedef struct sb_http_exchange sb_http_exchange;

/* It answers with one of the sb_http_send functions, or hands over with sb_http_run. */
typedef void sb_route(sb_http_exchange *exchange);

/* The same, once a request has ended. */
typedef void sb_http_then(sb_http_exchange *exchange, sb_status status);

struct sb_http_exchange {
    sb_play play;     /* play.request has the server, the bearer token's team and the error */
    const char *path; /* decoded, less the route's prefix */
    const char *method;
    const char *token; /* NULL if none came */
    sb_text body;
    void *context;                  /* the route's own */
    void (*release)(void *context); /* optional */

    /* Private. */
    struct sb_http *http;
    struct MHD_Connection *connection; /* NULL once the client has gone */
    struct MHD_Response *response;
    unsigned code;
    sb_http_then *then; /* set while a request is under way */
    bool routed, asleep;
};

/* In a table of these, the first row that fits is taken, and the last must fit any path. */
typedef struct {
    const char *path;
    bool is_prefix;
    sb_route *serve;
} sb_route_row;

/* GET or HEAD. */
bool sb_http_reads(const sb_http_exchange *exchange);

/* These lend, and give NULL for what is absent. */
const char *sb_http_header(const sb_http_exchange *exchange, const char *name);
const struct sockaddr *sb_http_address(const sb_http_exchange *exchange);

/* A short key that the connection has shown that it knows, or 0. It outlives the request. */
uint64_t *sb_http_known_key(const sb_http_exchange *exchange);

/* The query string as an object of strings, which the caller releases. Refuses a repeated name and
 * what is not text. */
sb_status sb_http_query(sb_http_exchange *exchange, json_t **query);

/* Starts play.request, with the same permission check, fair share and durability as over TCP. The
 * step and `then` may outlive the client, and so the strings above; `then` is skipped if so. */
void sb_http_run(sb_http_exchange *exchange, sb_access access, sb_step *step, sb_http_then *then);

/* Copies the bytes. Every answer carries a strict content policy, and is not to be cached. */
void sb_http_send(sb_http_exchange *exchange, unsigned code, const char *type, const void *bytes,
                  size_t size);
/* Plain text. */
void sb_http_send_text(sb_http_exchange *exchange, unsigned code, const char *text);
/* Releases `json`. */
void sb_http_send_json(sb_http_exchange *exchange, unsigned code, json_t *json);
/* play.request.error as JSON. A `code` of 0 stands for the status's usual one. */
void sb_http_send_error(sb_http_exchange *exchange, unsigned code, sb_status status);
/* The same with this message. */
#define sb_http_refuse(exchange, code, status, ...)                                                \
    sb_http_send_error(exchange, code,                                                             \
                       sb_fail(&(exchange)->play.request.error, status, __VA_ARGS__))
/* The message is `what`, as in "this takes", and then the `allowed` methods. */
void sb_http_refuse_method(sb_http_exchange *exchange, const char *what, const char *allowed);
/* Adds to the answer that was just sent. */
void sb_http_add_header(sb_http_exchange *exchange, const char *name, const char *value);

unsigned sb_http_code_of(sb_status status);
json_t *sb_http_error_json(sb_status status, const sb_error *error);
