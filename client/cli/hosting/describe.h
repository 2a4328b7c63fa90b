/* A task and an attempt at it, as commands print them. */
#pragma once

#include "client/cli/command.h"
#include "common/wire/task.h"

/* A percentage; null if `total` is 0. */
json_t *sb_score_json(uint64_t correct, uint64_t total);

/* Sets `attempt`, `state`, the counts and `score`, a percentage; null where there is none. */
void sb_describe_attempt(json_t *object, const sb_attempt_report *attempt);

/* Sets `kind`, `inputs` and the rules; a limit is null where there is none. */
void sb_describe_task(json_t *object, const sb_task *task);

/* Prints an object as --json says, and releases it. */
void sb_print_object(const sb_args *args, json_t *object);

/* The same for an array of rows, with a note in place of an empty table. */
void sb_print_rows(const sb_args *args, json_t *rows, const char *const *columns,
                   const char *if_none);
