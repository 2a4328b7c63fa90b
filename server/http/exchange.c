/* A request's way from the daemon to its route. */
#include "server/http/port.h"
#include "server/play/shares.h"

#include <strings.h>

bool sb_http_reads(const sb_http_exchange *exchange) {
    return !strcmp(exchange->method, "GET") || !strcmp(exchange->method, "HEAD");
}

const char *sb_http_header(const sb_http_exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

const struct sockaddr *sb_http_address(const sb_http_exchange *exchange) {
    return MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
        ->client_addr;
}

typedef struct {
    json_t *query;
    sb_error *error;
    sb_status status;
} query_reader;

static enum MHD_Result read_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                      size_t name_size, const char *value, size_t size) {
    query_reader *reader = context;
    (void)kind;
    value = value ? value : "";
    if (!sb_is_text(name, name_size) || !sb_is_text(value, size))
        reader->status = sb_fail(reader->error, SB_INVALID, "the parameter `%s` is not text", name);
    else if (json_object_get(reader->query, name))
        reader->status = sb_fail(reader->error, SB_INVALID, "the parameter `%s` comes twice", name);
    else if (name_size)
        json_object_set_new(reader->query, name, json_string(value));
    return reader->status == SB_OK ? MHD_YES : MHD_NO;
}

sb_status sb_http_query(sb_http_exchange *exchange, json_t **query) {
    query_reader reader = {json_object(), &exchange->play.request.error};
    MHD_get_connection_values_n(exchange->connection, MHD_GET_ARGUMENT_KIND, read_parameter,
                                &reader);
    if (reader.status == SB_OK)
        *query = reader.query;
    else
        json_decref(reader.query);
    return reader.status;
}

static void release(sb_http_exchange *exchange) {
    if (exchange->release)
        exchange->release(exchange->context);
    if (exchange->response)
        MHD_destroy_response(exchange->response);
    json_decref(exchange->play.request.arguments); /* of a request that never started */
    sb_play_free(&exchange->play);
    sb_vec_free(&exchange->body);
    free(exchange);
}

/* What a request under way counts for in its team's input. One whose client has gone still waits
 * for its turn, so the limit on connections does not bound them. */
static uint64_t bulk_of(const sb_http_exchange *exchange) {
    return sizeof *exchange + exchange->body.count;
}

static void on_reply(sb_request *request, sb_status status) {
    sb_http_exchange *exchange = (sb_http_exchange *)request;
    sb_http_then *then = exchange->then;
    exchange->then = NULL;
    sb_share_of(request->server, request->team)->input -= bulk_of(exchange);
    if (exchange->connection)
        then(exchange, status);
    else
        release(exchange);
}

void sb_http_run(sb_http_exchange *exchange, sb_access access, sb_step *step, sb_http_then *then) {
    sb_request *request = &exchange->play.request;
    sb_status status = sb_share_take_input(request, bulk_of(exchange), "requests", &request->error);
    if (status != SB_OK) {
        then(exchange, status);
        return;
    }
    exchange->then = then;
    sb_request_start(request, access, step);
}

static sb_status authenticate(sb_http_exchange *exchange) {
    static const char scheme[] = "Bearer ";
    sb_request *request = &exchange->play.request;
    const char *header = sb_http_header(exchange, MHD_HTTP_HEADER_AUTHORIZATION);
    if (!header)
        return SB_OK;
    if (strncasecmp(header, scheme, strlen(scheme)) != 0)
        return sb_fail(&request->error, SB_DENIED, "give a token as `Authorization: Bearer TOKEN`");
    exchange->token = header + strlen(scheme);
    request->team =
        sb_ledger_authenticate(&request->server->ledger, exchange->token, strlen(exchange->token));
    return request->team ? SB_OK
                         : sb_fail(&request->error, SB_DENIED, "the token is wrong or revoked");
}

/* Browsers name the page's origin in every request that could change something. */
static bool comes_from_another_site(const sb_http_exchange *exchange) {
    const char *origin = sb_http_header(exchange, "Origin");
    const char *host = sb_http_header(exchange, MHD_HTTP_HEADER_HOST);
    const char *site = origin ? strstr(origin, "://") : NULL;
    return origin && (!site || !host || strcasecmp(site + strlen("://"), host) != 0);
}

static bool body_fits(sb_http_exchange *exchange, uint64_t size) {
    const sb_team *team = exchange->play.request.team;
    unsigned limit = !team                ? SB_MAX_STRANGER_BODY
                     : team->is.organiser ? SB_MAX_ORGANISER_BODY
                                          : SB_MAX_TEAM_BODY;
    if (size <= limit)
        return true;
    sb_http_refuse(exchange, MHD_HTTP_CONTENT_TOO_LARGE, SB_LIMIT,
                   "the body is past the limit of %u bytes", limit);
    return false;
}

/* Refuses what it can from the headers alone, before any body is read. */
static void screen(sb_http_exchange *exchange) {
    const char *length = sb_http_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    uint64_t size;
    if (comes_from_another_site(exchange)) {
        sb_http_refuse(exchange, MHD_HTTP_FORBIDDEN, SB_DENIED,
                       "pages of other sites may not use this server");
    } else if (authenticate(exchange) != SB_OK) {
        sb_http_send_error(exchange, MHD_HTTP_UNAUTHORIZED, SB_DENIED);
    } else if (length && sb_parse_number(length, &size)) {
        body_fits(exchange, size);
    }
}

static sb_http_exchange *begin(sb_http *http, struct MHD_Connection *connection, const char *path,
                               const char *method) {
    sb_http_exchange *exchange = sb_alloc(1, sizeof *exchange);
    exchange->play.request.server = http->server;
    exchange->play.request.reply = on_reply;
    exchange->http = http;
    exchange->connection = connection;
    exchange->path = path;
    exchange->method = method;
    screen(exchange);
    sb_http_note_activity(exchange, true);
    return exchange;
}

static void take_in(sb_http_exchange *exchange, const char *bytes, size_t size) {
    if (exchange->response || !body_fits(exchange, exchange->body.count + size))
        return;
    sb_text_add_bytes(&exchange->body, bytes, size);
    sb_http_note_memory(exchange, exchange->body.count);
}

static enum MHD_Result deliver(sb_http_exchange *exchange) {
    if (exchange->response)
        return MHD_queue_response(exchange->connection, exchange->code, exchange->response);
    sb_http_sleep(exchange);
    return MHD_YES;
}

/* Paths are only ever compared, never opened as files. */
static void dispatch(sb_http_exchange *exchange) {
    for (const sb_route_row *row = exchange->http->routes;; row++) {
        size_t length = strlen(row->path);
        if (!strncmp(exchange->path, row->path, length) &&
            (row->is_prefix || !exchange->path[length])) {
            exchange->path += length;
            row->serve(exchange);
            return;
        }
    }
}

/* The token is looked at again, as it may have been revoked while the body came. */
static void route(sb_http_exchange *exchange) {
    exchange->routed = true;
    sb_http_note_memory(exchange, 0);
    if (exchange->body.count && authenticate(exchange) != SB_OK)
        sb_http_send_error(exchange, MHD_HTTP_UNAUTHORIZED, SB_DENIED);
    else
        dispatch(exchange);
}

enum MHD_Result sb_http_on_request(void *http, struct MHD_Connection *connection, const char *path,
                                   const char *method, const char *version, const char *upload,
                                   size_t *upload_size, void **state) {
    (void)version;
    sb_http_exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = begin(http, connection, path, method);
        return exchange->response ? deliver(exchange) : MHD_YES;
    }
    if (sb_http_is_dropped(exchange))
        return MHD_NO;
    if (*upload_size) {
        take_in(exchange, upload, *upload_size);
        *upload_size = 0;
        return MHD_YES;
    }
    if (!exchange->response && !exchange->routed)
        route(exchange);
    return deliver(exchange);
}

void sb_http_on_completed(void *http, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode reason) {
    (void)http;
    (void)connection;
    (void)reason;
    sb_http_exchange *exchange = *state;
    if (!exchange)
        return;
    sb_http_note_activity(exchange, false);
    exchange->connection = NULL;
    if (!exchange->then)
        release(exchange);
}
