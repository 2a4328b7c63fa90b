/* Lines to and from one instance of a live system, a program or a socket. Only opening and closing
 * wait; the caller polls. */
#pragma once

#include "client/program/child.h"
#include "client/program/line_buffer.h"
#include "client/system/settings.h"

#include <poll.h>

/* Zeroed is closed. It stays where it was opened. */
typedef struct {
    bool is_open;
    double opened; /* when, by sb_seconds */
    sb_program_settings program;
    sb_child *child; /* NULL for a socket */
    int input, output;
    sb_text unsent;
    size_t sent;
    sb_line_buffer received;
} sb_channel;

/* A program finds `number` in SIBYL_JOB. */
sb_status sb_channel_open(sb_channel *channel, const sb_system_settings *settings, uint32_t number,
                          sb_error *error);

/* Ends every process of a program: at once, or if `gently` after a moment to end by itself. */
void sb_channel_close(sb_channel *channel, bool gently);

/* Starts to send what the caller has put in `unsent`, and a newline. */
void sb_channel_send(sb_channel *channel);

/* What to poll for, and what to do once that has come. */
struct pollfd sb_channel_wish(const sb_channel *channel);
void sb_channel_pump(sb_channel *channel);

/* Why nothing more will come, as in "exited with status 3". The caller frees it. */
char *sb_channel_describe_end(sb_channel *channel);
