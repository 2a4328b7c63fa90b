/* Writes and checks the headers of the journal and of its records. */
#include "common/record/framing.h"

#include "common/base/hash.h"

#include <endian.h>
#include <inttypes.h>

static const char magic[8] = "SIBYLJNL";

static void put(uint8_t *at, uint64_t value) {
    value = htole64(value);
    memcpy(at, &value, sizeof value);
}

static uint64_t get(const uint8_t *at) {
    uint64_t value;
    memcpy(&value, at, sizeof value);
    return le64toh(value);
}

void sb_framing_header(uint64_t floor, uint8_t header[SB_JOURNAL_HEADER]) {
    memcpy(header, magic, sizeof magic);
    put(header + 8, SB_JOURNAL_VERSION);
    put(header + 16, floor);
    put(header + 24, XXH3_64bits(header, 24));
}

sb_status sb_framing_read_header(const uint8_t header[SB_JOURNAL_HEADER], uint64_t *version,
                                 uint64_t *floor, sb_error *error) {
    if (memcmp(header, magic, sizeof magic) != 0)
        return sb_fail(error, SB_INVALID, "this is not a Sibyl journal, or its header is damaged");
    *version = get(header + 8);
    if (*version > SB_JOURNAL_VERSION)
        return sb_fail(error, SB_INVALID,
                       "the journal has version %" PRIu64 ", newer than this release's %d",
                       *version, SB_JOURNAL_VERSION);
    *floor = get(header + 16);
    if (get(header + 24) != XXH3_64bits(header, 24) || *floor < SB_JOURNAL_HEADER)
        return sb_fail(error, SB_INVALID, "the journal's header is damaged");
    return SB_OK;
}

/* The first eight bytes of a record. */
static uint64_t sealed(uint32_t size, uint64_t checksum) {
    uint8_t covered[16];
    put(covered, size);
    put(covered + 8, checksum);
    return XXH3_64bits(covered, sizeof covered) << 32 | size;
}

void sb_framing_record(const sb_record *record, uint64_t position, sb_bytes *framed) {
    sb_vec_resize(framed, SB_RECORD_HEADER);
    sb_record_encode(record, framed);
    size_t size = framed->count - SB_RECORD_HEADER;
    uint64_t checksum = XXH3_64bits_withSeed(framed->items + SB_RECORD_HEADER, size, position);
    put(framed->items, sealed((uint32_t)size, checksum));
    put(framed->items + 8, checksum);
}

uint64_t sb_framing_measure(const uint8_t header[SB_RECORD_HEADER]) {
    uint32_t size = (uint32_t)get(header);
    bool valid = size && get(header) == sealed(size, get(header + 8));
    return valid ? (uint64_t)size + SB_RECORD_HEADER : 0;
}

bool sb_framing_intact(const uint8_t *framed, size_t size, uint64_t position) {
    return get(framed + 8) ==
           XXH3_64bits_withSeed(framed + SB_RECORD_HEADER, size - SB_RECORD_HEADER, position);
}
