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
    const char *prefixes; /* a 0 or 1 for each prefix of the word, or NULL */
    json_int_t size;      /* of a hypothesis */
} sb_logged;

typedef sb_status sb_log_visitor(void *context, const sb_logged *query, sb_error *error);

/* What is passed over. */
typedef struct {
    json_int_t other_lines; /* of other types */
    bool torn;              /* the last line was cut short */
} sb_log_rest;

/* Errors give the path and the line. */
sb_status sb_log_read(const char *path, sb_log_visitor *visit, void *context, sb_log_rest *rest,
                      sb_error *error);
