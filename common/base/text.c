/* Appending to text, and checking text that comes from outside. */
#include "common/base/text.h"

#include <ctype.h>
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

char *sb_trim(char *string) {
    while (isspace((unsigned char)*string))
        string++;
    size_t size = strlen(string);
    while (size && isspace((unsigned char)string[size - 1]))
        string[--size] = '\0';
    return string;
}

sb_status sb_text_tidy_lines(sb_text *text, sb_error *error) {
    char *bytes = text->items;
    size_t size = 0;
    if (strlen(bytes) < text->count)
        return sb_fail(error, SB_INVALID, "it is not UTF-8 text; if it is UTF-16, save it again");
    for (size_t at = 0; at < text->count; at++) {
        if (!strncmp(bytes + at, "\u00a0", 2))
            bytes[++at] = ' ';
        bool line_end = bytes[at] == '\n' || bytes[at] == '\r';
        at += bytes[at] == '\r' && bytes[at + 1] == '\n';
        while (line_end && size && (bytes[size - 1] == ' ' || bytes[size - 1] == '\t'))
            size--;
        bytes[size++] = (char)(line_end ? '\n' : bytes[at]);
    }
    text->count = size;
    sb_text_string(text);
    return SB_OK;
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
