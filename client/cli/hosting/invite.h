#pragma once

#include "client/cli/command.h"

/* Makes a call that issues a token, and prints the result with its invitation. It releases
 * `arguments`. */
sb_status sb_invite_team(const sb_args *args, const char *call, json_t *arguments, sb_error *error);
