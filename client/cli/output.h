/* What commands print. Control characters in users' text never reach the terminal. */
#pragma once

#include "client/arguments/print.h"
#include "client/cli/command.h"

/* Prints `json` on one line, and releases it. */
void sb_print_json(json_t *json);

/* Prints an array of objects as aligned columns, one for each of the NULL-terminated `keys`. */
void sb_print_table(const json_t *rows, const char *const *keys);

/* The same as CSV. */
void sb_print_csv(const json_t *rows, const char *const *keys);

/* Prints an object's members, one a line, with their values aligned. */
void sb_print_fields(const json_t *object);

/* Prints an object as --json says, and releases it. */
void sb_print_object(const sb_args *args, json_t *object);

/* The same for an array of rows, with a note in place of an empty table. */
void sb_print_rows(const sb_args *args, json_t *rows, const char *const *columns,
                   const char *if_none);

/* The same for a result that a person needs only as a note. */
__attribute__((format(printf, 3, 4))) void sb_report_done(const sb_args *args, json_t *result,
                                                          const char *format, ...);
