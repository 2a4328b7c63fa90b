/* /events/NAME: a read-only call's result, sent again whenever it changes. An event can tell no
 * more than the call would. A channel repeats one call with one token, for all the streams that
 * follow it.
 *
 * It takes what a GET takes, and sends at most two events a second. If the call is later refused,
 * an event called `refused` holds the error, and the stream ends. A browser's EventSource cannot
 * send a token, so a page that needs one reads the stream with `fetch`. */
#include "server/http/port.h"
#include "server/http/routes/api.h"

enum {
    /* Limit (http): event streams with any one token, or an eighth of `http-connections` if that is
     * fewer. */
    SB_MAX_TOKEN_STREAMS = 64,
    TICK_MS = 500,       /* live to the eye, while a burst of queries costs one call */
    REFRESH_TICKS = 4,   /* a result can change with the time alone, as when a phase ends */
    HEARTBEAT_TICKS = 6, /* shows each end that the other is there; see pages/shared/api.js */
    BLOCK = 4096         /* bytes that libmicrohttpd asks for at once */
};

typedef struct stream stream;

typedef struct sb_channel {
    sb_request request;
    const sb_call *call;
    json_t *arguments;
    char *token;    /* empty for none */
    json_t *event;  /* the latest, as a string that its streams share */
    uint64_t count; /* of events */
    uint64_t records;
    bool busy, failed;
    LIST_HEAD(, stream) streams;
    LIST_ENTRY(sb_channel) link;
} channel;

/* A slow reader skips to the latest event, so it holds one at most. */
struct stream {
    sb_http_exchange *exchange;
    sb_events *events;
    const sb_call *call;
    json_t *arguments;
    channel *channel;
    uint64_t count;  /* the channel's, when `sending` was taken */
    json_t *sending; /* an event, a heartbeat or NULL */
    size_t sent;
    bool heartbeat;
    LIST_ENTRY(stream) link;
};

/* Takes over `json`. */
static void publish(channel *feed, const char *heading, json_t *json) {
    sb_text event = {0};
    sb_text_printf(&event, "%sdata: ", heading);
    sb_text_add_json(&event, json);
    sb_text_add(&event, "\n\n");
    bool changed = !feed->event || strcmp(event.items, json_string_value(feed->event)) != 0;
    if (changed) {
        json_decref(feed->event);
        feed->event = json_stringn_nocheck(event.items, event.count);
        feed->count++;
    }
    sb_vec_free(&event);
    for (stream *each = LIST_FIRST(&feed->streams); changed && each; each = LIST_NEXT(each, link))
        sb_http_wake(each->exchange);
}

static void free_if_unused(channel *feed) {
    if (feed->busy || !LIST_EMPTY(&feed->streams))
        return;
    json_decref(feed->arguments);
    free(feed->token);
    json_decref(feed->event);
    free(feed);
}

static void on_result(sb_request *request, sb_status status) {
    channel *feed = (channel *)request;
    feed->busy = false;
    feed->failed = status != SB_OK;
    if (feed->failed)
        publish(feed, "event: refused\n", sb_http_error_json(status, &request->error));
    else
        publish(feed, "", sb_api_result(request));
    free_if_unused(feed);
}

static sb_status repeat(sb_request *request) {
    const channel *feed = (channel *)request;
    return sb_call_pass(request, feed->call->name, json_deep_copy(feed->arguments));
}

static void refresh(channel *feed) {
    const sb_ledger *ledger = &feed->request.server->ledger;
    feed->busy = true;
    feed->records = ledger->records;
    feed->request.team = sb_ledger_authenticate(ledger, feed->token, strlen(feed->token));
    sb_request_start(&feed->request, SB_ANYONE, repeat);
}

static void beat(channel *feed) {
    for (stream *each = LIST_FIRST(&feed->streams); each; each = LIST_NEXT(each, link)) {
        each->heartbeat = true;
        sb_http_wake(each->exchange);
    }
}

static void on_tick(uv_timer_t *timer) {
    sb_events *events = (sb_events *)timer;
    events->ticks++;
    for (channel *feed = LIST_FIRST(&events->channels); feed; feed = LIST_NEXT(feed, link)) {
        bool stale =
            feed->records != events->server->ledger.records || events->ticks % REFRESH_TICKS == 0;
        if (events->ticks % HEARTBEAT_TICKS == 0)
            beat(feed);
        if (stale && !feed->busy && !feed->failed)
            refresh(feed);
    }
}

static const char *token_of(const stream *follower) {
    return follower->exchange->token ? follower->exchange->token : "";
}

static channel *channel_for(const stream *follower) {
    const char *token = token_of(follower);
    sb_events *events = follower->events;
    for (channel *feed = LIST_FIRST(&events->channels); feed; feed = LIST_NEXT(feed, link))
        if (feed->call == follower->call && !feed->failed && !strcmp(feed->token, token) &&
            json_equal(feed->arguments, follower->arguments))
            return feed;
    channel *feed = sb_alloc(1, sizeof *feed);
    *feed = (channel){{.server = events->server, .reply = on_result},
                      follower->call,
                      json_incref(follower->arguments),
                      sb_strdup(token)};
    LIST_INSERT_HEAD(&events->channels, feed, link);
    return feed;
}

static void refill(stream *follower) {
    json_decref(follower->sending);
    follower->sent = 0;
    if (follower->count != follower->channel->count)
        follower->sending = json_incref(follower->channel->event);
    else
        follower->sending = follower->heartbeat ? json_string(":\n\n") : NULL;
    follower->count = follower->channel->count;
    follower->heartbeat = false;
}

static ssize_t read_stream(void *context, uint64_t offset, char *bytes, size_t room) {
    stream *follower = context;
    (void)offset;
    if (sb_http_is_dropped(follower->exchange)) /* it must not go back to sleep */
        return MHD_CONTENT_READER_END_WITH_ERROR;
    if (follower->sent == json_string_length(follower->sending))
        refill(follower);
    size_t size = SB_MIN(room, json_string_length(follower->sending) - follower->sent);
    if (!size && follower->channel->failed)
        return MHD_CONTENT_READER_END_OF_STREAM;
    if (size)
        memcpy(bytes, json_string_value(follower->sending) + follower->sent, size);
    else
        sb_http_sleep(follower->exchange);
    follower->sent += size;
    return (ssize_t)size;
}

static size_t streams_with(const sb_events *events, const char *token) {
    size_t count = 0;
    for (channel *feed = LIST_FIRST(&events->channels); feed; feed = LIST_NEXT(feed, link))
        if (!strcmp(feed->token, token))
            for (stream *each = LIST_FIRST(&feed->streams); each; each = LIST_NEXT(each, link))
                count++;
    return count;
}

/* Streams take half of the connections at most, and neither onlookers nor one token all of those.
 */
static sb_status check_room(const stream *follower, sb_error *error) {
    const char *token = token_of(follower);
    size_t most = follower->events->server->limits.http_connections / 2;
    size_t share = *token ? SB_MIN(SB_MAX_TOKEN_STREAMS, (most + 3) / 4) : most - most / 4;
    if (follower->events->streams == most)
        return sb_fail(error, SB_UNAVAILABLE, "%zu event streams are open, which is the limit",
                       most);
    if (streams_with(follower->events, token) == share)
        return sb_fail(error, SB_UNAVAILABLE,
                       "%zu event streams are open with %s token, which is the limit", share,
                       *token ? "this" : "no");
    return SB_OK;
}

static void subscribe(sb_http_exchange *exchange, sb_status status) {
    stream *follower = exchange->context;
    sb_events *events = follower->events;
    if (status == SB_OK)
        status = check_room(follower, &exchange->play.request.error);
    if (status != SB_OK) {
        sb_http_send_error(exchange, 0, status);
        return;
    }
    if (!events->streams++)
        uv_timer_start(&events->timer, on_tick, TICK_MS, TICK_MS);
    sb_http_spare(exchange);
    follower->channel = channel_for(follower);
    LIST_INSERT_HEAD(&follower->channel->streams, follower, link);
    publish(follower->channel, "", sb_api_result(&exchange->play.request));
    sb_http_respond(
        exchange, MHD_HTTP_OK, "text/event-stream",
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK, read_stream, follower, NULL));
    sb_http_add_header(exchange, "X-Accel-Buffering", "no"); /* or nginx holds events back */
}

static void unsubscribe(stream *follower) {
    LIST_REMOVE(follower, link);
    if (!--follower->events->streams)
        uv_timer_stop(&follower->events->timer);
    if (LIST_EMPTY(&follower->channel->streams))
        LIST_REMOVE(follower->channel, link);
    free_if_unused(follower->channel);
}

static void free_stream(void *context) {
    stream *follower = context;
    if (follower->channel)
        unsubscribe(follower);
    json_decref(follower->arguments);
    json_decref(follower->sending);
    free(follower);
}

static sb_status first_result(sb_request *request) {
    const stream *follower = ((sb_http_exchange *)request)->context;
    return sb_call_pass(request, follower->call->name, json_deep_copy(follower->arguments));
}

void sb_events_route(sb_http_exchange *exchange) {
    stream follower = {exchange, &exchange->http->events, sb_api_find(exchange, false)};
    if (!follower.call)
        return;
    if (sb_http_query(exchange, &follower.arguments) != SB_OK) {
        sb_http_send_error(exchange, 0, SB_INVALID);
        return;
    }
    exchange->context = sb_duplicate(&follower, 1, sizeof follower);
    exchange->release = free_stream;
    sb_http_run(exchange, SB_ANYONE, first_result, subscribe);
}
