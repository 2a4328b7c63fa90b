/* POST /join: a student gives a lab's code and her name, and gets a token.
 *
 * A whole class may share one address with whoever is guessing, so an address that has given too
 * many wrong codes is slowed and never refused. Each of its requests waits before its code is
 * looked at, so that hanging up early tells a guesser nothing.
 *
 * The body is {code, name}, or for a lab with a roster {code, own_code}. The reply is {token, lab,
 * name}, and her earlier token stops working. The `code` alone gives {roster}, which says which of
 * the two the lab takes. With a `ticket` of 16 or more random characters, the same request can be
 * sent again if its reply is lost. */
#include "common/base/clock.h"
#include "server/classroom/classroom.h"
#include "server/http/port.h"
#include "server/http/routes/api.h"

enum {
    /* Limit (http): wrong join codes from an address, less one every two seconds; each further try
     * waits two seconds. */
    SB_MAX_WRONG_CODES = 30,
    SECONDS_A_MISS = 2, /* after which it is forgiven, so a class's slips do not add up */
    HOLD_MS = 2000      /* bearable once for a student, and hopeless for a guesser */
};

typedef struct {
    uv_timer_t timer;
    sb_knock knock;
    bool held;
} joining;

static sb_status join(sb_request *request) {
    const joining *self = ((sb_http_exchange *)request)->context;
    return sb_lab_join(request, &self->knock);
}

/* A miss that was held adds nothing to the debt, so the slowing ends soon after the guessing. */
static void reply(sb_http_exchange *exchange, sb_status status) {
    const joining *self = exchange->context;
    if (status == SB_NOT_FOUND && !self->held)
        sb_throttle_miss(&exchange->http->joins, sb_http_address(exchange), sb_seconds());
    sb_api_reply(exchange, status);
}

static void on_held(uv_timer_t *timer) {
    sb_http_run(timer->data, SB_ANYONE, join, reply);
}

static void on_closed(uv_handle_t *timer) {
    free(timer);
}

static void release(void *context) {
    uv_close(context, on_closed);
}

void sb_join_route(sb_http_exchange *exchange) {
    if (!exchange->http->joins.burst)
        sb_throttle_init(&exchange->http->joins, SB_MAX_WRONG_CODES, SECONDS_A_MISS);
    joining *self = exchange->context = sb_alloc(1, sizeof *self);
    uv_timer_init(exchange->http->timer.loop, &self->timer);
    self->timer.data = exchange;
    exchange->release = release;
    if (!sb_api_expect_post(exchange))
        return;
    sb_knock *knock = &self->knock;
    sb_status status =
        sb_api_unpack(exchange, "{s:s, s?s, s?s, s?s !}", "code", &knock->code, "name",
                      &knock->name, "own_code", &knock->own_code, "ticket", &knock->ticket);
    self->held =
        sb_throttle_wait(&exchange->http->joins, sb_http_address(exchange), sb_seconds()) > 0;
    if (status != SB_OK)
        sb_http_send_error(exchange, 0, status);
    else if (self->held)
        uv_timer_start(&self->timer, on_held, HOLD_MS, 0);
    else
        on_held(&self->timer);
}
