/* Reading a command line, for main.c. */
#pragma once

#include "client/cli/command.h"

typedef SB_VEC(const sb_option *) sb_option_set;

/* The command's own options, then those that every command has. The caller frees the vector. */
sb_option_set sb_command_options(const sb_command *command);

/* Reads `argv[1]` onwards, and reorders them. The caller releases args->given in any case. */
sb_status sb_args_parse(const sb_command *command, int argc, char **argv, sb_args *args,
                        sb_error *error);
