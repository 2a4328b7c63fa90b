/* HTTPS. The server speaks TLS itself, as on the learners' port, and relays the plain bytes to
 * libmicrohttpd through a socket pair. The library's own TLS would spin on a handshake that stalls,
 * and offers no way to pace handshakes. */
#include "server/http/port.h"

#include <limits.h>
#include <linux/sockios.h>
#include <stddef.h>
#include <sys/ioctl.h>

enum {
    PAIR_BUFFER = 16 << 10, /* bytes: one TLS record, so a client that does not read costs little */
    DRAIN_CHECK_MS = 10     /* soon enough to free the descriptors of a client that has gone */
};

struct sb_relay {
    sb_connection client, local;
    sb_http_connection *served; /* while libmicrohttpd has the pair's other end */
    int holders;                /* of those three */
};

static sb_relay *relay_of(sb_connection *side) {
    return (sb_relay *)((char *)side - (side->local ? offsetof(sb_relay, local) : 0));
}

static sb_connection *other_side(sb_connection *side) {
    return side->local ? &relay_of(side)->client : &relay_of(side)->local;
}

static void release(sb_relay *self) {
    if (!--self->holders)
        free(self);
}

static void receive(sb_connection *side, const uint8_t *bytes, size_t size) {
    sb_connection_send(other_side(side), bytes, size);
}

/* The library's poll is edge-triggered, and misses an end that comes together with bytes. */
static void end_once_read(uv_timer_t *timer) {
    sb_connection *local = timer->data;
    uv_os_fd_t socket;
    int unread = 0;
    if (uv_fileno((uv_handle_t *)&local->pipe, &socket) != 0)
        return;
    ioctl(socket, SIOCOUTQ, &unread);
    if (unread || uv_stream_get_write_queue_size(&local->stream))
        uv_timer_start(timer, end_once_read, DRAIN_CHECK_MS, 0);
    else
        sb_connection_end_output(local);
}

/* The client's own end comes with sb_relay_finish. */
static void end_input(sb_connection *side) {
    end_once_read(&relay_of(side)->local.timer);
}

/* Each side is read only while the other has taken all that it was sent. */
static void update(sb_connection *side) {
    sb_connection *other = other_side(side);
    sb_connection_want_input(side, !uv_stream_get_write_queue_size(&other->stream));
    sb_connection_want_input(other, !uv_stream_get_write_queue_size(&side->stream));
}

static void mismatch(sb_connection *client) {
    static const char answer[] = "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\n"
                                 "Connection: close\r\n\r\n"
                                 "This port speaks TLS: start the address with https://\n";
    sb_connection_send(client, answer, strlen(answer));
    sb_connection_leave(client);
}

static void closed(sb_connection *side) {
    sb_relay *self = relay_of(side);
    if (!side->local && self->served)
        self->served->lose(self->served);
    release(self);
}

static void check_handshake(uv_timer_t *timer) {
    if (sb_connection_is_shaking_hands(timer->data))
        sb_connection_drop(timer->data);
}

/* The library takes the socket in at once or in its next run, by version, and then it is claimed.
 */
static void hand_over(sb_relay *self, sb_http *http, int socket) {
    struct sockaddr_storage address = {0};
    int size = sizeof address;
    uv_tcp_getpeername(&self->client.tcp, (struct sockaddr *)&address, &size);
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &(int){PAIR_BUFFER}, sizeof(int));
    http->arriving = self;
    MHD_add_connection(http->daemon, socket, (struct sockaddr *)&address, (socklen_t)size);
    sb_http_run_daemon(http);
    if (http->arriving)
        sb_relay_drop(self);
    http->arriving = NULL;
}

static void arrive(sb_listener *listener) {
    sb_http *http = listener->owner;
    sb_relay *self = sb_alloc(1, sizeof *self);
    int pair[2];
    self->holders = 1;
    if (!sb_connection_accept(&self->client, listener) ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, pair) != 0) {
        sb_connection_drop(&self->client);
        return;
    }
    self->holders++;
    sb_connection_adopt(&self->local, listener, pair[0]);
    sb_connection_settle(&self->client); /* connections.c picks who gives way */
    uv_timer_start(&self->client.timer, check_handshake, http->server->limits.hello_ms, 0);
    hand_over(self, http, pair[1]);
    update(&self->client);
}

sb_listener *sb_relay_port_new(sb_http *http, const sb_tls_identity *identity) {
    static const sb_handler handler = {arrive, mismatch, receive, end_input, NULL, update, closed};
    const sb_limits *limits = &http->server->limits;
    sb_listener port = {&handler, http, identity, limits->http_connections,
                        SB_MIN(limits->http_idle_seconds, INT_MAX) * 1000};
    return sb_duplicate(&port, 1, sizeof port);
}

sb_relay *sb_relay_claim(sb_http_connection *connection) {
    sb_relay *self = connection->http->arriving;
    connection->http->arriving = NULL;
    self->served = connection;
    self->holders++;
    return self;
}

int sb_relay_socket(const sb_relay *self) {
    uv_os_fd_t socket = -1;
    uv_fileno((const uv_handle_t *)&self->client.tcp, &socket);
    return socket;
}

void sb_relay_drop(sb_relay *self) {
    sb_connection_drop(&self->client);
    sb_connection_drop(&self->local);
}

/* All that the library wrote is in the pair by now. */
void sb_relay_finish(sb_relay *self) {
    uv_os_fd_t socket;
    uint8_t rest[PAIR_BUFFER];
    if (uv_fileno((uv_handle_t *)&self->local.pipe, &socket) == 0)
        for (ssize_t size; (size = recv(socket, rest, sizeof rest, 0)) > 0;)
            sb_connection_send(&self->client, rest, (size_t)size);
    sb_connection_drop(&self->local);
    sb_connection_say_goodbye(&self->client);
    sb_connection_leave(&self->client);
    sb_connection_want_input(&self->client, true);
    self->served = NULL;
    release(self);
}
