/* What a program has written, cut into lines however it arrives. No I/O happens here. */
#pragma once

#include "common/base/text.h"

/* Zeroed is empty; release `bytes`. */
typedef struct {
    sb_text bytes;
    size_t taken, scanned; /* bytes handed out, and searched for a line's end */
    bool ended;            /* nothing more will come, so the last line needs no end */
} sb_inbox;

/* Room for `size` more bytes; the caller adds what it puts there to bytes.count. Lines that were
 * lent go stale. */
char *sb_inbox_room(sb_inbox *inbox, size_t size);

/* Lends the next whole line that is not blank, with a NUL in place of its end. */
bool sb_inbox_take(sb_inbox *inbox, const char **line, size_t *size);

static inline size_t sb_inbox_waiting(const sb_inbox *inbox) {
    return inbox->bytes.count - inbox->taken;
}
