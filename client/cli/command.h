/* A command of `sibyl`. To add one, define `const sb_command sb_command_NAME` in NAME.c and add
 * NAME to `commands` in its folder's meson.build. */
#pragma once

#include "common/base/json.h"

typedef struct {
    const char *name;  /* without the dashes; NULL ends a list */
    const char *value; /* what the help calls its value; NULL for a flag */
    const char *help;
} sb_option;

typedef struct {
    char **words; /* what is left after the command's name and the options */
    size_t count;
    json_t *given; /* each option given, with its last value */
} sb_args;

enum {
    SB_ANY_NUMBER = -1,
    SB_MAX_OPTION_LISTS = 6
};

typedef struct {
    const char *name;      /* one word or two, such as "target add" */
    const char *arguments; /* such as "NAME SOURCE" */
    int least, most;       /* how many arguments; `most` may be SB_ANY_NUMBER */
    const char *summary;   /* one line */
    const char *details;   /* optional, for --help */
    const char *examples;  /* a line each */
    const sb_option *options[SB_MAX_OPTION_LISTS]; /* every command also has --json and --help */
    /* SB_USAGE exits with 2, any other failure with 1. A message that is not empty is printed. */
    sb_status (*run)(const sb_args *args, sb_error *error);
} sb_command;

/* NULL if the option was not given. */
const char *sb_args_text(const sb_args *args, const char *name);
bool sb_args_flag(const sb_args *args, const char *name);
/* Leaves `*number` as it is if the option was not given. */
sb_status sb_args_number(const sb_args *args, const char *name, uint64_t least, uint64_t most,
                         uint64_t *number, sb_error *error);
