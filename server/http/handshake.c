/* While a TLS handshake waits for its peer, libmicrohttpd takes the socket for readable and tries
 * it again and again. So such a connection is suspended until more has come, and is then resumed
 * through the pacer.
 *
 * The library's manual suspends only within a request's callbacks, and a handshake reaches none.
 * The way that it does allow is to speak TLS here and pass it a socket pair, at three descriptors
 * a connection and another copy of every byte. So this rests on its source, alike in 0.9.75 and
 * 1.0.1: suspending only moves a connection between lists and out of the epoll set, which is safe
 * while no thread is walking them. It has no threads here, and this is done between its runs.
 * Suspending cancels a resume that no run has yet seen; `has_turn` prevents that. */
#include "common/wire/tls.h"
#include "server/http/port.h"

#include <gnutls/gnutls.h>

typedef struct sb_http_handshake {
    sb_http_connection *visitor;
    gnutls_session_t session;
    uv_poll_t poll;
    uv_timer_t deadline; /* the library times no suspended connection */
    int open_handles;
    sb_ticket ticket;
    bool heard, suspended, has_turn;
    LIST_ENTRY(sb_http_handshake) link; /* in `shaking` unless it is suspended */
} handshake;

void sb_http_handshake_wake(handshake *self) {
    sb_http *http = self->visitor->http;
    if (!self->suspended)
        return;
    self->suspended = false;
    self->has_turn = true;
    LIST_INSERT_HEAD(&http->shaking, self, link);
    sb_pacer_cancel(&http->pacer, &self->ticket);
    uv_poll_stop(&self->poll);
    sb_http_resume(http, self->visitor->connection);
}

/* The library would only hang up. What came is read, or closing would discard the answer. */
static void refuse_plaintext(sb_http_connection *visitor) {
    static const char answer[] = "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\n"
                                 "Connection: close\r\n\r\n"
                                 "This port speaks TLS: start the address with https://\n";
    uint8_t bytes[SB_MAX_HTTP_HEADERS];
    if (recv(visitor->socket, bytes, 1, MSG_PEEK) != 1 || sb_tls_starts(*bytes))
        return;
    recv(visitor->socket, bytes, sizeof bytes, 0);
    send(visitor->socket, answer, strlen(answer), 0);
    sb_http_drop(visitor);
}

static void take_step(void *context) {
    handshake *self = context;
    if (!self->heard)
        refuse_plaintext(self->visitor);
    self->heard = true;
    sb_http_handshake_wake(self);
    sb_http_run_daemon(self->visitor->http);
}

static void on_ready(uv_poll_t *poll, int status, int events) {
    handshake *self = poll->data;
    (void)status;
    (void)events;
    uv_poll_stop(poll);
    sb_pacer_take(&self->visitor->http->pacer, &self->ticket);
}

static void on_deadline(uv_timer_t *timer) {
    sb_http_drop(((handshake *)timer->data)->visitor);
}

void sb_http_handshake_begin(sb_http_connection *visitor) {
    sb_http *http = visitor->http;
    handshake *self = visitor->handshake = sb_alloc(1, sizeof *self);
    self->visitor = visitor;
    self->session = MHD_get_connection_info(visitor->connection, MHD_CONNECTION_INFO_GNUTLS_SESSION)
                        ->tls_session;
    gnutls_handshake_set_timeout(self->session, 0); /* it would go by the wall clock */
    self->ticket = (sb_ticket){take_step, self};
    if (uv_poll_init_socket(http->timer.loop, &self->poll, visitor->socket) != 0)
        abort(); /* for want of memory */
    uv_timer_init(http->timer.loop, &self->deadline);
    self->poll.data = self->deadline.data = self;
    self->open_handles = 2;
    uv_timer_start(&self->deadline, on_deadline, http->server->limits.hello_ms, 0);
    LIST_INSERT_HEAD(&http->shaking, self, link);
}

static void on_closed(uv_handle_t *handle) {
    handshake *self = handle->data;
    if (!--self->open_handles)
        free(self);
}

void sb_http_handshake_end(handshake *self) {
    LIST_REMOVE(self, link);
    self->visitor->handshake = NULL;
    uv_close((uv_handle_t *)&self->poll, on_closed);
    uv_close((uv_handle_t *)&self->deadline, on_closed);
}

static bool is_done(const handshake *self) {
    char *description = gnutls_session_get_desc(self->session);
    bool done = description;
    gnutls_free(description);
    return done;
}

static void suspend(handshake *self) {
    self->suspended = true;
    LIST_REMOVE(self, link);
    MHD_suspend_connection(self->visitor->connection);
    uv_poll_start(&self->poll,
                  gnutls_record_get_direction(self->session) ? UV_WRITABLE : UV_READABLE, on_ready);
}

void sb_http_suspend_handshakes(sb_http *http) {
    for (handshake *each = LIST_FIRST(&http->shaking), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        if (each->visitor->dropped || is_done(each))
            sb_http_handshake_end(each);
        else if (each->has_turn)
            each->has_turn = false;
        else
            suspend(each);
    }
}
