/* The routes of this folder (docs/reference/http.md), and what they share for reading and answering
 * JSON. */
#pragma once

#include "server/http/exchange.h"
#include "server/play/calls.h"

sb_route sb_api_route, sb_events_route, sb_play_route, sb_join_route, sb_signup_route,
    sb_metrics_route;

/* The call that the path names, if it takes the request's method. NULL once it has refused. */
const sb_call *sb_api_find(sb_http_exchange *exchange, bool may_post);

/* The result of a call that succeeded, which the caller releases. */
json_t *sb_api_result(const sb_request *request);
/* Sends that result, or the error. */
sb_http_then sb_api_reply;

/* For routes that take JSON and are not calls. This refuses any other method. */
bool sb_api_expect_post(sb_http_exchange *exchange);
/* json_unpack on the body, which becomes the request's `arguments`. */
sb_status sb_api_unpack(sb_http_exchange *exchange, const char *format, ...);
