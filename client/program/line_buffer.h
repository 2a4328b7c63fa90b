/* What a program has written, cut into lines however it arrives. */
#pragma once

#include "common/base/text.h"

/* Zeroed is empty; release `bytes`. */
typedef struct {
    sb_text bytes;
    size_t taken, scanned; /* bytes handed out, and searched for a line's end */
    bool ended;            /* nothing more will come, so the last line needs no end */
    bool keeps_blanks;     /* blank lines are handed out too, and no line keeps a last CR */
} sb_line_buffer;

/* Room for `size` more bytes; the caller adds what it puts there to bytes.count. Lines that were
 * lent go stale. */
char *sb_line_buffer_room(sb_line_buffer *buffer, size_t size);

/* Reads up to `size` bytes from a descriptor that is ready. */
void sb_line_buffer_read(sb_line_buffer *buffer, int descriptor, size_t size);

/* Lends the next whole line that is not blank, with a NUL in place of its end. */
bool sb_line_buffer_take(sb_line_buffer *buffer, const char **line, size_t *size);

static inline size_t sb_line_buffer_waiting(const sb_line_buffer *buffer) {
    return buffer->bytes.count - buffer->taken;
}
