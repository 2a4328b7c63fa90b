/* Appending to text, and checking text that comes from outside. */
#include "common/base/text.h"

#include <errno.h>
#include <stdio.h>
#include <unistr.h>

const char *sb_text_string(sb_text *text) {
    sb_vec_reserve(text, text->count + 1);
    text->items[text->count] = '\0';
    return text->items;
}

void sb_text_add_bytes(sb_text *text, const void *bytes, size_t size) {
    sb_vec_append(text, bytes, size);
    sb_text_string(text);
}

void sb_text_add(sb_text *text, const char *string) {
    sb_text_add_bytes(text, string, strlen(string));
}

/* Models are mostly numbers, and this is several times faster than printf. */
void sb_text_add_number(sb_text *text, uint64_t number) {
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    sb_text_add_bytes(text, digits + first, sizeof digits - first);
}

void sb_text_vprintf(sb_text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    sb_vec_reserve(text, text->count + size + 1);
    vsnprintf(text->items + text->count, size + 1, format, again);
    text->count += size;
    va_end(again);
}

void sb_text_printf(sb_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sb_text_vprintf(text, format, arguments);
    va_end(arguments);
}

char *sb_format(const char *format, ...) {
    sb_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    sb_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.items;
}

bool sb_is_text(const void *bytes, size_t size) {
    return size == 0 || (!u8_check(bytes, size) && !memchr(bytes, '\0', size));
}

void sb_string_defuse(char *string) {
    for (size_t left = strlen(string); left;) {
        ucs4_t character;
        int size = u8_mbtoucr(&character, (const uint8_t *)string, left);
        bool control = character < 0x20 || (character >= 0x7f && character < 0xa0);
        size_t step = size < 0 ? 1 : (size_t)size;
        if (size < 0 || control)
            memset(string, '?', step);
        string += step;
        left -= step;
    }
}

int sb_find_string(const char *const *list, const char *string) {
    for (int place = 0; list[place]; place++)
        if (!strcmp(list[place], string))
            return place;
    return -1;
}

bool sb_parse_number(const char *string, uint64_t *number) {
    if (!*string || string[strspn(string, "0123456789")])
        return false;
    errno = 0;
    *number = strtoull(string, NULL, 10);
    return errno == 0;
}
