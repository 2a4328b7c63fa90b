/* CSV for spreadsheets. */
#pragma once

#include "common/base/json.h"

/* Appends one quoted field. Text that a spreadsheet would run as a formula gets a leading
 * apostrophe. */
void sb_csv_add_text(sb_text *csv, const char *text);

/* Appends a line of the NULL-terminated `keys`, as above unless they are plain names. */
void sb_csv_add_header(sb_text *csv, const char *const *keys);

/* Appends a line of those members of `object`: strings as above, numbers and booleans bare, null or
 * a missing member as an empty field. */
void sb_csv_add_row(sb_text *csv, const json_t *object, const char *const *keys);

/* Appends a header, and a line for each object of `rows`. */
void sb_csv_add_table(sb_text *csv, const json_t *rows, const char *const *keys);
