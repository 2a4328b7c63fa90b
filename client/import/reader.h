/* What the readers and writers of all formats share. */
#pragma once

#include "client/import/source.h"

typedef struct {
    char *text; /* NUL-terminated; the reader may overwrite it */
    size_t size;
    const sb_source_options *options;
} sb_input;

/* Fills in the model, which need not be minimal, and any notes and care set. The caller frees
 * `loaded` whatever the result, and puts the source's name before an error. */
typedef sb_status sb_reader(const sb_input *input, sb_source *loaded, sb_error *error);

typedef sb_status sb_writer(const sb_signature *signature, const sb_machine *machine, sb_text *text,
                            sb_error *error);

/* Adds a line to the source's notes. */
#define sb_source_note(loaded, ...) sb_source_add_note(loaded, sb_format(__VA_ARGS__))
void sb_source_add_note(sb_source *loaded, char *owned_line);

/* Refuses what stands on a line of the file. */
#define sb_fail_at(error, line, ...)                                                               \
    (sb_error_set(error, __VA_ARGS__), sb_error_locate(error, "line %u", line), SB_INVALID)

/* Whether `word` is in the NULL-terminated list, in either case. */
bool sb_is_among(const char *word, const char *const *list);

/* The bytes in the UTF-8 character that starts here. */
size_t sb_character_size(const char *at);
bool sb_is_one_character(const char *string);

/* The place of `at` in `text`, in characters from 1. */
size_t sb_text_column(const char *text, const char *at);

/* Adds `name`, with a suffix if it is taken. */
uint32_t sb_names_add_fresh(sb_names *names, const char *name);
