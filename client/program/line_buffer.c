/* Cuts received bytes into lines. */
#include "client/program/line_buffer.h"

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

bool sb_line_buffer_take(sb_line_buffer *buffer, const char **line, size_t *size) {
    sb_text *bytes = &buffer->bytes;
    while (sb_line_buffer_waiting(buffer)) {
        char *end = memchr(bytes->items + buffer->scanned, '\n', bytes->count - buffer->scanned);
        buffer->scanned = end ? (size_t)(end - bytes->items) : bytes->count;
        if (!end && !buffer->ended)
            return false;
        bytes->items[buffer->scanned] = '\0';
        *line = bytes->items + buffer->taken;
        *size = buffer->scanned - buffer->taken;
        buffer->taken = buffer->scanned += end != NULL;
        if (strspn(*line, " \t\r") < *size)
            return true;
    }
    return false;
}
