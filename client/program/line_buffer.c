/* Cuts received bytes into lines. */
#include "client/program/line_buffer.h"

#include <errno.h>
#include <unistd.h>

char *sb_line_buffer_room(sb_line_buffer *buffer, size_t size) {
    sb_text *bytes = &buffer->bytes;
    if (buffer->taken) {
        memmove(bytes->items, bytes->items + buffer->taken, sb_line_buffer_waiting(buffer));
        bytes->count -= buffer->taken;
        buffer->scanned -= buffer->taken;
        buffer->taken = 0;
    }
    sb_vec_reserve(bytes, bytes->count + size + 1); /* and the last line's NUL */
    return bytes->items + bytes->count;
}

void sb_line_buffer_read(sb_line_buffer *buffer, int descriptor, size_t size) {
    ssize_t got = read(descriptor, sb_line_buffer_room(buffer, size), size);
    if (got > 0)
        buffer->bytes.count += (size_t)got;
    else if (got == 0 || (errno != EINTR && errno != EAGAIN))
        buffer->ended = true;
}

bool sb_line_buffer_take(sb_line_buffer *buffer, const char **line, size_t *size) {
    sb_text *bytes = &buffer->bytes;
    while (sb_line_buffer_waiting(buffer)) {
        char *end = memchr(bytes->items + buffer->scanned, '\n', bytes->count - buffer->scanned);
        buffer->scanned = end ? (size_t)(end - bytes->items) : bytes->count;
        if (!end && !buffer->ended)
            return false;
        bytes->items[buffer->scanned] = '\0';
        char *start = bytes->items + buffer->taken;
        *line = start;
        *size = buffer->scanned - buffer->taken;
        buffer->taken = buffer->scanned += end != NULL;
        if (buffer->keeps_blanks && *size && start[*size - 1] == '\r')
            start[--*size] = '\0';
        if (buffer->keeps_blanks || strspn(*line, " \t\r") < *size)
            return true;
    }
    return false;
}
