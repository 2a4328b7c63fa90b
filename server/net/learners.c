/* Joins each learner's connection to a pipeline, and drops those that are silent or too many. */
#include "server/net/listener.h"

#include "server/net/pipeline.h"

#include <inttypes.h>
#include <netinet/tcp.h>

enum {
    LONGEST_KEEPALIVE = 32767 /* the seconds that Linux takes */
};

typedef struct {
    sb_connection connection;
    sb_pipeline *pipeline;
} learner;

static sb_pipeline *pipeline_of(sb_connection *connection) {
    return ((learner *)connection)->pipeline;
}

static const sb_limits *limits_of(const sb_connection *connection) {
    return &((const sb_server *)connection->listener->owner)->limits;
}

static bool awaits_hello(const sb_connection *connection) {
    return connection->list == &connection->listener->transient && !connection->leaving;
}

/* The kernel would resend a reply to a peer that has vanished for a quarter of an hour. Its
 * TCP_USER_TIMEOUT would also drop one that is alive and merely not reading. */
static void check_pulse(uv_timer_t *timer) {
    sb_connection *self = timer->data;
    struct tcp_info info;
    uv_os_fd_t socket;
    if (uv_fileno((uv_handle_t *)&self->tcp, &socket) == 0 &&
        getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info}) == 0 &&
        info.tcpi_retransmits + info.tcpi_probes > 1 &&
        info.tcpi_last_ack_recv > self->listener->patience_ms)
        sb_connection_drop(self);
}

static void sent(sb_connection *connection, size_t size) {
    sb_pipeline_delivered(pipeline_of(connection), size);
}

/* Whether there may be more to send. */
static bool send_replies(sb_connection *connection) {
    sb_bytes *replies = &connection->listener->plain;
    sb_pipeline_take(pipeline_of(connection), replies);
    size_t size = replies->count;
    bool gone = size && sb_connection_send(connection, replies->items, size);
    sb_buffer_reset(replies);
    if (gone)
        sent(connection, size);
    return gone;
}

/* Brings the socket into line with the pipeline. */
static void update(sb_connection *connection) {
    sb_pipeline *pipeline = pipeline_of(connection);
    while (connection->list && send_replies(connection)) {
    }
    if (sb_pipeline_is_over(pipeline))
        sb_connection_leave(connection);
    if (connection->list && awaits_hello(connection) && sb_pipeline_is_greeted(pipeline)) {
        uint64_t silence = connection->listener->patience_ms;
        sb_connection_settle(connection);
        uv_timer_start(&connection->timer, check_pulse, silence, silence);
    }
    sb_connection_want_input(connection, sb_pipeline_is_hungry(pipeline));
}

static void on_news(void *connection) {
    update(connection);
}

static void miss_hello(uv_timer_t *timer) {
    sb_error error;
    sb_error_set(&error, "no hello came within %" PRIu64 " ms (limit hello-ms)",
                 limits_of(timer->data)->hello_ms);
    sb_pipeline_refuse(pipeline_of(timer->data), SB_LIMIT, &error);
    update(timer->data);
}

static void mismatch(sb_connection *connection) {
    sb_error error;
    sb_error_set(&error, connection->listener->identity
                             ? "this server speaks TLS; connect with the fingerprint that "
                               "came with your invitation"
                             : "this server speaks plaintext, not TLS");
    sb_pipeline_refuse(pipeline_of(connection), SB_DENIED, &error);
}

/* One too many is refused only now, so that it hears why under TLS too. */
static void receive(sb_connection *connection, const uint8_t *bytes, size_t size) {
    const sb_listener *listener = connection->listener;
    if (awaits_hello(connection) && listener->count > listener->most) {
        sb_error error;
        sb_error_set(&error, "the server has %" PRIu64 " connections open (limit connections)",
                     listener->most);
        sb_pipeline_refuse(pipeline_of(connection), SB_UNAVAILABLE, &error);
    }
    sb_pipeline_receive(pipeline_of(connection), bytes, size);
}

static void end_input(sb_connection *connection) {
    sb_pipeline_end_input(pipeline_of(connection));
}

static void closed(sb_connection *connection) {
    sb_pipeline_release(pipeline_of(connection));
    free(connection);
}

static void arrive(sb_listener *listener) {
    learner *self = sb_alloc(1, sizeof *self);
    sb_connection *connection = &self->connection;
    self->pipeline = sb_pipeline_new(listener->owner, on_news, connection);
    if (!sb_connection_accept(connection, listener))
        return;
    uv_tcp_keepalive(&connection->tcp, true, (unsigned)(listener->patience_ms / 1000));
    uv_timer_start(&connection->timer, miss_hello, limits_of(connection)->hello_ms, 0);
    update(connection);
}

sb_listener *sb_learners_port_new(sb_server *server, const sb_tls_identity *identity) {
    static const sb_handler handler = {arrive, mismatch, receive, end_input, sent, update, closed};
    const sb_limits *limits = &server->limits;
    sb_listener port = {&handler, server, identity, limits->connections,
                        SB_MIN(limits->silence_seconds, LONGEST_KEEPALIVE) * 1000};
    return sb_duplicate(&port, 1, sizeof port);
}
