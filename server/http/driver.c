/* Runs libmicrohttpd from the loop, and suspends and resumes its connections. */
#include "server/http/port.h"

static void on_idle(uv_idle_t *idle) {
    sb_http_run_daemon(idle->data);
}

static void on_timer(uv_timer_t *timer) {
    sb_http_run_daemon(timer->data);
}

/* This takes the idle handle: a timer of 0 would keep libuv from polling. */
void sb_http_run_daemon_soon(sb_http *http) {
    uv_idle_start(&http->idle, on_idle);
}

void sb_http_run_daemon(sb_http *http) {
    uv_idle_stop(&http->idle);
    uv_timer_stop(&http->timer);
    http->reopening = false;
    MHD_run(http->daemon);
    MHD_UNSIGNED_LONG_LONG delay = 0;
    if (!http->reopening && MHD_get_timeout(http->daemon, &delay) != MHD_YES)
        return;
    if (delay)
        uv_timer_start(&http->timer, on_timer, delay, 0);
    else
        sb_http_run_daemon_soon(http);
}

void sb_http_sleep(sb_http_exchange *exchange) {
    exchange->asleep = true;
    MHD_suspend_connection(exchange->connection);
}

void sb_http_wake(sb_http_exchange *exchange) {
    if (!exchange->asleep)
        return;
    exchange->asleep = false;
    MHD_resume_connection(exchange->connection);
    sb_http_run_daemon_soon(exchange->http);
}
