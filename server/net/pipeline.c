/* A pipeline's two queues: frames that wait for their turn, and replies that wait for the disk. */
#include "server/net/pipeline.h"

#include "server/net/protocol.h"
#include "server/play/shares.h"

#include <inttypes.h>
#include <stddef.h>

enum {
    MOST_UNSENT = 256 << 10, /* bytes of replies, past which requests wait */
    KEPT_BUFFER = 2 << 10    /* an idle connection keeps no more room */
};

/* The output up to `end` waits until the journal is synced to `position`. */
typedef struct {
    size_t end;
    uint64_t position;
} hold;

struct sb_pipeline {
    sb_protocol protocol; /* first, and so is its request: steps cast that to the pipeline */
    void (*notify)(void *context); /* NULL once it is released */
    void *context;

    sb_bytes input;
    size_t handled;    /* of `input` */
    size_t frame_size; /* of the request under way, or else of the one arriving */
    sb_bytes large;    /* a frame that a worker is reading */
    size_t large_start;
    uint64_t reserved; /* bytes of a large frame, on the team's account */

    sb_bytes output;
    size_t ready; /* of `output` */
    SB_VEC(hold) holds;
    size_t unsent; /* `output`, and what is taken but not delivered: on the team's account */
    sb_waiter waiter;

    bool busy;        /* a request is under way */
    bool awaiting;    /* `waiter` is waiting for the disk */
    bool pumping;     /* so a reply that comes at once must not pump again */
    bool starved;     /* the next frame has not arrived whole */
    bool input_ended; /* the peer will send no more */
    bool closing;     /* no further request starts */
};

static sb_request *request_of(sb_pipeline *pipeline) {
    return &pipeline->protocol.play.request;
}

static sb_share *share_of(sb_pipeline *pipeline) {
    return sb_share_of(request_of(pipeline)->server, request_of(pipeline)->team);
}

static void free_if_done(sb_pipeline *pipeline) {
    if (pipeline->notify || pipeline->busy || pipeline->awaiting)
        return;
    share_of(pipeline)->output -= pipeline->unsent;
    share_of(pipeline)->input -= pipeline->reserved;
    sb_protocol_free(&pipeline->protocol);
    sb_vec_free(&pipeline->input);
    sb_vec_free(&pipeline->output);
    sb_vec_free(&pipeline->holds);
    free(pipeline);
}

static void release_holds(sb_pipeline *pipeline) {
    sb_server *server = request_of(pipeline)->server;
    size_t released = 0;
    while (released < pipeline->holds.count &&
           pipeline->holds.items[released].position <= server->ledger.journal->synced)
        pipeline->ready = pipeline->holds.items[released++].end;
    pipeline->holds.count -= released;
    if (!pipeline->holds.count)
        return;
    if (released)
        memmove(pipeline->holds.items, pipeline->holds.items + released,
                pipeline->holds.count * sizeof(hold));
    if (!pipeline->awaiting) {
        pipeline->awaiting = true;
        pipeline->waiter.position = pipeline->holds.items[0].position;
        sb_server_await(server, &pipeline->waiter);
    }
}

/* Takes in the reply that was appended to `output` from `start` on. */
static void queue_reply(sb_pipeline *pipeline, size_t start, uint64_t durable) {
    pipeline->unsent += pipeline->output.count - start;
    share_of(pipeline)->output += pipeline->output.count - start;
    sb_vec_push(&pipeline->holds, (hold){pipeline->output.count, durable});
    release_holds(pipeline);
}

void sb_pipeline_refuse(sb_pipeline *pipeline, sb_status status, const sb_error *error) {
    size_t start = pipeline->output.count;
    sb_frame_add_error(&pipeline->output, 0, status, error);
    queue_reply(pipeline, start, 0);
    pipeline->closing = true;
}

static sb_status unpack(sb_pipeline *pipeline, const uint8_t *frame) {
    sb_protocol *protocol = &pipeline->protocol;
    return sb_frame_read_request(&protocol->arena, frame, pipeline->frame_size, &protocol->message,
                                 &request_of(pipeline)->error);
}

static sb_status unpack_large(sb_request *request) {
    sb_pipeline *pipeline = (sb_pipeline *)request;
    sb_status status = unpack(pipeline, pipeline->large.items + pipeline->large_start);
    sb_vec_free(&pipeline->large);
    return status;
}

static sb_status handle(sb_request *request, sb_status unpacked) {
    sb_pipeline *pipeline = (sb_pipeline *)request;
    const sb_limits *limits = &request->server->limits;
    if (unpacked != SB_OK) {
        pipeline->protocol.message = NULL;
        return unpacked;
    }
    if (!pipeline->notify)
        return sb_fail(&request->error, SB_UNAVAILABLE, "the connection has closed");
    if (request->team && share_of(pipeline)->output > limits->team_output && !pipeline->unsent)
        return sb_fail(&request->error, SB_LIMIT,
                       "your team's other connections have left more than %" PRIu64
                       " bytes of replies unread (limit team-output)",
                       limits->team_output);
    return sb_protocol_handle(request);
}

/* The frame takes the buffer with it, so that more input can arrive while a worker reads it. */
static sb_status handle_large(sb_pipeline *pipeline) {
    pipeline->large = pipeline->input;
    pipeline->large_start = pipeline->handled - pipeline->frame_size;
    pipeline->input = (sb_bytes){0};
    sb_vec_append(&pipeline->input, pipeline->large.items + pipeline->handled,
                  pipeline->large.count - pipeline->handled);
    pipeline->handled = 0;
    return sb_request_defer(request_of(pipeline), unpack_large, handle);
}

static sb_status read_frame(sb_request *request) {
    sb_pipeline *pipeline = (sb_pipeline *)request;
    const uint8_t *frame = pipeline->input.items + pipeline->handled;
    pipeline->handled += pipeline->frame_size;
    if (pipeline->frame_size > SB_LARGE_FRAME)
        return handle_large(pipeline);
    return handle(request, unpack(pipeline, frame));
}

static sb_status reserve(sb_pipeline *pipeline, sb_error *error) {
    if (pipeline->frame_size <= SB_LARGE_FRAME || pipeline->reserved)
        return SB_OK;
    SB_TRY(
        sb_share_take_input(request_of(pipeline), pipeline->frame_size, "large requests", error));
    pipeline->reserved = pipeline->frame_size;
    return SB_OK;
}

/* Sets `starved` if the next frame has not arrived whole. */
static sb_status measure(sb_pipeline *pipeline, sb_error *error) {
    const sb_request *request = request_of(pipeline);
    size_t size = pipeline->input.count - pipeline->handled;
    pipeline->starved = true;
    if (!size)
        return SB_OK;
    SB_TRY(sb_frame_measure(pipeline->input.items + pipeline->handled, size,
                            request->team ? request->server->limits.frame : SB_MAX_HELLO,
                            &pipeline->frame_size, error));
    pipeline->starved = size < pipeline->frame_size;
    if (pipeline->starved && pipeline->input_ended)
        return sb_fail(error, SB_INVALID, "the last frame is truncated: %zu of %zu bytes came",
                       size, pipeline->frame_size);
    return reserve(pipeline, error);
}

static bool is_backed_up(sb_pipeline *pipeline) {
    return pipeline->unsent > MOST_UNSENT ||
           (pipeline->unsent &&
            share_of(pipeline)->output > request_of(pipeline)->server->limits.team_output);
}

static void compact_input(sb_pipeline *pipeline) {
    sb_bytes *input = &pipeline->input;
    size_t left = input->count - pipeline->handled;
    if (left > pipeline->handled)
        return;
    if (left)
        memmove(input->items, input->items + pipeline->handled, left);
    input->count = left;
    pipeline->handled = 0;
    if (!left && input->capacity > KEPT_BUFFER)
        sb_vec_free(input);
}

/* Starts a request for each whole frame, one at a time. The access that it needs is not known until
 * its message is read, so sb_protocol_handle checks that. */
static void pump(sb_pipeline *pipeline) {
    pipeline->pumping = true;
    pipeline->starved = false;
    while (!pipeline->busy && !pipeline->closing && !pipeline->starved && !is_backed_up(pipeline)) {
        sb_error error;
        sb_status status = measure(pipeline, &error);
        if (status != SB_OK) {
            sb_pipeline_refuse(pipeline, status, &error);
        } else if (!pipeline->starved) {
            pipeline->busy = true;
            sb_request_start(request_of(pipeline), SB_ANYONE, read_frame);
        }
    }
    pipeline->closing |= pipeline->starved && pipeline->input_ended;
    pipeline->pumping = false;
    compact_input(pipeline);
}

/* After something that the owner did not cause. */
static void carry_on(sb_pipeline *pipeline) {
    if (!pipeline->notify) {
        free_if_done(pipeline);
    } else if (!pipeline->pumping) {
        pump(pipeline);
        pipeline->notify(pipeline->context);
    }
}

static void reply(sb_request *request, sb_status status) {
    sb_pipeline *pipeline = (sb_pipeline *)request;
    size_t start = pipeline->output.count;
    pipeline->closing |=
        !pipeline->protocol.message || !sb_protocol_is_welcome(&pipeline->protocol);
    sb_protocol_reply(&pipeline->protocol, status, &pipeline->output);
    queue_reply(pipeline, start, request->durable);
    share_of(pipeline)->input -= pipeline->reserved;
    pipeline->reserved = 0;
    pipeline->busy = false;
    carry_on(pipeline);
}

static void wake(sb_waiter *waiter, bool durable) {
    sb_pipeline *pipeline = (sb_pipeline *)((char *)waiter - offsetof(sb_pipeline, waiter));
    pipeline->awaiting = false;
    if (durable) {
        release_holds(pipeline);
    } else { /* the replies that were held may tell of records that are lost */
        sb_error error;
        sb_status status = sb_journal_check(request_of(pipeline)->server->ledger.journal, &error);
        pipeline->output.count = pipeline->ready;
        pipeline->holds.count = 0;
        sb_pipeline_refuse(pipeline, status, &error);
    }
    carry_on(pipeline);
}

sb_pipeline *sb_pipeline_new(sb_server *server, void (*notify)(void *context), void *context) {
    sb_pipeline *pipeline = sb_alloc(1, sizeof *pipeline);
    *request_of(pipeline) = (sb_request){.server = server, .reply = reply, .holds_reply = true};
    pipeline->notify = notify;
    pipeline->context = context;
    pipeline->waiter.wake = wake;
    pipeline->starved = true;
    return pipeline;
}

void sb_pipeline_release(sb_pipeline *pipeline) {
    pipeline->notify = NULL;
    free_if_done(pipeline);
}

void sb_pipeline_receive(sb_pipeline *pipeline, const uint8_t *bytes, size_t size) {
    if (pipeline->closing)
        return;
    sb_vec_append(&pipeline->input, bytes, size);
    pump(pipeline);
}

void sb_pipeline_end_input(sb_pipeline *pipeline) {
    pipeline->input_ended = true;
    pump(pipeline);
}

void sb_pipeline_take(sb_pipeline *pipeline, sb_bytes *output) {
    sb_bytes *own = &pipeline->output;
    if (!pipeline->ready)
        return;
    sb_vec_append(output, own->items, pipeline->ready);
    own->count -= pipeline->ready;
    memmove(own->items, own->items + pipeline->ready, own->count);
    for (size_t i = 0; i < pipeline->holds.count; i++)
        pipeline->holds.items[i].end -= pipeline->ready;
    pipeline->ready = 0;
    if (!own->count && own->capacity > KEPT_BUFFER) {
        sb_vec_free(own);
        sb_vec_free(&pipeline->holds);
    }
}

void sb_pipeline_delivered(sb_pipeline *pipeline, size_t size) {
    pipeline->unsent -= size;
    share_of(pipeline)->output -= size;
    if (!pipeline->starved)
        pump(pipeline);
}

bool sb_pipeline_is_hungry(const sb_pipeline *pipeline) {
    return !pipeline->input_ended && (pipeline->starved || pipeline->closing ||
                                      pipeline->input.count - pipeline->handled < KEPT_BUFFER);
}

bool sb_pipeline_is_greeted(const sb_pipeline *pipeline) {
    return pipeline->protocol.play.request.team;
}

bool sb_pipeline_is_over(const sb_pipeline *pipeline) {
    return pipeline->closing && !pipeline->busy && !pipeline->output.count;
}
