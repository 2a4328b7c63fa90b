/* /api/NAME: from a request's path and body to a call, and from its result to JSON.
 *
 * A token comes as `Authorization: Bearer TOKEN`. A GET's parameters are the arguments, all of them
 * strings. response.c has the status of each refusal. */
#include "server/http/routes/api.h"

#include <microhttpd.h>

static bool is_posted(const sb_http_exchange *exchange) {
    return !strcmp(exchange->method, "POST");
}

static sb_status read_body(sb_http_exchange *exchange, json_t **arguments) {
    sb_error *error = &exchange->play.request.error;
    sb_status status =
        sb_json_parse(sb_text_string(&exchange->body), exchange->body.count, arguments, error);
    if (status != SB_OK)
        sb_error_locate(error, "the body must be a JSON object");
    return status;
}

const sb_call *sb_api_find(sb_http_exchange *exchange, bool may_post) {
    const sb_call *call = sb_call_find(exchange->play.request.server, exchange->path);
    if (!call) {
        sb_http_refuse(exchange, 0, SB_NOT_FOUND, "there is no call `%s`", exchange->path);
        return NULL;
    }
    if ((may_post && is_posted(exchange)) || (call->read_only && sb_http_reads(exchange)))
        return call;
    const char *allowed = !call->read_only ? "POST" : may_post ? "GET, HEAD, POST" : "GET, HEAD";
    sb_http_refuse(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, SB_INVALID, "`%s` takes %s%s", call->name,
                   allowed, may_post || call->read_only ? "" : " at /api/, and cannot be followed");
    sb_http_add_header(exchange, MHD_HTTP_HEADER_ALLOW, allowed);
    return NULL;
}

json_t *sb_api_result(const sb_request *request) {
    return request->result ? json_incref(request->result) : json_object();
}

void sb_api_reply(sb_http_exchange *exchange, sb_status status) {
    if (status == SB_OK)
        sb_http_send_json(exchange, MHD_HTTP_OK, sb_api_result(&exchange->play.request));
    else
        sb_http_send_error(exchange, 0, status);
}

/* The arguments are parsed within the step, on the team's time. */
static sb_status perform(sb_request *request) {
    sb_http_exchange *exchange = (sb_http_exchange *)request;
    const sb_call *call = exchange->context;
    json_t *arguments;
    if (!exchange->connection)
        return sb_fail(&request->error, SB_UNAVAILABLE, "the connection has closed");
    SB_TRY(is_posted(exchange) && exchange->body.count ? read_body(exchange, &arguments)
                                                       : sb_http_query(exchange, &arguments));
    return sb_call_pass(request, call->name, arguments);
}

void sb_api_route(sb_http_exchange *exchange) {
    exchange->context = (void *)sb_api_find(exchange, true);
    if (exchange->context)
        sb_http_run(exchange, SB_ANYONE, perform, sb_api_reply);
}

bool sb_api_expect_post(sb_http_exchange *exchange) {
    if (is_posted(exchange))
        return true;
    sb_http_refuse_method(exchange, "this takes", "POST");
    return false;
}

sb_status sb_api_unpack(sb_http_exchange *exchange, const char *format, ...) {
    json_t **arguments = &exchange->play.request.arguments;
    SB_TRY(read_body(exchange, arguments));
    json_error_t problem;
    va_list values;
    va_start(values, format);
    int failed = json_vunpack_ex(*arguments, &problem, 0, format, values);
    va_end(values);
    if (failed)
        return sb_fail(&exchange->play.request.error, SB_INVALID, "wrong body: %s", problem.text);
    return SB_OK;
}
