/* A command of `sibyl`. To add one, define `const sb_command sb_command_NAME` and add NAME to
 * `commands` in its folder's meson.build. */
#pragma once

#include "client/arguments/args.h"

typedef struct {
    const char *name, *arguments;              /* as in sb_syntax */
    const char *summary;                       /* one line */
    const char *details;                       /* optional, for --help */
    const char *examples;                      /* a line each */
    const sb_option *options[SB_OPTION_LISTS]; /* every command also has --json and --help */
    /* SB_USAGE exits with 2, any other failure with 1. A message that is not empty is printed. */
    sb_status (*run)(const sb_args *args, sb_error *error);
} sb_command;
