/* A course's students, as Moodle or Canvas exports them (docs/reference/labs.md). */
#pragma once

#include "client/contest/sheet.h"

/* Whether the header names people, and has IDs or addresses to tell them apart. */
bool sb_students_header(const sb_sheet *sheet);

/* Whether it is a Canvas gradebook's. */
bool sb_students_are_canvas(const sb_sheet *sheet);

/* The columns that say who a student is, as the site needs them back. The caller frees the list. */
typedef SB_VEC(size_t) sb_columns;
sb_columns sb_students_columns(const sb_sheet *sheet);

/* An array that the caller releases. Each student has her `row` in the sheet, her `name`, a `label`
 * (the name, and what tells her from any namesake), and an `id` or an `address` or both. She may
 * have a `reversed` name, a `login`, and her number at `canvas` or in a `moodle` assignment. Errors
 * give the line. */
sb_status sb_students_from(const sb_sheet *sheet, json_t **students, sb_error *error);

/* The same from a file. On success the caller also frees `sheet`. */
sb_status sb_students_read(const char *path, sb_sheet *sheet, json_t **students, sb_error *error);

/* A name with its case, accents, spaces and punctuation taken away, as sites do in the names of
 * files. An address or an ID loses only its case. The caller frees each. */
char *sb_name_key(const char *name);
char *sb_id_key(const char *id);
