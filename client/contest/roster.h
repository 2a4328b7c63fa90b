/* A list of teams, as a spreadsheet saves it (docs/guide/run-a-contest.md). */
#pragma once

#include "common/base/json.h"

/* An array of {name, ranked?, details}, where `details` holds the other columns. The caller
 * releases it. Errors give the line. */
sb_status sb_roster_read(const char *path, json_t **teams, sb_error *error);
