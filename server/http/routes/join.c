/* A whole class may share one address with whoever is guessing, so an address that has given too
 * many wrong codes is slowed and never refused. Each of its requests waits before its code is
 * looked at, so that hanging up early tells a guesser nothing. */
#include "server/http/routes/join.h"

#include "common/base/clock.h"
#include "server/classroom/steps.h"
#include "server/http/port.h"
#include "server/http/routes/api.h"

enum {
    SB_MAX_WRONG_CODES = 30,
    SECONDS_A_MISS = 2,
    HOLD_MS = 2000
};

typedef struct {
    uv_timer_t timer;
    json_t *arguments;
    const char *code, *name;
    bool held;
} application;

void sb_join_throttle_init(sb_throttle *throttle) {
    sb_throttle_init(throttle, SB_MAX_WRONG_CODES, SECONDS_A_MISS);
}

static sb_status join(sb_request *request) {
    const application *applied = ((sb_http_exchange *)request)->context;
    return sb_lab_join(request, applied->code, applied->name);
}

/* A miss that was held adds nothing to the debt, so the slowing ends soon after the guessing. */
static void reply(sb_http_exchange *exchange, sb_status status) {
    const application *applied = exchange->context;
    if (status == SB_NOT_FOUND && !applied->held)
        sb_throttle_miss(&exchange->http->joins, sb_http_address(exchange), sb_seconds());
    sb_api_reply(exchange, status);
}

static void on_held(uv_timer_t *timer) {
    sb_http_run(timer->data, SB_ANYONE, join, reply);
}

static void on_closed(uv_handle_t *timer) {
    json_decref(((application *)timer)->arguments);
    free(timer);
}

static void release(void *context) {
    uv_close(context, on_closed);
}

void sb_join_route(sb_http_exchange *exchange) {
    application *applied = exchange->context = sb_alloc(1, sizeof *applied);
    uv_timer_init(exchange->http->timer.loop, &applied->timer);
    applied->timer.data = exchange;
    exchange->release = release;
    if (!sb_api_expect_post(exchange))
        return;
    sb_status status = sb_api_unpack(exchange, &applied->arguments, "{s:s, s:s !}", "code",
                                     &applied->code, "name", &applied->name);
    applied->held =
        sb_throttle_wait(&exchange->http->joins, sb_http_address(exchange), sb_seconds()) > 0;
    if (status != SB_OK)
        sb_http_send_error(exchange, 0, status);
    else if (applied->held)
        uv_timer_start(&applied->timer, on_held, HOLD_MS, 0);
    else
        on_held(&applied->timer);
}
