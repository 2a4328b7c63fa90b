/* A contest file on the organiser's disk. */
#pragma once

#include "client/cli/command.h"
#include "common/contest/definition.h"

/* Resolves its zone, imports its models, and parses it.
 * `known` holds models that are not to be looked for, or is NULL. */
sb_status sb_contest_file_read(const char *path, json_t *known, sb_definition *definition,
                               sb_error *error);

/* Sends the file that the command names as `file` in this call, and shows the contest. */
sb_status sb_contest_file_send(const sb_args *args, const char *call, sb_error *error);

/* A source as a file names it: a model's path starts from that file's folder. The caller frees it.
 */
char *sb_source_beside(const char *file, const char *source);
