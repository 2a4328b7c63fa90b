/* A CSV file as a spreadsheet saves it: any usual delimiter, and perhaps a title over the header.
 */
#pragma once

#include "common/base/json.h"

#define SB_NO_COLUMN SIZE_MAX

typedef struct {
    json_t *rows;  /* those that are not blank, each {line, fields} */
    size_t header; /* SIZE_MAX if no row is one */
} sb_sheet;

/* The header is the first row that `is_header` accepts, when that is tried as `sheet->header`. On
 * failure there is nothing to free. */
sb_status sb_sheet_read(const char *path, bool (*is_header)(const sb_sheet *sheet), sb_sheet *sheet,
                        sb_error *error);
void sb_sheet_free(sb_sheet *sheet);

size_t sb_sheet_height(const sb_sheet *sheet);
size_t sb_sheet_width(const sb_sheet *sheet, size_t row);
json_int_t sb_sheet_line(const sb_sheet *sheet, size_t row);

/* Lends a field, without the spaces round it; "" if there is none. */
const char *sb_sheet_field(const sb_sheet *sheet, size_t row, size_t column);

/* The column under the earliest of the NULL-terminated `headings` that is there, in any case. */
size_t sb_sheet_find(const sb_sheet *sheet, const char *const *headings);
#define sb_sheet_column(sheet, ...) sb_sheet_find(sheet, (const char *const[]){__VA_ARGS__, NULL})

/* Refuses a row that has spilled past the header. */
sb_status sb_sheet_check_row(const sb_sheet *sheet, size_t row, sb_error *error);

/* Refuses text that is no name of a team or a person. */
sb_status sb_sheet_check_name(const char *name, sb_error *error);
