#include "server/http/port.h"
#include "server/http/routes/events.h"
#include "server/http/routes/join.h"

#include <limits.h>

static void on_idle(uv_idle_t *idle) {
    sb_http_run_daemon(idle->data);
}

static void on_timer(uv_timer_t *timer) {
    sb_http_run_daemon(timer->data);
}

static void on_ready(uv_poll_t *poll, int status, int events) {
    (void)status;
    (void)events;
    sb_http_run_daemon(poll->data);
}

/* Work that is due at once takes the idle handle: a timer of 0 would keep libuv from polling. */
void sb_http_run_daemon(sb_http *http) {
    uv_idle_stop(&http->idle);
    uv_timer_stop(&http->timer);
    http->reopening = false;
    sb_http_suspend_handshakes(http);
    MHD_run(http->daemon);
    MHD_UNSIGNED_LONG_LONG delay = 0;
    if (!http->reopening && MHD_get_timeout(http->daemon, &delay) != MHD_YES)
        return;
    if (delay)
        uv_timer_start(&http->timer, on_timer, delay, 0);
    else
        uv_idle_start(&http->idle, on_idle);
}

void sb_http_resume(sb_http *http, struct MHD_Connection *connection) {
    MHD_resume_connection(connection);
    uv_idle_start(&http->idle, on_idle);
}

void sb_http_sleep(sb_http_exchange *exchange) {
    exchange->asleep = true;
    MHD_suspend_connection(exchange->connection);
}

void sb_http_wake(sb_http_exchange *exchange) {
    if (!exchange->asleep)
        return;
    exchange->asleep = false;
    sb_http_resume(exchange->http, exchange->connection);
}

static struct MHD_Daemon *start_daemon(sb_http *http, int listener, const sb_tls_identity *tls) {
    const sb_limits *limits = &http->server->limits;
    struct MHD_OptionItem secure[] = {
        {tls ? MHD_OPTION_HTTPS_MEM_KEY : MHD_OPTION_END, 0, tls ? tls->key : NULL},
        {MHD_OPTION_HTTPS_MEM_CERT, 0, tls ? tls->certificate : NULL},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, SB_TLS_PRIORITIES},
        {MHD_OPTION_END},
    };
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener},
        {MHD_OPTION_CONNECTION_LIMIT, (intptr_t)limits->http_connections + 1},
        {MHD_OPTION_CONNECTION_TIMEOUT, (intptr_t)SB_MIN(limits->http_idle_seconds, INT_MAX)},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, SB_MAX_HTTP_HEADERS},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)sb_http_on_completed, http},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)sb_http_on_connection, http},
        {MHD_OPTION_ARRAY, 0, secure},
        {MHD_OPTION_END},
    };
    unsigned flags = MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | (tls ? MHD_USE_TLS : 0);
    return MHD_start_daemon(flags, 0, NULL, NULL, sb_http_on_request, http, MHD_OPTION_ARRAY,
                            options, MHD_OPTION_END);
}

sb_status sb_http_start(sb_server *server, uv_loop_t *loop, int listener,
                        const sb_tls_identity *tls, sb_http **http, sb_error *error) {
    sb_http *made = sb_alloc(1, sizeof *made);
    made->server = server;
    made->secure = tls;
    TAILQ_INIT(&made->holders);
    made->daemon = start_daemon(made, listener, tls);
    if (!made->daemon) {
        free(made);
        return sb_fail(error, SB_IO, "libmicrohttpd could not start on the HTTP port");
    }
    uv_poll_init(loop, &made->poll,
                 MHD_get_daemon_info(made->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_timer_init(loop, &made->timer);
    uv_idle_init(loop, &made->idle);
    sb_pacer_init(&made->pacer, loop);
    made->poll.data = made->timer.data = made->idle.data = made->pacer.idle.data = made;
    made->open_handles = 4;
    made->events = sb_events_new(server, loop);
    sb_join_throttle_init(&made->joins);
    uv_poll_start(&made->poll, UV_READABLE, on_ready);
    uv_idle_start(&made->idle, on_idle);
    *http = made;
    return SB_OK;
}

static void on_closed(uv_handle_t *handle) {
    sb_http *http = handle->data;
    if (!--http->open_handles)
        free(http);
}

void sb_http_stop(sb_http *http) {
    for (sb_http_connection *each = LIST_FIRST(&http->visitors); each;
         each = LIST_NEXT(each, all_link))
        sb_http_drop(each); /* none may be suspended when the daemon stops */
    uv_close((uv_handle_t *)&http->pacer.idle, on_closed);
    uv_close((uv_handle_t *)&http->poll, on_closed);
    uv_close((uv_handle_t *)&http->timer, on_closed);
    uv_close((uv_handle_t *)&http->idle, on_closed);
    MHD_stop_daemon(http->daemon);
    sb_events_stop(http->events);
}
