/* A filter that writes each query that reaches the teacher as a line of JSON
 * (docs/reference/runs.md).
 *
 * A continued query is logged as one whole word. If an equivalence query came between its pieces,
 * the longer word follows on a line of type `continuation`. */
#pragma once

#include "common/oracle/oracle.h"

/* Creates the file. An earlier one is set aside (sb_file_set_aside), or failing that added to.
 * Borrows `below`. A failed write fails the query that met it. */
sb_status sb_log_open(const char *path, sb_oracle *below, sb_oracle **log, sb_error *error);

/* Logs a query that did not pass through the filter. */
sb_status sb_log_add(sb_oracle *oracle, sb_word word, bool continued, sb_word answer);

/* Writes what is still held back. Call it before freeing the filter. */
sb_status sb_log_flush(sb_oracle *log);
