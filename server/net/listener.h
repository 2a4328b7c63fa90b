/* The TCP port: its connections, each moving bytes to and from a pipeline. */
#pragma once

#include "common/wire/certificate.h"
#include "server/net/pacer.h"
#include "server/play/server.h"

typedef TAILQ_HEAD(sb_connections, sb_connection) sb_connections;

typedef struct {
    uv_tcp_t socket;
    sb_server *server;
    const sb_tls_identity *identity; /* NULL for plaintext */
    sb_connections greeted;
    sb_connections transient; /* before their hello, or closing; oldest first */
    size_t count;
    sb_pacer pacer;
    sb_ticket accepting;
    /* Shared, since each use ends before the next begins. */
    char arriving[64 << 10];
    sb_bytes decrypted, replies, wire;
} sb_listener;

/* Takes over a listening socket. */
sb_status sb_listener_start(sb_listener *listener, uv_loop_t *loop, int socket, sb_server *server,
                            const sb_tls_identity *identity, sb_error *error);

/* Closes the port and every connection. */
void sb_listener_stop(sb_listener *listener);
