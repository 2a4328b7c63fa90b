/* Fetching a file that the server has made. */
#pragma once

#include "client/cli/command.h"

#include <sys/types.h>

/* Makes a call whose reply names a `file`, saves that at `path`, which must be new, and has the
 * server remove its copy. A failure leaves no file. The caller releases `*reply`. */
sb_status sb_download(const sb_args *args, const char *call, const char *path, mode_t mode,
                      json_t **reply, sb_error *error);
