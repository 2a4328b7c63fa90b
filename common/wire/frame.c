/* Measures, packs and unpacks frames, and turns statuses into error codes and back. */
#include "common/wire/frame.h"

#include <arpa/inet.h>

static const sb_status status_of_code[] = {
    [SIBYL__ERROR__CODE__UNKNOWN] = SB_IO,
    [SIBYL__ERROR__CODE__INVALID] = SB_INVALID,
    [SIBYL__ERROR__CODE__LIMIT] = SB_LIMIT,
    [SIBYL__ERROR__CODE__BUDGET] = SB_BUDGET,
    [SIBYL__ERROR__CODE__DENIED] = SB_DENIED,
    [SIBYL__ERROR__CODE__NOT_FOUND] = SB_NOT_FOUND,
    [SIBYL__ERROR__CODE__CONFLICT] = SB_CONFLICT,
    [SIBYL__ERROR__CODE__UNAVAILABLE] = SB_UNAVAILABLE,
    [SIBYL__ERROR__CODE__IO] = SB_IO,
};

sb_status sb_frame_measure(const uint8_t *bytes, size_t size, size_t limit, size_t *frame_size,
                           sb_error *error) {
    *frame_size = SB_FRAME_HEADER;
    if (size < SB_FRAME_HEADER)
        return SB_OK;
    uint32_t header;
    memcpy(&header, bytes, sizeof header);
    size_t length = ntohl(header);
    if (length > limit)
        return sb_fail(error, SB_LIMIT,
                       "a frame of %zu bytes is past the limit of %zu; a frame starts with its "
                       "length, in four bytes, high byte first",
                       length, limit);
    *frame_size += length;
    return SB_OK;
}

static void *unpack(sb_arena *arena, const ProtobufCMessageDescriptor *type, const uint8_t *frame,
                    size_t frame_size, sb_error *error) {
    size_t size = frame_size - SB_FRAME_HEADER;
    void *message = sb_arena_unpack(arena, type, frame + SB_FRAME_HEADER, size);
    if (!message)
        sb_error_set(error, "a frame of %zu bytes does not hold a well-formed %s", size,
                     type->name);
    return message;
}

sb_status sb_frame_read_request(sb_arena *arena, const uint8_t *frame, size_t frame_size,
                                Sibyl__Request **request, sb_error *error) {
    *request = unpack(arena, &sibyl__request__descriptor, frame, frame_size, error);
    return *request ? SB_OK : SB_INVALID;
}

sb_status sb_frame_read_reply(sb_arena *arena, const uint8_t *frame, size_t frame_size,
                              Sibyl__Reply **reply, sb_error *error) {
    *reply = unpack(arena, &sibyl__reply__descriptor, frame, frame_size, error);
    return *reply ? SB_OK : SB_INVALID;
}

void sb_frame_add(sb_bytes *output, const ProtobufCMessage *message) {
    size_t size = protobuf_c_message_get_packed_size(message);
    uint32_t header = htonl((uint32_t)size);
    uint8_t *frame = sb_vec_extend(output, SB_FRAME_HEADER + size);
    memcpy(frame, &header, sizeof header);
    protobuf_c_message_pack(message, frame + SB_FRAME_HEADER);
}

static Sibyl__Error__Code code_of(sb_status status) {
    for (size_t code = 1; code < SB_COUNT(status_of_code); code++)
        if (status_of_code[code] == status)
            return (Sibyl__Error__Code)code;
    return status == SB_USAGE ? SIBYL__ERROR__CODE__INVALID : SIBYL__ERROR__CODE__UNAVAILABLE;
}

void sb_frame_add_error(sb_bytes *output, uint64_t id, sb_status status, const sb_error *error) {
    Sibyl__Error message = SIBYL__ERROR__INIT;
    message.code = code_of(status);
    message.message = (char *)error->message;
    Sibyl__Reply reply = SB_REPLY(ERROR, error, &message);
    reply.id = id;
    sb_frame_add(output, &reply.base);
}

sb_status sb_wire_read_error(const Sibyl__Error *message, sb_error *error) {
    size_t code = (size_t)message->code;
    sb_error_set(error, "%s", message->message);
    return code < SB_COUNT(status_of_code) ? status_of_code[code] : SB_IO;
}
