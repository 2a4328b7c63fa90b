#include "server/net/listener.h"

#include "common/wire/tls.h"
#include "server/net/pipeline.h"

#include <inttypes.h>
#include <netinet/tcp.h>

enum {
    LINGER_MS = 2000, /* to let the peer read a last error, which an early close would discard */
    LONGEST_KEEPALIVE = 32767, /* the seconds that Linux takes */
    HANDSHAKE_READ = 4096,
    KEPT_BUFFER = 1 << 20
};

typedef struct sb_connection {
    uv_tcp_t socket;
    uv_timer_t deadline;
    uv_shutdown_t shutdown;
    sb_listener *listener;
    sb_connections *list; /* NULL once it is closing */
    TAILQ_ENTRY(sb_connection) link;
    sb_pipeline *pipeline;
    sb_tls *tls;
    sb_bytes unshaken; /* of a handshake, waiting for `ticket` */
    sb_ticket ticket;
    size_t queued; /* bytes unsent when it last lingered */
    int open_handles;
    bool heard, reading, peer_done, leaving, shut;
} connection;

/* What the socket did not take at once. */
typedef struct {
    uv_write_t request;
    size_t replies; /* bytes of them, before any encryption */
    char bytes[];
} parcel;

static uv_stream_t *stream_of(connection *self) {
    return (uv_stream_t *)&self->socket;
}

static const sb_limits *limits_of(const connection *self) {
    return &self->listener->server->limits;
}

static unsigned silence_seconds(const connection *self) {
    return (unsigned)SB_MIN(limits_of(self)->silence_seconds, LONGEST_KEEPALIVE);
}

static uint64_t silence_ms(const connection *self) {
    return silence_seconds(self) * 1000ULL;
}

static void move_to(connection *self, sb_connections *list) {
    if (self->list)
        TAILQ_REMOVE(self->list, self, link);
    self->list = list;
    if (list)
        TAILQ_INSERT_TAIL(list, self, link);
}

static void on_closed(uv_handle_t *handle) {
    connection *self = handle->data;
    if (--self->open_handles)
        return;
    sb_pipeline_release(self->pipeline);
    sb_tls_free(self->tls);
    sb_vec_free(&self->unshaken);
    free(self);
}

static void drop(connection *self) {
    if (!self->list)
        return;
    move_to(self, NULL);
    self->listener->count--;
    sb_pacer_cancel(&self->listener->pacer, &self->ticket);
    uv_close((uv_handle_t *)&self->socket, on_closed);
    uv_close((uv_handle_t *)&self->deadline, on_closed);
}

static void serve(void *context);

static void on_written(uv_write_t *request, int status) {
    connection *self = request->handle->data;
    size_t replies = ((parcel *)request)->replies;
    free(request);
    if (status < 0)
        drop(self);
    if (!self->list)
        return;
    sb_pipeline_delivered(self->pipeline, replies);
    serve(self);
}

/* Whether all of it has gone already. */
static bool transmit(connection *self, const sb_bytes *bytes, size_t replies) {
    uv_buf_t buffer = {(char *)bytes->items, bytes->count};
    int sent = uv_try_write(stream_of(self), &buffer, 1);
    if (sent >= 0 && (size_t)sent == bytes->count)
        return true;
    size_t left = bytes->count - (size_t)SB_MAX(sent, 0);
    parcel *rest = sb_resize(NULL, 1, sizeof *rest + left);
    rest->replies = replies;
    buffer = (uv_buf_t){memcpy(rest->bytes, bytes->items + bytes->count - left, left), left};
    if ((sent < 0 && sent != UV_EAGAIN) ||
        uv_write(&rest->request, stream_of(self), &buffer, 1, on_written) != 0) {
        free(rest);
        drop(self);
    }
    return false;
}

static void reset(sb_bytes *buffer) {
    buffer->count = 0;
    if (buffer->capacity > KEPT_BUFFER)
        sb_vec_free(buffer);
}

/* Whether there may be more to send. */
static bool send_replies(connection *self) {
    sb_bytes *plain = &self->listener->replies, *wire = &self->listener->wire;
    sb_pipeline_take(self->pipeline, plain);
    size_t size = plain->count;
    if (!size)
        return false;
    sb_error unused;
    if (self->tls && (!sb_tls_ready(self->tls) ||
                      sb_tls_send(self->tls, plain->items, size, wire, &unused) != SB_OK))
        drop(self);
    bool gone = self->list && transmit(self, self->tls ? wire : plain, size);
    reset(plain);
    reset(wire);
    if (gone)
        sb_pipeline_delivered(self->pipeline, size);
    return gone;
}

/* A peer that is still reading its last replies gets more time. */
static void linger(uv_timer_t *timer) {
    connection *self = timer->data;
    size_t queued = uv_stream_get_write_queue_size(stream_of(self));
    if (!queued || queued == self->queued)
        drop(self);
    self->queued = queued;
}

static void miss_hello(uv_timer_t *timer) {
    connection *self = timer->data;
    sb_error error;
    sb_error_set(&error, "no hello came within %" PRIu64 " ms (limit hello-ms)",
                 limits_of(self)->hello_ms);
    sb_pipeline_refuse(self->pipeline, SB_LIMIT, &error);
    serve(self);
}

/* The kernel would resend a reply to a peer that has vanished for a quarter of an hour. Its
 * TCP_USER_TIMEOUT would also drop one that is alive and merely not reading. */
static void check_pulse(uv_timer_t *timer) {
    connection *self = timer->data;
    struct tcp_info info;
    uv_os_fd_t socket;
    if (uv_fileno((uv_handle_t *)&self->socket, &socket) == 0 &&
        getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info}) == 0 &&
        info.tcpi_retransmits + info.tcpi_probes > 1 && info.tcpi_last_ack_recv > silence_ms(self))
        drop(self);
}

static void on_shut(uv_shutdown_t *request, int status) {
    connection *self = request->handle->data;
    self->shut = true;
    if (status < 0 || self->peer_done)
        drop(self);
}

static void leave(connection *self) {
    self->leaving = true;
    move_to(self, &self->listener->transient);
    uv_timer_start(&self->deadline, linger, LINGER_MS, silence_ms(self));
    if (uv_shutdown(&self->shutdown, stream_of(self), on_shut) != 0)
        drop(self);
}

/* One too many is refused only now, so that it hears why under TLS too. */
static void receive_plain(connection *self, const uint8_t *bytes, size_t size) {
    uint64_t most = limits_of(self)->connections;
    if (size && self->list == &self->listener->transient && self->listener->count > most) {
        sb_error error;
        sb_error_set(&error, "the server has %" PRIu64 " connections open (limit connections)",
                     most);
        sb_pipeline_refuse(self->pipeline, SB_UNAVAILABLE, &error);
    }
    sb_pipeline_receive(self->pipeline, bytes, size);
}

static void receive_tls(connection *self, const uint8_t *bytes, size_t size) {
    sb_bytes *plain = &self->listener->decrypted, *wire = &self->listener->wire;
    sb_error unused;
    sb_status status = sb_tls_receive(self->tls, bytes, size, plain, wire, &unused);
    if (wire->count)
        transmit(self, wire, 0);
    reset(wire);
    receive_plain(self, plain->items, plain->count);
    reset(plain);
    if (status != SB_OK)
        sb_pipeline_end_input(self->pipeline);
}

/* The first byte shows a client that expects TLS where there is none, or the reverse. */
static void hear_first(connection *self, uint8_t first) {
    const sb_tls_identity *identity = self->listener->identity;
    self->heard = true;
    if (identity && sb_tls_starts(first)) {
        self->tls = sb_tls_accept(identity);
    } else if (identity || sb_tls_starts(first)) {
        sb_error error;
        sb_error_set(&error, identity ? "this server speaks TLS; connect with the fingerprint that "
                                        "came with your invitation"
                                      : "this server speaks plaintext, not TLS");
        sb_pipeline_refuse(self->pipeline, SB_DENIED, &error);
    }
}

static bool is_shaking_hands(const connection *self) {
    return self->listener->identity && !(self->tls && sb_tls_ready(self->tls));
}

static void shake_hands(void *context) {
    connection *self = context;
    if (!self->leaving)
        receive_tls(self, self->unshaken.items, self->unshaken.count);
    sb_vec_free(&self->unshaken);
    serve(self);
}

static void receive(connection *self, const uint8_t *bytes, size_t size) {
    if (!self->heard)
        hear_first(self, bytes[0]);
    if (!self->tls) {
        receive_plain(self, bytes, size);
    } else if (is_shaking_hands(self)) {
        sb_vec_append(&self->unshaken, bytes, size);
        sb_pacer_take(&self->listener->pacer, &self->ticket);
    } else {
        receive_tls(self, bytes, size);
    }
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    connection *self = stream->data;
    const uint8_t *bytes = (const uint8_t *)buffer->base;
    if (size == UV_EOF && !self->shut) {
        self->peer_done = true;
        sb_pipeline_end_input(self->pipeline);
    } else if (size < 0) {
        drop(self);
    } else if (size && !self->leaving) {
        receive(self, bytes, (size_t)size);
    }
    serve(self);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    connection *self = handle->data;
    *buffer = (uv_buf_t){self->listener->arriving,
                         is_shaking_hands(self) ? HANDSHAKE_READ : sizeof self->listener->arriving};
}

static void pace_reading(connection *self) {
    bool wanted = !self->peer_done && !self->ticket.queued &&
                  (self->leaving || sb_pipeline_is_hungry(self->pipeline));
    if (wanted && !self->reading && uv_read_start(stream_of(self), lend_buffer, on_read) != 0)
        drop(self);
    else if (!wanted && self->reading)
        uv_read_stop(stream_of(self));
    self->reading = wanted;
}

/* Brings the socket into line with the pipeline. */
static void serve(void *context) {
    connection *self = context;
    while (self->list && send_replies(self)) {
    }
    if (self->list && !self->leaving && sb_pipeline_is_over(self->pipeline))
        leave(self);
    if (self->list == &self->listener->transient && !self->leaving &&
        sb_pipeline_is_greeted(self->pipeline)) {
        move_to(self, &self->listener->greeted);
        uv_timer_start(&self->deadline, check_pulse, silence_ms(self), silence_ms(self));
    }
    if (self->list)
        pace_reading(self);
}

static connection *new_connection(sb_listener *listener) {
    connection *self = sb_alloc(1, sizeof *self);
    self->listener = listener;
    self->pipeline = sb_pipeline_new(listener->server, serve, self);
    self->ticket = (sb_ticket){shake_hands, self};
    self->open_handles = 2;
    uv_tcp_init(listener->socket.loop, &self->socket);
    uv_timer_init(listener->socket.loop, &self->deadline);
    self->socket.data = self->deadline.data = self;
    move_to(self, &listener->transient);
    listener->count++;
    return self;
}

/* At the limit, a connection with no token gives way, so that strangers cannot shut teams out. */
static void admit(void *context) {
    sb_listener *listener = context;
    if (listener->count >= listener->server->limits.connections &&
        !TAILQ_EMPTY(&listener->transient))
        drop(TAILQ_FIRST(&listener->transient));
    connection *self = new_connection(listener);
    if (uv_accept((uv_stream_t *)&listener->socket, stream_of(self)) != 0) {
        drop(self);
        return;
    }
    uv_tcp_nodelay(&self->socket, true);
    uv_tcp_keepalive(&self->socket, true, silence_seconds(self));
    uv_timer_start(&self->deadline, miss_hello, limits_of(self)->hello_ms, 0);
    serve(self);
}

/* Until uv_accept is called libuv takes no other, so the rest wait in the kernel. */
static void on_connection(uv_stream_t *socket, int status) {
    sb_listener *listener = (sb_listener *)socket;
    if (status == 0)
        sb_pacer_take(&listener->pacer, &listener->accepting);
}

sb_status sb_listener_start(sb_listener *listener, uv_loop_t *loop, int socket, sb_server *server,
                            const sb_tls_identity *identity, sb_error *error) {
    listener->server = server;
    listener->identity = identity;
    listener->accepting = (sb_ticket){admit, listener};
    sb_pacer_init(&listener->pacer, loop);
    TAILQ_INIT(&listener->greeted);
    TAILQ_INIT(&listener->transient);
    uv_tcp_init(loop, &listener->socket);
    int code = uv_tcp_open(&listener->socket, socket);
    if (code || (code = uv_listen((uv_stream_t *)&listener->socket, SOMAXCONN, on_connection)))
        return sb_fail(error, SB_IO, "cannot listen: %s", uv_strerror(code));
    return SB_OK;
}

void sb_listener_stop(sb_listener *listener) {
    uv_close((uv_handle_t *)&listener->socket, NULL);
    uv_close((uv_handle_t *)&listener->pacer.idle, NULL);
    while (!TAILQ_EMPTY(&listener->greeted))
        drop(TAILQ_FIRST(&listener->greeted));
    while (!TAILQ_EMPTY(&listener->transient))
        drop(TAILQ_FIRST(&listener->transient));
    sb_vec_free(&listener->decrypted);
    sb_vec_free(&listener->replies);
    sb_vec_free(&listener->wire);
}
