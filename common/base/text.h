/* Text that grows, and checks on text from outside. */
#pragma once

#include "common/base/status.h"
#include "common/base/vec.h"

#include <stdarg.h>

/* Zeroed is empty; release with sb_vec_free. The functions keep a NUL after the last byte. */
typedef SB_VEC(char) sb_text;

void sb_text_add(sb_text *text, const char *string);
void sb_text_add_bytes(sb_text *text, const void *bytes, size_t size);
void sb_text_add_number(sb_text *text, uint64_t number);
__attribute__((format(printf, 2, 3))) void sb_text_printf(sb_text *text, const char *format, ...);
__attribute__((format(printf, 2, 0))) void sb_text_vprintf(sb_text *text, const char *format,
                                                           va_list arguments);

/* Lends the text as a string, until it next changes. */
const char *sb_text_string(sb_text *text);

/* A new string, which the caller frees. */
__attribute__((format(printf, 1, 2), returns_nonnull)) char *sb_format(const char *format, ...);

/* Cuts the blanks from both ends, in place. */
char *sb_trim(char *string);

/* Ends every line with a bare newline and no blanks, so that no reader has to think of them.
 * No-break spaces, which come with text pasted from a page, become plain ones. */
sb_status sb_text_tidy_lines(sb_text *text, sb_error *error);

/* Whether the bytes are UTF-8 with no NUL. */
bool sb_is_text(const void *bytes, size_t size);

/* Overwrites control characters and broken UTF-8 with '?', for a terminal. */
void sb_string_defuse(char *string);

static inline bool sb_starts_with(const char *string, const char *prefix) {
    return !strncmp(string, prefix, strlen(prefix));
}

/* What follows the prefix; NULL if the string has another start. */
static inline const char *sb_after_prefix(const char *string, const char *prefix) {
    return sb_starts_with(string, prefix) ? string + strlen(prefix) : NULL;
}

/* The ending of a noun that follows this count. */
static inline const char *sb_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* The place of a string in a NULL-terminated list; -1 if it is not there. */
int sb_find_string(const char *const *list, const char *string);

/* Reads a whole string of decimal digits; false on anything else or on overflow. */
bool sb_parse_number(const char *string, uint64_t *number);
