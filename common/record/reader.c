/* Reads records through a window on the file, and tells a torn end from damage. */
#include "common/record/reader.h"

#include "common/record/framing.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

enum {
    LEAST_READ = 512,         /* so that a small record comes in the same read as its header */
    MOST_READ_AHEAD = 1 << 20 /* by then the calls cost nothing beside the copying */
};

/* Reads ahead further each time that reading goes straight on, and hardly at all after a jump. */
static sb_status fill(sb_reader *reader, uint64_t from, size_t size, sb_error *error) {
    sb_bytes *window = &reader->window;
    bool onward = from >= reader->window_start && from <= reader->window_start + window->count;
    size_t ahead = onward ? SB_MIN(2 * window->count, MOST_READ_AHEAD) : 0;
    size_t wanted = SB_MIN(size + ahead + LEAST_READ, reader->end - from);
    sb_vec_reserve(window, wanted);
    reader->window_start = from;
    for (window->count = 0; window->count < size;) {
        ssize_t got = pread(reader->file, window->items + window->count, wanted - window->count,
                            (off_t)(reader->base + from + window->count));
        if (got <= 0)
            return sb_fail(error, SB_IO, "cannot read the journal at byte %" PRIu64 ": %s", from,
                           got ? strerror(errno) : "the file ends there");
        window->count += (size_t)got;
    }
    return SB_OK;
}

/* Lends `size` bytes until the next call. */
static sb_status view(sb_reader *reader, uint64_t from, uint64_t size, const uint8_t **bytes,
                      sb_error *error) {
    if (from > reader->end || size > reader->end - from)
        return sb_fail(error, SB_INVALID, "it is cut short");
    if (from < reader->window_start || from + size > reader->window_start + reader->window.count)
        SB_TRY(fill(reader, from, size, error));
    *bytes = reader->window.items + (from - reader->window_start);
    return SB_OK;
}

sb_status sb_reader_open(sb_reader *reader, int file, uint64_t base, uint64_t size,
                         sb_error *error) {
    *reader = (sb_reader){.file = file, .base = base, .end = size};
    if (size < SB_JOURNAL_HEADER)
        return sb_fail(error, SB_INVALID, "the journal's header is cut short");
    const uint8_t *header;
    sb_status status = view(reader, 0, SB_JOURNAL_HEADER, &header, error);
    if (status == SB_OK)
        status = sb_framing_read_header(header, &reader->version, &reader->floor, error);
    reader->position = reader->floor;
    sb_reader_free(reader);
    return status;
}

void sb_reader_free(sb_reader *reader) {
    sb_vec_free(&reader->window);
}

static sb_status read_record(sb_reader *reader, sb_record *record, sb_error *error) {
    const uint8_t *bytes;
    SB_TRY(view(reader, reader->position, SB_RECORD_HEADER, &bytes, error));
    uint64_t size = sb_framing_measure(bytes);
    if (!size)
        return sb_fail(error, SB_INVALID, "no record starts there");
    SB_TRY(view(reader, reader->position, size, &bytes, error));
    if (!sb_framing_intact(bytes, size, reader->position))
        return sb_fail(error, SB_INVALID, "the record there fails its checksum");
    if (record)
        SB_TRY(sb_record_decode(bytes + SB_RECORD_HEADER, size - SB_RECORD_HEADER, record, error));
    reader->position += size;
    return SB_OK;
}

sb_status sb_reader_next(sb_reader *reader, sb_record *record, sb_error *error) {
    sb_status status = read_record(reader, record, error);
    if (status == SB_INVALID)
        sb_error_locate(error, "the journal is damaged at byte %" PRIu64, reader->position);
    return status;
}

/* Where the bad record at `position` ends, as far as can be told; 0 if only its contents are bad
 * although they match their checksum, which no crash explains. */
static uint64_t end_of_bad_record(sb_reader *reader) {
    sb_error unused;
    const uint8_t *bytes;
    uint64_t at = reader->position, size = 0;
    if (view(reader, at, SB_RECORD_HEADER, &bytes, &unused) == SB_OK)
        size = sb_framing_measure(bytes);
    if (size && view(reader, at, size, &bytes, &unused) == SB_OK &&
        sb_framing_intact(bytes, size, at))
        return 0;
    return at + SB_MAX(size, 1);
}

bool sb_reader_is_torn(sb_reader *reader) {
    uint64_t at = end_of_bad_record(reader);
    if (!at)
        return false;
    for (; at + SB_RECORD_HEADER <= reader->end; at++) {
        sb_error unused;
        const uint8_t *header;
        if (view(reader, at, SB_RECORD_HEADER, &header, &unused) != SB_OK ||
            sb_framing_measure(header))
            return false;
    }
    return true;
}
