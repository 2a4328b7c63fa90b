/* What --help prints. */
#pragma once

#include "client/cli/command.h"

#include <stdio.h>

/* Lists those of the NULL-terminated commands whose names start with `prefix`. */
void sb_help_list(FILE *stream, const sb_command *const *commands, const char *prefix);

/* `sibyl help NAME` lists a group's commands. */
typedef struct {
    const char *name, *title;
} sb_command_group;

/* `groups` has an entry for each command, and the commands of one group are neighbours. */
void sb_help_overview(FILE *stream, const sb_command *const *commands,
                      const sb_command_group *groups);

/* Lists the named group, or "all". False if there is no such group. */
bool sb_help_group(const sb_command *const *commands, const sb_command_group *groups,
                   const char *name);

void sb_help_command(const sb_command *command);
