/* Frames, the protocol's limits, and errors (docs/reference/protocol.md). No I/O happens here.
 *
 * Throughout common/wire, sb_wire_X builds a message in an arena, borrowing from its arguments, and
 * sb_wire_read_X checks one from outside; a NULL message reads as an empty one. */
#pragma once

#include "common/base/status.h"
#include "common/wire/arena.h"
#include "proto/sibyl.pb-c.h"

enum {
    SB_PROTOCOL_VERSION = 1,
    SB_FRAME_HEADER = 4,
    /* Limit (protocol): bytes in a frame before the welcome. */
    SB_MAX_HELLO = 1024,
    /* Limit (protocol): bytes in a frame after the welcome, in either direction. */
    SB_MAX_FRAME = 256 << 20, /* room for the largest machine */
    /* Limit (protocol): words in a batch. */
    SB_MAX_BATCH_WORDS = 65536,
    /* Limit (protocol): bytes in a batch's `symbols`. */
    SB_MAX_BATCH_BYTES = 4 << 20,
    /* Limit (protocol): a session's latest answered queries, which may be sent again. */
    SB_RETRY_WINDOW = 32
};

/* SB_REQUEST(OPEN, open, &message) is a request with that body and no id. */
#define SB_REQUEST(KIND, field, body)                                                              \
    ((Sibyl__Request){PROTOBUF_C_MESSAGE_INIT(&sibyl__request__descriptor),                        \
                      .body_case = SIBYL__REQUEST__BODY_##KIND, .field = (body)})
#define SB_REPLY(KIND, field, body)                                                                \
    ((Sibyl__Reply){PROTOBUF_C_MESSAGE_INIT(&sibyl__reply__descriptor),                            \
                    .body_case = SIBYL__REPLY__BODY_##KIND, .field = (body)})

/* Measures the frame that starts `bytes`. `*frame_size`, header included, is what must have arrived
 * before it is read: SB_FRAME_HEADER until the header has. SB_LIMIT if it would pass `limit`. */
sb_status sb_frame_measure(const uint8_t *bytes, size_t size, size_t limit, size_t *frame_size,
                           sb_error *error);

/* Unpack a whole frame, header included, into the arena. The body may still be of no known type. */
sb_status sb_frame_read_request(sb_arena *arena, const uint8_t *frame, size_t frame_size,
                                Sibyl__Request **request, sb_error *error);
sb_status sb_frame_read_reply(sb_arena *arena, const uint8_t *frame, size_t frame_size,
                              Sibyl__Reply **reply, sb_error *error);

/* Appends a request or reply, as `&reply.base`. */
void sb_frame_add(sb_bytes *output, const ProtobufCMessage *message);

/* Appends the reply that refuses request `id`. */
void sb_frame_add_error(sb_bytes *output, uint64_t id, sb_status status, const sb_error *error);

/* The failure that the message reports; never SB_OK. */
sb_status sb_wire_read_error(const Sibyl__Error *message, sb_error *error);
