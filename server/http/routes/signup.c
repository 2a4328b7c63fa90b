/* POST /signup: a team asks for a place in the contest, and gets the token that approval will make
 * work.
 *
 * The body is {name, contact, members?}, where `contact` is a mail address, which is not verified.
 * The reply is {name, token}. The call `signup.state` tells how it stands. */
#include "common/base/clock.h"
#include "server/contest/signups.h"
#include "server/http/port.h"
#include "server/http/routes/api.h"

enum {
    /* Limit (http): sign-ups from an address, less one every minute. */
    SB_MAX_ADDRESS_SIGNUPS = 60, /* a class may share one address */
    SECONDS_A_SIGNUP = 60
};

/* The bound is checked and charged within the step, so that requests sent at once cannot pass it.
 */
static sb_status sign_up(sb_request *request) {
    sb_http_exchange *exchange = (sb_http_exchange *)request;
    if (!exchange->connection)
        return sb_fail(&request->error, SB_UNAVAILABLE, "the connection has closed");
    sb_throttle *throttle = &exchange->http->signups;
    if (!throttle->burst)
        sb_throttle_init(throttle, SB_MAX_ADDRESS_SIGNUPS, SECONDS_A_SIGNUP);
    if (sb_throttle_wait(throttle, sb_http_address(exchange), sb_seconds()) > 0)
        return sb_fail(&request->error, SB_LIMIT,
                       "too many teams have signed up from your network; try again in a minute");
    SB_TRY(sb_api_unpack(exchange, "{}"));
    SB_TRY(sb_sign_up(request));
    sb_throttle_miss(throttle, sb_http_address(exchange), sb_seconds());
    return SB_OK;
}

void sb_signup_route(sb_http_exchange *exchange) {
    if (sb_api_expect_post(exchange))
        sb_http_run(exchange, SB_ANYONE, sign_up, sb_api_reply);
}
