/* The file formats that Sibyl reads, as rows of one table. */
#pragma once

#include "client/import/circuits/netlist.h"

typedef struct {
    const char *extension;   /* NULL ends the table */
    const char *openings[4]; /* how its text starts, for a file with no known extension */
    sb_reader *read;
    sb_circuit_reader *read_circuit;
    bool raw; /* the reader wants the bytes as they are */
} sb_format_row;

/* Both give NULL if the format is unknown. An extension may be in either case. */
const sb_format_row *sb_format_of_path(const char *path);
const sb_format_row *sb_format_of_text(const char *text);

/* What to say after "this is" of a file in a format that Sibyl does not read. NULL if it is none
 * that Sibyl can name. It is a guess, so it only explains why a read failed. */
const char *sb_foreign_format(const char *path, const char *text);
