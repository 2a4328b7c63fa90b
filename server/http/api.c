#include "server/http/api.h"

#include <microhttpd.h>

static sb_status read_body(sb_http_exchange *exchange, json_t **arguments) {
    sb_error *error = &exchange->play.request.error;
    if (!exchange->body.count)
        return sb_http_query(exchange, arguments);
    sb_status status = sb_json_parse(exchange->body.items, exchange->body.count, arguments, error);
    if (status != SB_OK)
        sb_error_locate(error, "the body must be a JSON object");
    return status;
}

static void refuse_method(sb_http_exchange *exchange, const sb_call *call, bool may_post) {
    const char *allowed = !call->read_only ? "POST" : may_post ? "GET, HEAD, POST" : "GET, HEAD";
    sb_error_set(&exchange->play.request.error, "`%s` takes %s%s", call->name, allowed,
                 may_post || call->read_only ? "" : " at /api/, and cannot be followed");
    sb_http_send_error(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, SB_INVALID);
    sb_http_add_header(exchange, MHD_HTTP_HEADER_ALLOW, allowed);
}

const sb_call *sb_api_read(sb_http_exchange *exchange, bool may_post, json_t **arguments) {
    const sb_call *call = sb_call_find(exchange->path);
    if (!call) {
        sb_error_set(&exchange->play.request.error, "there is no call `%s`", exchange->path);
        sb_http_send_error(exchange, 0, SB_NOT_FOUND);
        return NULL;
    }
    bool posted = may_post && !strcmp(exchange->method, "POST");
    if (!posted && !(call->read_only && sb_http_reads(exchange))) {
        refuse_method(exchange, call, may_post);
        return NULL;
    }
    sb_status status = posted ? read_body(exchange, arguments) : sb_http_query(exchange, arguments);
    if (status != SB_OK)
        sb_http_send_error(exchange, 0, status);
    return status == SB_OK ? call : NULL;
}

json_t *sb_api_result(const sb_request *request) {
    return request->result ? json_incref(request->result) : json_object();
}

static void send_result(sb_http_exchange *exchange, sb_status status) {
    if (status == SB_OK)
        sb_http_send_json(exchange, MHD_HTTP_OK, sb_api_result(&exchange->play.request));
    else
        sb_http_send_error(exchange, 0, status);
}

void sb_api_route(sb_http_exchange *exchange) {
    json_t *arguments;
    const sb_call *call = sb_api_read(exchange, true, &arguments);
    if (call)
        sb_http_call(exchange, call->name, arguments, send_result);
}
