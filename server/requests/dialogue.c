#include "server/requests/dialogue.h"

#include "server/requests/exchange.h"
#include "server/requests/turns.h"
#include "server/store/journal.h"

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

struct sb_dialogue {
    sb_exchange exchange;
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

    bool busy, awaiting, pumping, starved, input_ended, closing;
};

static sb_request *request_of(sb_dialogue *dialogue) {
    return &dialogue->exchange.play.request;
}

static sb_share *share_of(sb_dialogue *dialogue) {
    return sb_share_of(request_of(dialogue)->server, request_of(dialogue)->team);
}

static void free_if_done(sb_dialogue *dialogue) {
    if (dialogue->notify || dialogue->busy || dialogue->awaiting)
        return;
    share_of(dialogue)->output -= dialogue->unsent;
    share_of(dialogue)->input -= dialogue->reserved;
    sb_exchange_free(&dialogue->exchange);
    sb_vec_free(&dialogue->input);
    sb_vec_free(&dialogue->output);
    sb_vec_free(&dialogue->holds);
    free(dialogue);
}

static void release_holds(sb_dialogue *dialogue) {
    sb_server *server = request_of(dialogue)->server;
    size_t released = 0;
    while (released < dialogue->holds.count &&
           dialogue->holds.items[released].position <= server->ledger.journal->synced)
        dialogue->ready = dialogue->holds.items[released++].end;
    dialogue->holds.count -= released;
    if (!dialogue->holds.count)
        return;
    if (released)
        memmove(dialogue->holds.items, dialogue->holds.items + released,
                dialogue->holds.count * sizeof(hold));
    if (!dialogue->awaiting) {
        dialogue->awaiting = true;
        dialogue->waiter.position = dialogue->holds.items[0].position;
        sb_server_await(server, &dialogue->waiter);
    }
}

/* Takes in the reply that was appended to `output` from `start` on. */
static void queue_reply(sb_dialogue *dialogue, size_t start, uint64_t durable) {
    dialogue->unsent += dialogue->output.count - start;
    share_of(dialogue)->output += dialogue->output.count - start;
    sb_vec_push(&dialogue->holds, (hold){dialogue->output.count, durable});
    release_holds(dialogue);
}

void sb_dialogue_refuse(sb_dialogue *dialogue, sb_status status, const sb_error *error) {
    size_t start = dialogue->output.count;
    sb_frame_add_error(&dialogue->output, 0, status, error);
    queue_reply(dialogue, start, 0);
    dialogue->closing = true;
}

static void unpack_large(sb_request *request) {
    sb_dialogue *dialogue = (sb_dialogue *)request;
    sb_exchange *exchange = &dialogue->exchange;
    exchange->status =
        sb_frame_read_request(&exchange->arena, dialogue->large.items + dialogue->large_start,
                              dialogue->frame_size, &exchange->message, &request->error);
    sb_vec_free(&dialogue->large);
}

static sb_status handle(sb_request *request) {
    sb_dialogue *dialogue = (sb_dialogue *)request;
    const sb_limits *limits = &request->server->limits;
    if (dialogue->exchange.status != SB_OK) {
        dialogue->exchange.message = NULL;
        return dialogue->exchange.status;
    }
    if (!dialogue->notify)
        return sb_fail(&request->error, SB_UNAVAILABLE, "the connection has closed");
    if (request->team && share_of(dialogue)->output > limits->team_output && !dialogue->unsent)
        return sb_fail(&request->error, SB_LIMIT,
                       "your team's other connections have left more than %" PRIu64
                       " bytes of replies unread (limit team-output)",
                       limits->team_output);
    return sb_exchange_handle(request);
}

/* The frame takes the buffer with it, so that more input can arrive while a worker reads it. */
static sb_status handle_large(sb_dialogue *dialogue) {
    dialogue->large = dialogue->input;
    dialogue->large_start = dialogue->handled - dialogue->frame_size;
    dialogue->input = (sb_bytes){0};
    sb_vec_append(&dialogue->input, dialogue->large.items + dialogue->handled,
                  dialogue->large.count - dialogue->handled);
    dialogue->handled = 0;
    return sb_request_defer(request_of(dialogue), unpack_large, handle);
}

static sb_status read_frame(sb_request *request) {
    sb_dialogue *dialogue = (sb_dialogue *)request;
    sb_exchange *exchange = &dialogue->exchange;
    const uint8_t *frame = dialogue->input.items + dialogue->handled;
    dialogue->handled += dialogue->frame_size;
    if (dialogue->frame_size > SB_LARGE_FRAME)
        return handle_large(dialogue);
    exchange->status = sb_frame_read_request(&exchange->arena, frame, dialogue->frame_size,
                                             &exchange->message, &request->error);
    return handle(request);
}

static sb_status reserve(sb_dialogue *dialogue, sb_error *error) {
    if (dialogue->frame_size <= SB_LARGE_FRAME || dialogue->reserved)
        return SB_OK;
    SB_TRY(
        sb_share_take_input(request_of(dialogue), dialogue->frame_size, "large requests", error));
    dialogue->reserved = dialogue->frame_size;
    return SB_OK;
}

/* Sets `starved` if the next frame has not arrived whole. */
static sb_status measure(sb_dialogue *dialogue, sb_error *error) {
    const sb_request *request = request_of(dialogue);
    size_t size = dialogue->input.count - dialogue->handled;
    dialogue->starved = true;
    if (!size)
        return SB_OK;
    SB_TRY(sb_frame_measure(dialogue->input.items + dialogue->handled, size,
                            request->team ? request->server->limits.frame : SB_MAX_HELLO,
                            &dialogue->frame_size, error));
    dialogue->starved = size < dialogue->frame_size;
    if (dialogue->starved && dialogue->input_ended)
        return sb_fail(error, SB_INVALID, "the last frame is truncated: %zu of %zu bytes came",
                       size, dialogue->frame_size);
    return reserve(dialogue, error);
}

static bool is_backed_up(sb_dialogue *dialogue) {
    return dialogue->unsent > MOST_UNSENT ||
           (dialogue->unsent &&
            share_of(dialogue)->output > request_of(dialogue)->server->limits.team_output);
}

static void compact_input(sb_dialogue *dialogue) {
    sb_bytes *input = &dialogue->input;
    size_t left = input->count - dialogue->handled;
    if (left > dialogue->handled)
        return;
    if (left)
        memmove(input->items, input->items + dialogue->handled, left);
    input->count = left;
    dialogue->handled = 0;
    if (!left && input->capacity > KEPT_BUFFER)
        sb_vec_free(input);
}

static void pump(sb_dialogue *dialogue) {
    dialogue->pumping = true;
    dialogue->starved = false;
    while (!dialogue->busy && !dialogue->closing && !dialogue->starved && !is_backed_up(dialogue)) {
        sb_error error;
        sb_status status = measure(dialogue, &error);
        if (status != SB_OK) {
            sb_dialogue_refuse(dialogue, status, &error);
        } else if (!dialogue->starved) {
            dialogue->busy = true;
            sb_request_start(request_of(dialogue), SB_ANYONE, read_frame);
        }
    }
    dialogue->closing |= dialogue->starved && dialogue->input_ended;
    dialogue->pumping = false;
    compact_input(dialogue);
}

/* After something that the owner did not cause. */
static void carry_on(sb_dialogue *dialogue) {
    if (!dialogue->notify) {
        free_if_done(dialogue);
    } else if (!dialogue->pumping) {
        pump(dialogue);
        dialogue->notify(dialogue->context);
    }
}

static void reply(sb_request *request, sb_status status) {
    sb_dialogue *dialogue = (sb_dialogue *)request;
    size_t start = dialogue->output.count;
    dialogue->closing |=
        !dialogue->exchange.message || !sb_exchange_is_welcome(&dialogue->exchange);
    sb_exchange_reply(&dialogue->exchange, status, &dialogue->output);
    queue_reply(dialogue, start, request->durable);
    share_of(dialogue)->input -= dialogue->reserved;
    dialogue->reserved = 0;
    dialogue->busy = false;
    carry_on(dialogue);
}

static void wake(sb_waiter *waiter, bool durable) {
    sb_dialogue *dialogue = (sb_dialogue *)((char *)waiter - offsetof(sb_dialogue, waiter));
    dialogue->awaiting = false;
    if (durable) {
        release_holds(dialogue);
    } else { /* the replies that were held may tell of records that are lost */
        sb_error error;
        sb_status status = sb_journal_check(request_of(dialogue)->server->ledger.journal, &error);
        dialogue->output.count = dialogue->ready;
        dialogue->holds.count = 0;
        sb_dialogue_refuse(dialogue, status, &error);
    }
    carry_on(dialogue);
}

sb_dialogue *sb_dialogue_new(sb_server *server, void (*notify)(void *context), void *context) {
    sb_dialogue *dialogue = sb_alloc(1, sizeof *dialogue);
    *request_of(dialogue) = (sb_request){.server = server, .reply = reply, .holds_reply = true};
    dialogue->notify = notify;
    dialogue->context = context;
    dialogue->waiter.wake = wake;
    dialogue->starved = true;
    return dialogue;
}

void sb_dialogue_release(sb_dialogue *dialogue) {
    dialogue->notify = NULL;
    free_if_done(dialogue);
}

void sb_dialogue_receive(sb_dialogue *dialogue, const uint8_t *bytes, size_t size) {
    if (dialogue->closing)
        return;
    sb_vec_append(&dialogue->input, bytes, size);
    pump(dialogue);
}

void sb_dialogue_end_input(sb_dialogue *dialogue) {
    dialogue->input_ended = true;
    pump(dialogue);
}

void sb_dialogue_take(sb_dialogue *dialogue, sb_bytes *output) {
    sb_bytes *own = &dialogue->output;
    if (!dialogue->ready)
        return;
    sb_vec_append(output, own->items, dialogue->ready);
    own->count -= dialogue->ready;
    memmove(own->items, own->items + dialogue->ready, own->count);
    for (size_t i = 0; i < dialogue->holds.count; i++)
        dialogue->holds.items[i].end -= dialogue->ready;
    dialogue->ready = 0;
    if (!own->count && own->capacity > KEPT_BUFFER) {
        sb_vec_free(own);
        sb_vec_free(&dialogue->holds);
    }
}

void sb_dialogue_delivered(sb_dialogue *dialogue, size_t size) {
    dialogue->unsent -= size;
    share_of(dialogue)->output -= size;
    if (!dialogue->starved)
        pump(dialogue);
}

bool sb_dialogue_is_hungry(const sb_dialogue *dialogue) {
    return !dialogue->input_ended && (dialogue->starved || dialogue->closing ||
                                      dialogue->input.count - dialogue->handled < KEPT_BUFFER);
}

bool sb_dialogue_is_greeted(const sb_dialogue *dialogue) {
    return dialogue->exchange.play.request.team;
}

bool sb_dialogue_is_over(const sb_dialogue *dialogue) {
    return dialogue->closing && !dialogue->busy && !dialogue->output.count;
}
