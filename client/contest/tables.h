/* Results as CSV. */
#pragma once

#include "common/base/json.h"

/* Appends a row a team, with a column for each cell's score. */
void sb_standings_to_csv(const json_t *standings, sb_text *csv);

/* Whether any of the objects has the key, and so needs its column. */
bool sb_rows_have(const json_t *rows, const char *key);
