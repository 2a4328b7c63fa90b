/* A port that accepts connections, at a pace that leaves the loop to those that it has. */
#pragma once

#include "server/net/connection.h"
#include "server/play/server.h"

/* Takes over a listening socket. Stop the listener whatever the outcome. */
sb_status sb_listener_start(sb_listener *listener, uv_loop_t *loop, int socket, sb_error *error);
/* Closes the port and every connection. The loop frees the listener. */
void sb_listener_stop(sb_listener *listener);

/* The learners' port, which has yet to be started. `identity` is NULL for plaintext. */
sb_listener *sb_learners_port_new(sb_server *server, const sb_tls_identity *identity);
