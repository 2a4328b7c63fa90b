/* The HTTP port (docs/reference/http.md): libmicrohttpd, run by the server's loop.
 *
 * It sets no cookies, and grants other origins nothing. It refuses a request whose Origin is not
 * its Host, so a reverse proxy must pass Host on. Pages load nothing from other hosts. */
#pragma once

#include "common/wire/certificate.h"
#include "server/http/exchange.h"

#include <uv.h>

typedef struct sb_http sb_http;

/* Takes over a listening socket, and borrows `tls`, which is NULL for plain HTTP. If it sets
 * `*http`, that must be stopped whatever the outcome. */
sb_status sb_http_start(sb_server *server, uv_loop_t *loop, int listener,
                        const sb_tls_identity *tls, const sb_route_row *routes, sb_http **http,
                        sb_error *error);

/* Hangs up on every client. The loop frees the rest, as do the replies of requests under way. */
void sb_http_stop(sb_http *http);
