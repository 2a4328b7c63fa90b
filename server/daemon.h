/* A server with its ports and threads, from its start until SIGTERM or SIGINT. */
#pragma once

#include "server/play/server.h"

typedef enum {
    SB_TLS_BEYOND_LOOPBACK,
    SB_TLS_ALWAYS,
    SB_TLS_NEVER,
} sb_tls_use;

typedef struct {
    const char *folder, *listen, *http;
    sb_tls_use tls;
    const char *certificate, *key; /* both NULL for the server's own */
    sb_limits limits;
    /* Called once both ports answer. */
    void (*ready)(const sb_server *server);
    void (*warn)(const char *message);
} sb_daemon_options;

sb_status sb_daemon_run(const sb_daemon_options *options, sb_error *error);
