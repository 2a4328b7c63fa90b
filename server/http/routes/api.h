/* The table of calls, as a JSON API. */
#pragma once

#include "server/http/exchange.h"
#include "server/play/calls.h"

/* /api/NAME */
sb_route sb_api_route;

/* The call that the path names, if it takes the request's method. NULL once it has refused. */
const sb_call *sb_api_find(sb_http_exchange *exchange, bool may_post);

/* The result of a call that succeeded, which the caller releases. */
json_t *sb_api_result(const sb_request *request);
/* Sends that result, or the error. */
sb_http_then sb_api_reply;

/* For routes that take JSON and are not calls. This refuses any other method. */
bool sb_api_expect_post(sb_http_exchange *exchange);
/* json_unpack on the body, which the caller releases as `*arguments`, whatever the status. */
sb_status sb_api_unpack(sb_http_exchange *exchange, json_t **arguments, const char *format, ...);
