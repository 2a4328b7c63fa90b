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

/* The rest is for a caller that waits on several programs, and so pumps the pipes itself. */

/* Lends them. Writing never blocks, and raises no SIGPIPE. */
void sb_child_pipes(const sb_child *child, int *input, int *output);
bool sb_child_has_unread_input(const sb_child *child);

/* Closes the program's input. */
void sb_child_hang_up(sb_child *child);
/* sb_child_free will then kill it at once. */
void sb_child_give_up(sb_child *child);

/* Once its output has ended: whether it exited with status 0; whether the shell could not find or
 * run it; and how it ended, as in "exited with status 3", for the caller to free. */
bool sb_child_exited_cleanly(const sb_child *child);
bool sb_child_never_ran(sb_child *child);
char *sb_child_describe_end(sb_child *child);
