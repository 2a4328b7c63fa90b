/* Starting and stopping the HTTP port. */
#include "server/http/port.h"

#include <limits.h>

static void on_ready(uv_poll_t *poll, int status, int events) {
    (void)status;
    (void)events;
    sb_http_run_daemon(poll->data);
}

static struct MHD_Daemon *start_daemon(sb_http *http, int listener, bool relayed) {
    const sb_limits *limits = &http->server->limits;
    struct MHD_OptionItem options[] = {
        /* Room for a newcomer, and under TLS for one that has given way but is not closed yet. */
        {MHD_OPTION_CONNECTION_LIMIT, (intptr_t)limits->http_connections + 1 + relayed},
        {MHD_OPTION_CONNECTION_TIMEOUT, (intptr_t)SB_MIN(limits->http_idle_seconds, INT_MAX)},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, SB_MAX_HTTP_HEADERS},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)sb_http_on_completed, http},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)sb_http_on_connection, http},
        {relayed ? MHD_OPTION_END : MHD_OPTION_LISTEN_SOCKET, listener},
        {MHD_OPTION_END},
    };
    unsigned flags =
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | (relayed ? MHD_USE_NO_LISTEN_SOCKET : 0);
    return MHD_start_daemon(flags, 0, NULL, NULL, sb_http_on_request, http, MHD_OPTION_ARRAY,
                            options, MHD_OPTION_END);
}

sb_status sb_http_start(sb_server *server, uv_loop_t *loop, int listener,
                        const sb_tls_identity *tls, const sb_route_row *routes, sb_http **http,
                        sb_error *error) {
    sb_http *made = sb_alloc(1, sizeof *made);
    made->server = server;
    made->routes = routes;
    TAILQ_INIT(&made->holders);
    made->daemon = start_daemon(made, listener, tls);
    if (!made->daemon) {
        free(made);
        return sb_fail(error, SB_IO, "libmicrohttpd could not start on the HTTP port");
    }
    uv_poll_init(loop, &made->poll,
                 MHD_get_daemon_info(made->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_timer_init(loop, &made->timer);
    uv_timer_init(loop, &made->events.timer);
    uv_idle_init(loop, &made->idle);
    made->poll.data = made->timer.data = made->idle.data = made->events.timer.data = made;
    made->open_handles = 4;
    made->events.server = server;
    uv_poll_start(&made->poll, UV_READABLE, on_ready);
    sb_http_run_daemon_soon(made);
    *http = made;
    made->relays = tls ? sb_relay_port_new(made, tls) : NULL;
    return tls ? sb_listener_start(made->relays, loop, listener, error) : SB_OK;
}

static void on_closed(uv_handle_t *handle) {
    sb_http *http = handle->data;
    if (!--http->open_handles)
        free(http);
}

void sb_http_stop(sb_http *http) {
    sb_http_queue *queues[] = {&http->strangers, &http->members, &http->spared};
    for (size_t i = 0; i < SB_COUNT(queues); i++) /* none may be suspended when the daemon stops */
        while (queues[i]->count)
            sb_http_drop(TAILQ_FIRST(&queues[i]->all));
    if (http->relays)
        sb_listener_stop(http->relays);
    uv_close((uv_handle_t *)&http->poll, on_closed);
    uv_close((uv_handle_t *)&http->timer, on_closed);
    uv_close((uv_handle_t *)&http->idle, on_closed);
    MHD_stop_daemon(http->daemon);
    uv_close((uv_handle_t *)&http->events.timer, on_closed);
}
