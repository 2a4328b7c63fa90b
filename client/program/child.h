/* A shell command with which we exchange lines. No wait is endless, and a failed one says why. */
#pragma once

#include "client/program/program.h"
#include "common/base/text.h"

/* Limit (commands): bytes in a line from a learner's program. */
#define SB_MAX_PROGRAM_LINE (256U << 20)

typedef struct sb_child sb_child;

/* Borrows `settings` and `error`. */
sb_status sb_child_start(const sb_program_settings *settings, sb_error *error, sb_child **started);

/* Sends `message` and lends the next line that is not blank, less its end, until the next call.
 * SB_NOT_FOUND if the program has ended. */
sb_status sb_child_exchange(sb_child *child, const sb_text *message, const char **line,
                            size_t *size);

/* The same, but it closes the program's input after the message, and does not wait long. */
sb_status sb_child_part(sb_child *child, const sb_text *message, const char **line, size_t *size);

/* Sends a short `farewell` if given, closes the program's input, gives it a moment to end by
 * itself, and kills what is left. Takes a NULL child. */
void sb_child_free(sb_child *child, const sb_text *farewell);
