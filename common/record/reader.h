/* Reading a journal: a header, then checksummed records end to end. A record's position is its
 * offset from the header's first byte, and never changes. */
#pragma once

#include "common/record/record.h"

typedef struct {
    int file;
    uint64_t version;
    uint64_t base;     /* where the journal starts in the file */
    uint64_t floor;    /* the first record that has not been pruned */
    uint64_t position; /* of the next record */
    uint64_t end;
    sb_bytes window; /* the bytes from `window_start` on */
    uint64_t window_start;
} sb_reader;

/* Reads the `size` bytes of `file` from `base` on, starting at the floor. It borrows `file` and
 * uses only pread, so threads can share one. A newer format is refused. */
sb_status sb_reader_open(sb_reader *reader, int file, uint64_t base, uint64_t size,
                         sb_error *error);
void sb_reader_free(sb_reader *reader);

static inline bool sb_reader_done(const sb_reader *reader) {
    return reader->position >= reader->end;
}

/* Reads the record at `position` and moves past it; with a NULL `record`, only checks it. Damage is
 * SB_INVALID, names the byte and leaves `position` there. The caller frees the record. */
sb_status sb_reader_next(sb_reader *reader, sb_record *record, sb_error *error);

/* After SB_INVALID: whether this is a last record that a crash cut short, with none after it. */
bool sb_reader_is_torn(sb_reader *reader);
