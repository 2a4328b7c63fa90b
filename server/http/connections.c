/* Which HTTP connection gives way when connections or memory run out.
 *
 * One past the limit still gets in: it drops the one whose latest request is oldest, among those
 * with a token or those without, whichever are more. So neither side can shut the other out. Event
 * streams have limits of their own, and are left alone.
 *
 * Likewise, when half-sent bodies and unread answers fill their memory, the oldest are dropped. */
#include "server/http/port.h"

#include <limits.h>
#include <netinet/tcp.h>

static sb_http_connection *connection_of(const sb_http_exchange *exchange) {
    return MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)
        ->socket_context;
}

uint64_t *sb_http_known_key(const sb_http_exchange *exchange) {
    return &connection_of(exchange)->known_key;
}

static void leave_queue(sb_http_connection *self) {
    if (!self->queue)
        return;
    TAILQ_REMOVE(&self->queue->all, self, link);
    self->queue->count--;
    self->queue = NULL;
}

static void go_to_back(sb_http_connection *self, sb_http_queue *queue) {
    leave_queue(self);
    if (self->dropped)
        return;
    if (!queue->count++)
        TAILQ_INIT(&queue->all);
    TAILQ_INSERT_TAIL(&queue->all, self, link);
    self->queue = queue;
}

static void hold(sb_http_connection *self, size_t bytes) {
    sb_http *http = self->http;
    if (self->held && !bytes)
        TAILQ_REMOVE(&http->holders, self, holder_link);
    else if (bytes && !self->held)
        TAILQ_INSERT_TAIL(&http->holders, self, holder_link);
    http->held = http->held - self->held + bytes;
    self->held = bytes;
}

void sb_http_drop(sb_http_connection *self) {
    leave_queue(self);
    hold(self, 0);
    self->dropped = true;
    shutdown(self->socket, SHUT_RDWR);
    if (self->relay)
        sb_relay_drop(self->relay);
    if (self->exchange)
        sb_http_wake(self->exchange);
}

static void make_room(sb_http *http) {
    sb_http_queue *longer =
        http->strangers.count >= http->members.count ? &http->strangers : &http->members;
    if (longer->count)
        sb_http_drop(TAILQ_FIRST(&longer->all));
}

static sb_http_connection *arrive(sb_http *http, struct MHD_Connection *connection) {
    if (++http->connections > http->server->limits.http_connections)
        make_room(http);
    sb_http_connection *self = sb_alloc(1, sizeof *self);
    self->http = http;
    self->socket =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    go_to_back(self, &http->strangers);
    self->lose = sb_http_drop;
    self->relay = http->relays ? sb_relay_claim(self) : NULL;
    return self;
}

static void depart(sb_http *http, sb_http_connection *self) {
    http->reopening |= http->connections-- > http->server->limits.http_connections;
    if (self->relay)
        sb_relay_finish(self->relay);
    leave_queue(self);
    free(self);
}

void sb_http_on_connection(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_ConnectionNotificationCode event) {
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *state = arrive(context, connection);
    else
        depart(context, *state);
}

void sb_http_note_activity(sb_http_exchange *exchange, bool under_way) {
    sb_http *http = exchange->http;
    sb_http_connection *self = connection_of(exchange);
    self->exchange = under_way ? exchange : NULL;
    if (!under_way)
        hold(self, 0);
    go_to_back(self, exchange->play.request.team ? &http->members : &http->strangers);
}

/* The organiser's uploads are large, and so they may be slow. */
void sb_http_note_memory(const sb_http_exchange *exchange, size_t bytes) {
    const sb_team *team = exchange->play.request.team;
    sb_http *http = exchange->http;
    sb_http_connection *self = connection_of(exchange);
    if (self->dropped || (team && team->is.organiser))
        return;
    hold(self, bytes);
    while (http->held > http->server->limits.http_memory && http->held > bytes) {
        sb_http_connection *oldest = TAILQ_FIRST(&http->holders);
        sb_http_drop(oldest == self ? TAILQ_NEXT(oldest, holder_link) : oldest);
    }
}

/* An event stream is never idle, so only its unacknowledged heartbeats can end it. This time-out
 * also drops a peer that is alive and not reading, which is why no other connection has it. */
void sb_http_spare(const sb_http_exchange *exchange) {
    sb_http_connection *self = connection_of(exchange);
    int patience = (int)SB_MIN(self->http->server->limits.silence_seconds, INT_MAX / 1000) * 1000;
    setsockopt(self->relay ? sb_relay_socket(self->relay) : self->socket, IPPROTO_TCP,
               TCP_USER_TIMEOUT, &patience, sizeof patience);
    go_to_back(self, &self->http->spared);
}

bool sb_http_is_dropped(const sb_http_exchange *exchange) {
    return connection_of(exchange)->dropped;
}
