/* Indented tables for a terminal. A grid is a JSON array of lines, each an array of strings. */
#pragma once

#include "common/base/json.h"
#include "common/model/signature.h"

#define SB_INDENT "    "

void sb_grid_add_line(json_t *grid);
/* Adds a cell to the last line. */
__attribute__((format(printf, 2, 3))) void sb_grid_add(json_t *grid, const char *format, ...);
/* Releases the grid, whose first line must be the longest. */
void sb_grid_print(json_t *grid);

/* A machine's table, in which a successor may be SB_NONE. An explained run's `step`, if given, adds
 * the access strings and marks what changed. */
void sb_print_machine(const sb_signature *signature, const sb_machine *machine, const json_t *step);
