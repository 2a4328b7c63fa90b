/* Connections on libuv's streams, from the accept to the close. */
#include "server/net/connection.h"

enum {
    LINGER_MS = 2000, /* to let the peer read a last error, which an early close would discard */
    HANDSHAKE_READ = 4096, /* bytes: a whole message, and so little that strangers cost no memory */
    KEPT_BUFFER = 1 << 20  /* bytes: enough for any usual batch */
};

/* What the socket did not take at once. */
typedef struct {
    uv_write_t request;
    size_t size; /* of the whole, before any encryption */
    char bytes[];
} pending_write;

void sb_buffer_reset(sb_bytes *buffer) {
    buffer->count = 0;
    if (buffer->capacity > KEPT_BUFFER)
        sb_vec_free(buffer);
}

static void move_to(sb_connection *self, sb_connections *list) {
    if (self->list)
        TAILQ_REMOVE(self->list, self, link);
    self->list = list;
    if (list)
        TAILQ_INSERT_TAIL(list, self, link);
}

/* Closing. */

static void on_closed(uv_handle_t *handle) {
    sb_connection *self = handle->data;
    if (--self->open_handles)
        return;
    sb_tls_free(self->tls);
    sb_vec_free(&self->handshake);
    self->handler->closed(self);
}

void sb_connection_drop(sb_connection *self) {
    if (!self->list)
        return;
    move_to(self, NULL);
    self->listener->count -= !self->local;
    sb_pacer_cancel(&self->listener->pacer, &self->ticket);
    uv_close((uv_handle_t *)&self->stream, on_closed);
    uv_close((uv_handle_t *)&self->timer, on_closed);
}

static void on_shut(uv_shutdown_t *request, int status) {
    sb_connection *self = request->handle->data;
    self->shut = true;
    if (status < 0 || self->peer_done)
        sb_connection_drop(self);
}

void sb_connection_end_output(sb_connection *self) {
    if (self->list && !self->shutting && uv_shutdown(&self->shutdown, &self->stream, on_shut) != 0)
        sb_connection_drop(self);
    self->shutting = true;
}

/* A peer that is still reading its last bytes gets more time. */
static void linger(uv_timer_t *timer) {
    sb_connection *self = timer->data;
    size_t queued = uv_stream_get_write_queue_size(&self->stream);
    if (!queued || queued == self->queued)
        sb_connection_drop(self);
    self->queued = queued;
}

void sb_connection_leave(sb_connection *self) {
    if (!self->list || self->leaving)
        return;
    self->leaving = true;
    move_to(self, &self->listener->transient);
    uv_timer_start(&self->timer, linger, LINGER_MS, self->listener->patience_ms);
    sb_connection_end_output(self);
}

/* Writing. */

static void on_written(uv_write_t *request, int status) {
    sb_connection *self = request->handle->data;
    size_t size = ((pending_write *)request)->size;
    free(request);
    if (status < 0)
        sb_connection_drop(self);
    if (!self->list)
        return;
    if (self->handler->sent)
        self->handler->sent(self, size);
    self->handler->update(self);
}

static bool transmit(sb_connection *self, const uint8_t *bytes, size_t count, size_t size) {
    uv_buf_t buffer = {(char *)bytes, count};
    int sent = uv_try_write(&self->stream, &buffer, 1);
    if (sent >= 0 && (size_t)sent == count)
        return true;
    size_t left = count - (size_t)SB_MAX(sent, 0);
    pending_write *rest = sb_resize(NULL, 1, sizeof *rest + left);
    rest->size = size;
    buffer = (uv_buf_t){memcpy(rest->bytes, bytes + count - left, left), left};
    if ((sent < 0 && sent != UV_EAGAIN) ||
        uv_write(&rest->request, &self->stream, &buffer, 1, on_written) != 0) {
        free(rest);
        sb_connection_drop(self);
    }
    return false;
}

/* Sends what TLS has left in the shared buffer, which stands for `size` plain bytes. */
static bool transmit_wire(sb_connection *self, size_t size) {
    sb_bytes *wire = &self->listener->wire;
    bool gone = self->list && wire->count && transmit(self, wire->items, wire->count, size);
    sb_buffer_reset(wire);
    return gone;
}

bool sb_connection_send(sb_connection *self, const void *bytes, size_t size) {
    if (!self->list || self->shutting)
        return false;
    if (!self->tls)
        return transmit(self, bytes, size, size);
    sb_error unused;
    if (!sb_tls_ready(self->tls) ||
        sb_tls_send(self->tls, bytes, size, &self->listener->wire, &unused) != SB_OK)
        sb_connection_drop(self);
    return transmit_wire(self, size);
}

void sb_connection_say_goodbye(sb_connection *self) {
    if (!self->list || self->shutting || sb_connection_is_shaking_hands(self))
        return;
    sb_tls_close(self->tls, &self->listener->wire);
    transmit_wire(self, 0);
}

/* Reading. */

bool sb_connection_is_shaking_hands(const sb_connection *self) {
    return !self->local && self->listener->identity && !(self->tls && sb_tls_ready(self->tls));
}

static void receive_tls(sb_connection *self, const uint8_t *bytes, size_t size) {
    sb_bytes *plain = &self->listener->decrypted;
    sb_error unused;
    sb_status status =
        sb_tls_receive(self->tls, bytes, size, plain, &self->listener->wire, &unused);
    transmit_wire(self, 0);
    if (plain->count)
        self->handler->receive(self, plain->items, plain->count);
    sb_buffer_reset(plain);
    if (status != SB_OK)
        self->handler->end_input(self);
}

static void shake_hands(void *context) {
    sb_connection *self = context;
    if (!self->leaving)
        receive_tls(self, self->handshake.items, self->handshake.count);
    sb_vec_free(&self->handshake);
    self->handler->update(self);
}

static void hear_first(sb_connection *self, uint8_t first) {
    const sb_tls_identity *identity = self->listener->identity;
    self->heard = true;
    if (identity && sb_tls_starts(first))
        self->tls = sb_tls_accept(identity);
    else if (identity || sb_tls_starts(first))
        self->handler->mismatch(self);
}

static void receive(sb_connection *self, const uint8_t *bytes, size_t size) {
    if (!self->heard && !self->local)
        hear_first(self, bytes[0]);
    if (self->leaving)
        return;
    if (!self->tls) {
        self->handler->receive(self, bytes, size);
    } else if (sb_connection_is_shaking_hands(self)) {
        sb_vec_append(&self->handshake, bytes, size);
        sb_pacer_take(&self->listener->pacer, &self->ticket);
    } else {
        receive_tls(self, bytes, size);
    }
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    sb_connection *self = stream->data;
    if (size == UV_EOF && !self->shut) {
        self->peer_done = true;
        self->handler->end_input(self);
    } else if (size < 0) {
        sb_connection_drop(self);
    } else if (size && !self->leaving) {
        receive(self, (const uint8_t *)buffer->base, (size_t)size);
    }
    self->handler->update(self);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    sb_connection *self = handle->data;
    *buffer = (uv_buf_t){self->listener->arriving, sb_connection_is_shaking_hands(self)
                                                       ? HANDSHAKE_READ
                                                       : sizeof self->listener->arriving};
}

void sb_connection_want_input(sb_connection *self, bool wanted) {
    wanted = !self->peer_done && !self->ticket.queued && (self->leaving || wanted);
    if (!self->list || wanted == self->reading)
        return;
    self->reading = wanted;
    if (!wanted)
        uv_read_stop(&self->stream);
    else if (uv_read_start(&self->stream, lend_buffer, on_read) != 0)
        sb_connection_drop(self);
}

/* Opening. */

static void enlist(sb_connection *self, sb_listener *listener, sb_connections *list) {
    self->listener = listener;
    self->handler = listener->handler;
    self->ticket = (sb_ticket){shake_hands, self};
    self->open_handles = 2;
    uv_timer_init(listener->socket.loop, &self->timer);
    self->stream.data = self->timer.data = self;
    move_to(self, list);
}

bool sb_connection_accept(sb_connection *self, sb_listener *listener) {
    uv_tcp_init(listener->socket.loop, &self->tcp);
    enlist(self, listener, &listener->transient);
    listener->count++;
    if (uv_accept((uv_stream_t *)&listener->socket, &self->stream) == 0)
        uv_tcp_nodelay(&self->tcp, true);
    else
        sb_connection_drop(self);
    return self->list;
}

void sb_connection_adopt(sb_connection *self, sb_listener *listener, int socket) {
    uv_pipe_init(listener->socket.loop, &self->pipe, false);
    enlist(self, listener, &listener->settled);
    self->local = true;
    if (uv_pipe_open(&self->pipe, socket) != 0)
        abort(); /* only a socket that is not new is refused */
}

void sb_connection_settle(sb_connection *self) {
    move_to(self, &self->listener->settled);
}
