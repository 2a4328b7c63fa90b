/* Listening, accepting, and making room for a newcomer. */
#include "server/net/listener.h"

/* At the limit, a transient connection gives way, so that strangers cannot shut teams out. */
static void admit(void *context) {
    sb_listener *listener = context;
    if (listener->count >= listener->most && !TAILQ_EMPTY(&listener->transient))
        sb_connection_drop(TAILQ_FIRST(&listener->transient));
    listener->handler->arrive(listener);
}

/* Until uv_accept is called libuv takes no other, so the rest wait in the kernel. */
static void on_connection(uv_stream_t *socket, int status) {
    sb_listener *listener = socket->data;
    if (status == 0)
        sb_pacer_take(&listener->pacer, &listener->accepting);
}

sb_status sb_listener_start(sb_listener *listener, uv_loop_t *loop, int socket, sb_error *error) {
    listener->accepting = (sb_ticket){admit, listener};
    TAILQ_INIT(&listener->settled);
    TAILQ_INIT(&listener->transient);
    sb_pacer_init(&listener->pacer, loop);
    uv_tcp_init(loop, &listener->socket);
    listener->socket.data = listener->pacer.idle.data = listener;
    listener->open_handles = 2;
    int code = uv_tcp_open(&listener->socket, socket);
    if (code || (code = uv_listen((uv_stream_t *)&listener->socket, SOMAXCONN, on_connection)))
        return sb_fail(error, SB_IO, "cannot listen: %s", uv_strerror(code));
    return SB_OK;
}

static void on_closed(uv_handle_t *handle) {
    sb_listener *listener = handle->data;
    if (--listener->open_handles)
        return;
    sb_vec_free(&listener->decrypted);
    sb_vec_free(&listener->plain);
    sb_vec_free(&listener->wire);
    free(listener);
}

void sb_listener_stop(sb_listener *listener) {
    uv_close((uv_handle_t *)&listener->socket, on_closed);
    uv_close((uv_handle_t *)&listener->pacer.idle, on_closed);
    while (!TAILQ_EMPTY(&listener->settled))
        sb_connection_drop(TAILQ_FIRST(&listener->settled));
    while (!TAILQ_EMPTY(&listener->transient))
        sb_connection_drop(TAILQ_FIRST(&listener->transient));
}
