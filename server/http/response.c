/* Answers: their headers, their status codes, and errors as JSON. */
#include "server/http/port.h"

static const struct {
    const char *name, *value;
} standing_headers[] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
     "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

void sb_http_add_header(sb_http_exchange *exchange, const char *name, const char *value) {
    MHD_add_response_header(exchange->response, name, value);
}

void sb_http_respond(sb_http_exchange *exchange, unsigned code, const char *type,
                     struct MHD_Response *response) {
    if (!response) /* out of memory */
        abort();
    exchange->response = response;
    exchange->code = code;
    sb_http_add_header(exchange, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    for (size_t i = 0; i < SB_COUNT(standing_headers); i++)
        sb_http_add_header(exchange, standing_headers[i].name, standing_headers[i].value);
    if (code == MHD_HTTP_UNAUTHORIZED)
        sb_http_add_header(exchange, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    sb_http_wake(exchange);
}

void sb_http_send(sb_http_exchange *exchange, unsigned code, const char *type, const void *bytes,
                  size_t size) {
    sb_http_note_memory(exchange, exchange->body.count + size);
    sb_http_respond(exchange, code, type,
                    MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY));
}

void sb_http_send_text(sb_http_exchange *exchange, unsigned code, const char *text) {
    sb_http_send(exchange, code, "text/plain; charset=utf-8", text, strlen(text));
}

void sb_http_send_json(sb_http_exchange *exchange, unsigned code, json_t *json) {
    sb_text text = {0};
    sb_text_add_json(&text, json);
    sb_text_add(&text, "\n");
    sb_http_send(exchange, code, "application/json", text.items, text.count);
    sb_vec_free(&text);
}

unsigned sb_http_code_of(sb_status status) {
    static const unsigned codes[] = {
        [SB_OK] = MHD_HTTP_OK,
        [SB_INVALID] = MHD_HTTP_BAD_REQUEST,
        [SB_USAGE] = MHD_HTTP_BAD_REQUEST,
        [SB_LIMIT] = MHD_HTTP_UNPROCESSABLE_CONTENT,
        [SB_BUDGET] = MHD_HTTP_FORBIDDEN,
        [SB_DENIED] = MHD_HTTP_FORBIDDEN,
        [SB_NOT_FOUND] = MHD_HTTP_NOT_FOUND,
        [SB_CONFLICT] = MHD_HTTP_CONFLICT,
        [SB_UNAVAILABLE] = MHD_HTTP_SERVICE_UNAVAILABLE,
        [SB_IO] = MHD_HTTP_INTERNAL_SERVER_ERROR,
        [SB_INTERRUPTED] = MHD_HTTP_SERVICE_UNAVAILABLE,
    };
    return codes[status];
}

json_t *sb_http_error_json(sb_status status, const sb_error *error) {
    return json_pack("{ss ss}", "error", sb_status_name(status), "message", error->message);
}

void sb_http_send_error(sb_http_exchange *exchange, unsigned code, sb_status status) {
    const sb_request *request = &exchange->play.request;
    if (!code)
        code =
            status == SB_DENIED && !request->team ? MHD_HTTP_UNAUTHORIZED : sb_http_code_of(status);
    sb_http_send_json(exchange, code, sb_http_error_json(status, &request->error));
}

void sb_http_refuse_method(sb_http_exchange *exchange, const char *what, const char *allowed) {
    sb_http_refuse(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, SB_INVALID, "%s %s", what, allowed);
    sb_http_add_header(exchange, MHD_HTTP_HEADER_ALLOW, allowed);
}
