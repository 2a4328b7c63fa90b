/* The last free connection is never given away for good: taking it drops the one whose latest
 * request is oldest, among those with a token or those without, whichever are more. So neither
 * side can shut the other out. Event streams have limits of their own, and are left alone. */
#include "server/http/daemon.h"

typedef struct sb_http_visitor {
    sb_http_peer peer;
    int socket;
    bool dropped;
    sb_http_exchange *exchange; /* NULL between requests */
    sb_http_queue *queue;       /* NULL if it is spared or dropped */
    TAILQ_ENTRY(sb_http_visitor) link;
} visitor;

static visitor *visitor_of(const sb_http_exchange *exchange) {
    return (visitor *)sb_http_peer_of(exchange);
}

static void leave_queue(visitor *self) {
    if (!self->queue)
        return;
    TAILQ_REMOVE(&self->queue->visitors, self, link);
    self->queue->count--;
    self->queue = NULL;
}

static void go_to_back(visitor *self, sb_http_queue *queue) {
    leave_queue(self);
    if (self->dropped)
        return;
    if (!queue->count++)
        TAILQ_INIT(&queue->visitors);
    TAILQ_INSERT_TAIL(&queue->visitors, self, link);
    self->queue = queue;
}

/* The daemon closes the socket once it notices. */
static void make_room(sb_http *http) {
    sb_http_queue *longer =
        http->strangers.count >= http->members.count ? &http->strangers : &http->members;
    visitor *oldest = TAILQ_FIRST(&longer->visitors);
    if (!oldest)
        return;
    leave_queue(oldest);
    oldest->dropped = true;
    shutdown(oldest->socket, SHUT_RDWR);
    if (oldest->exchange)
        sb_http_wake(oldest->exchange);
}

void sb_http_on_connection(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_ConnectionNotificationCode event) {
    sb_http *http = context;
    if (event != MHD_CONNECTION_NOTIFY_STARTED) {
        http->reopening |= http->connections-- == SB_MAX_HTTP_CONNECTIONS;
        leave_queue(*state);
        free(*state);
        return;
    }
    if (++http->connections >= SB_MAX_HTTP_CONNECTIONS)
        make_room(http);
    visitor *self = *state = sb_alloc(1, sizeof *self);
    self->socket =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    go_to_back(self, &http->strangers);
}

void sb_http_note_activity(sb_http_exchange *exchange, bool under_way) {
    sb_http *http = exchange->http;
    visitor *self = visitor_of(exchange);
    self->exchange = under_way ? exchange : NULL;
    go_to_back(self, exchange->play.request.team ? &http->members : &http->strangers);
}

void sb_http_spare(const sb_http_exchange *exchange) {
    leave_queue(visitor_of(exchange));
}

bool sb_http_is_dropped(const sb_http_exchange *exchange) {
    return visitor_of(exchange)->dropped;
}
