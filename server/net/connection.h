/* A socket that a port has accepted: its TLS, its reading and writing, and its orderly close. The
 * learners' port and HTTPS both stand on it; a handler gives the bytes their meaning. */
#pragma once

#include "common/wire/tls.h"
#include "server/net/pacer.h"

typedef struct sb_connection sb_connection;
typedef struct sb_listener sb_listener;
typedef TAILQ_HEAD(sb_connections, sb_connection) sb_connections;

typedef struct {
    /* Someone is waiting; it must call sb_connection_accept. */
    void (*arrive)(sb_listener *listener);
    /* The first byte shows a client that expects TLS where there is none, or the reverse. */
    void (*mismatch)(sb_connection *connection);
    void (*receive)(sb_connection *connection, const uint8_t *bytes, size_t size);
    /* The peer will send no more. It may come twice. */
    void (*end_input)(sb_connection *connection);
    /* Optional: so many bytes, which had to wait, have now been sent. */
    void (*sent)(sb_connection *connection, size_t size);
    /* After any of the last four. It ends with sb_connection_want_input. */
    void (*update)(sb_connection *connection);
    /* Some time after it was dropped. Its memory may go. */
    void (*closed)(sb_connection *connection);
} sb_handler;

/* A port. Its owner fills in the first group. */
struct sb_listener {
    const sb_handler *handler;
    void *owner;
    const sb_tls_identity *identity; /* NULL for plaintext */
    uint64_t most;                   /* connections, past which a transient one gives way */
    uint64_t patience_ms;            /* with a peer that does not read its last bytes */

    uv_tcp_t socket;
    sb_pacer pacer;
    sb_ticket accepting;
    int open_handles;
    sb_connections settled, transient; /* the latter are new or closing; oldest first */
    size_t count;
    /* Shared, since each use ends before the next begins. */
    char arriving[64 << 10];
    sb_bytes decrypted, plain, wire;
};

/* Embed it, zeroed. Once it is dropped, the functions below do nothing. */
struct sb_connection {
    union {
        uv_stream_t stream;
        uv_tcp_t tcp;
        uv_pipe_t pipe;
    };
    uv_timer_t timer; /* the handler's, until it leaves; `data` is the connection */
    uv_shutdown_t shutdown;
    const sb_handler *handler;
    sb_listener *listener;
    sb_connections *list; /* NULL once it is dropped */
    TAILQ_ENTRY(sb_connection) link;
    sb_tls *tls;
    sb_bytes handshake; /* bytes of it, waiting for `ticket` */
    sb_ticket ticket;
    size_t queued; /* bytes unsent when it last lingered */
    int open_handles;
    bool local, heard, reading, peer_done, shutting, shut, leaving;
};

/* It starts transient. False if it had to be dropped. */
bool sb_connection_accept(sb_connection *self, sb_listener *listener);
/* Takes over one end of a socket pair, which has no TLS and counts for no limit. */
void sb_connection_adopt(sb_connection *self, sb_listener *listener, int socket);
/* It no longer gives way to newcomers. */
void sb_connection_settle(sb_connection *self);

bool sb_connection_is_shaking_hands(const sb_connection *self);
void sb_connection_want_input(sb_connection *self, bool wanted);

/* Whether all of it has gone already. If not, it is copied, and `sent` follows. */
bool sb_connection_send(sb_connection *self, const void *bytes, size_t size);
/* Tells a peer under TLS that nothing was cut off. */
void sb_connection_say_goodbye(sb_connection *self);
/* The peer finds the end after what has been sent. */
void sb_connection_end_output(sb_connection *self);
/* The same, and then it is dropped, once the peer has had time to read. */
void sb_connection_leave(sb_connection *self);
void sb_connection_drop(sb_connection *self);

/* Empties one of the listener's shared buffers. */
void sb_buffer_reset(sb_bytes *buffer);
