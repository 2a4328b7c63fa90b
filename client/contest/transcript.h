/* Turns the lines of `attempt.record`, which hold continued words in pieces, into a query log's. */
#pragma once

#include "common/base/json.h"

typedef struct {
    json_t *ready;  /* finished lines, for the caller to take */
    json_t *held;   /* a line whose word may yet grow, or NULL */
    json_t *latest; /* each session's last word, whole */
} sb_transcript;

sb_transcript sb_transcript_new(void);
void sb_transcript_free(sb_transcript *transcript);

/* It may change the line, and keep a reference to it. */
void sb_transcript_add(sb_transcript *transcript, json_t *line);

/* Makes the held line ready. */
void sb_transcript_flush(sb_transcript *transcript);
