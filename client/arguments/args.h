/* Reading a command line against lists of options, for the commands and for sibyl_open. */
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
    SB_OPTION_LISTS = 8
};

typedef struct {
    const char *name;      /* one word or two, such as "target add" */
    const char *arguments; /* such as "NAME [WORD...]"; the leading names in capitals are counted */
    const sb_option *const *options; /* SB_OPTION_LISTS lists, or fewer and then NULL */
} sb_syntax;

typedef SB_VEC(const sb_option *) sb_option_set;

/* Those of the lists, then --json and --help. The caller frees the vector. */
sb_option_set sb_options_gather(const sb_option *const *lists);

/* Reads `argv[1]` onwards, and reorders them. The caller releases args->given in any case. */
sb_status sb_args_parse(const sb_syntax *syntax, int argc, char **argv, sb_args *args,
                        sb_error *error);

/* NULL if the option was not given. */
const char *sb_args_text(const sb_args *args, const char *name);
bool sb_args_flag(const sb_args *args, const char *name);
/* Leaves `*number` as it is if the option was not given. */
sb_status sb_args_number(const sb_args *args, const char *name, uint64_t least, uint64_t most,
                         uint64_t *number, sb_error *error);

/* Refuses the first of `list` that was given, as "--NAME WHY". */
sb_status sb_args_refuse(const sb_args *args, const sb_option *list, const char *why,
                         sb_error *error);
