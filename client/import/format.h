/* The formats that Sibyl reads and writes, as rows of one table. */
#pragma once

#include "client/import/source.h"

/* What a reader is given. */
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

typedef struct {
    const char *extension; /* NULL ends the table */
    sb_reader *read;
    sb_writer *write;
    unsigned kinds; /* that it can write, a bit each */
} sb_format_row;

extern const sb_format_row sb_formats[];

/* By the extension, in either case; NULL if it is unknown. */
const sb_format_row *sb_format_of_path(const char *path);

/* Adds a line to the source's notes. */
#define sb_source_note(loaded, ...) sb_source_add_note(loaded, sb_format(__VA_ARGS__))
void sb_source_add_note(sb_source *loaded, char *owned_line);
