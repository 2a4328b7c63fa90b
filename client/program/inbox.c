#include "client/program/inbox.h"

char *sb_inbox_room(sb_inbox *inbox, size_t size) {
    sb_text *bytes = &inbox->bytes;
    if (inbox->taken) {
        memmove(bytes->items, bytes->items + inbox->taken, sb_inbox_waiting(inbox));
        bytes->count -= inbox->taken;
        inbox->scanned -= inbox->taken;
        inbox->taken = 0;
    }
    sb_vec_reserve(bytes, bytes->count + size + 1); /* and the last line's NUL */
    return bytes->items + bytes->count;
}

bool sb_inbox_take(sb_inbox *inbox, const char **line, size_t *size) {
    sb_text *bytes = &inbox->bytes;
    while (sb_inbox_waiting(inbox)) {
        char *end = memchr(bytes->items + inbox->scanned, '\n', bytes->count - inbox->scanned);
        inbox->scanned = end ? (size_t)(end - bytes->items) : bytes->count;
        if (!end && !inbox->ended)
            return false;
        bytes->items[inbox->scanned] = '\0';
        *line = bytes->items + inbox->taken;
        *size = inbox->scanned - inbox->taken;
        inbox->taken = inbox->scanned += end != NULL;
        if (strspn(*line, " \t\r") < *size)
            return true;
    }
    return false;
}
