/* What --help prints. */
#pragma once

#include "client/cli/command.h"

#include <stdio.h>

/* Lists those of the NULL-terminated commands whose names start with `prefix`. */
void sb_help_list(FILE *stream, const sb_command *const *commands, const char *prefix);

/* `headings` has one for each command; neighbours with the same one form a group. */
void sb_help_overview(FILE *stream, const sb_command *const *commands, const char *const *headings);
void sb_help_command(const sb_command *command);
