/* A query log, a line at a time. */
#pragma once

#include "common/base/json.h"

typedef enum {
    SB_LOGGED_MEMBERSHIP,
    SB_LOGGED_CONTINUATION,
    SB_LOGGED_EQUIVALENCE,
} sb_logged_type;

typedef struct {
    size_t line;
    sb_logged_type type;
    const json_t *word;   /* or the counterexample; NULL if an equivalence query succeeded */
    const json_t *answer; /* a counterexample may come without one */
    json_int_t size;      /* of a hypothesis */
} sb_logged;

typedef sb_status sb_log_visitor(void *context, const sb_logged *query, sb_error *error);

/* Passes over lines of other types, and a last line that was cut short, which sets `*torn`. Errors
 * give the path and the line. */
sb_status sb_log_read(const char *path, sb_log_visitor *visit, void *context, bool *torn,
                      sb_error *error);
