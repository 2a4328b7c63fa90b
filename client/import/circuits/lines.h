/* A text taken line by line and word by word, in place. */
#pragma once

#include "client/import/reader.h"

typedef struct {
    char *rest;
    uint32_t passed; /* lines before `rest` */
    uint32_t number; /* of the current line */
    SB_VEC(char *) words;
    bool never_joined; /* a last backslash is only text */
} sb_lines;

/* The next line that is not blank, trimmed; NULL at the end. */
char *sb_lines_take(sb_lines *lines);

/* Moves to the next line that has words. `#` starts a comment, and a last backslash joins the next
 * line on. False at the end. Release `words` with sb_vec_free. */
bool sb_lines_next(sb_lines *lines);
