/* A command of `sibyl`. To add one, define `const sb_command sb_command_NAME` and add NAME to
 * `commands` in its folder's meson.build. */
#pragma once

#include "client/arguments/args.h"

/* All that a command does, if it only makes one call to the server and shows the result. */
typedef struct {
    const char *name;
    const char *keys[3];     /* for the command's words; see sb_args_pack */
    bool needs_reason;       /* it is refused without --reason */
    const char *columns[10]; /* if the result is a table; the last must stay NULL */
    const char *note;        /* shown in place of any other result, or of an empty table */
} sb_plain_call;

sb_status sb_plain_call_run(const sb_plain_call *call, const sb_args *args, sb_error *error);

typedef struct {
    const char *name, *arguments;              /* as in sb_syntax */
    const char *summary;                       /* one line */
    const char *details;                       /* optional, for --help */
    const char *examples;                      /* a line each */
    const sb_option *options[SB_OPTION_LISTS]; /* every command also has --json and --help */
    /* SB_USAGE exits with 2, any other failure with 1. A message that is not empty is printed. */
    sb_status (*run)(const sb_args *args, sb_error *error);
    sb_plain_call call; /* in place of `run` */
} sb_command;
