/* Splits a CSV file into rows and fields, and finds its header. */
#include "client/contest/sheet.h"

#include "common/base/file.h"

#include <csv.h>
#include <ctype.h>
#include <strings.h>
#include <unictype.h>
#include <unistr.h>

enum {
    /* Limit (contests): bytes in a roster's CSV file. */
    SB_MAX_ROSTER_FILE = 16 << 20 /* no call could carry more */
};

/* The file as one delimiter splits it. */
typedef struct {
    sb_sheet sheet;
    json_t *fields;
    bool blank;
    json_int_t line;
    bool broken; /* by a quotation mark, at `line` */
} reading;

static bool is_space(ucs4_t character) {
    return uc_is_property_white_space(character) || character == 0x200B || character == 0xFEFF;
}

static void add_field(void *bytes, size_t size, void *context) {
    reading *read = context;
    const uint8_t *start = bytes, *end = start + size;
    ucs4_t character;
    for (int width; start < end && (width = u8_mbtouc(&character, start, (size_t)(end - start))) &&
                    is_space(character);)
        start += width;
    for (const uint8_t *last; (last = u8_prev(&character, end, start)) && is_space(character);)
        end = last;
    read->blank = read->blank && start == end;
    json_array_append_new(read->fields,
                          json_stringn(size ? (const char *)start : "", (size_t)(end - start)));
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    reading *read = context;
    if (!read->blank)
        json_array_append_new(read->sheet.rows,
                              json_pack("{sI sO}", "line", read->line, "fields", read->fields));
    json_decref(read->fields);
    read->fields = json_array();
    read->blank = true;
}

static const json_t *fields_of(const sb_sheet *sheet, size_t row) {
    return json_object_get(json_array_get(sheet->rows, row), "fields");
}

size_t sb_sheet_height(const sb_sheet *sheet) {
    return json_array_size(sheet->rows);
}

size_t sb_sheet_width(const sb_sheet *sheet, size_t row) {
    return json_array_size(fields_of(sheet, row));
}

json_int_t sb_sheet_line(const sb_sheet *sheet, size_t row) {
    return sb_json_integer(json_array_get(sheet->rows, row), "line");
}

const char *sb_sheet_field(const sb_sheet *sheet, size_t row, size_t column) {
    const char *text = json_string_value(json_array_get(fields_of(sheet, row), column));
    return text ? text : "";
}

size_t sb_sheet_find(const sb_sheet *sheet, const char *const *headings) {
    for (; *headings; headings++)
        for (size_t column = 0; column < sb_sheet_width(sheet, sheet->header); column++)
            if (!strcasecmp(sb_sheet_field(sheet, sheet->header, column), *headings))
                return column;
    return SB_NO_COLUMN;
}

sb_status sb_sheet_check_row(const sb_sheet *sheet, size_t row, sb_error *error) {
    for (size_t i = sb_sheet_width(sheet, sheet->header); i < sb_sheet_width(sheet, row); i++)
        if (*sb_sheet_field(sheet, row, i))
            return sb_fail(error, SB_INVALID,
                           "`%s` is under no heading; put quotes round a value that holds the "
                           "delimiter",
                           sb_sheet_field(sheet, row, i));
    return SB_OK;
}

sb_status sb_sheet_check_name(const char *name, sb_error *error) {
    if (!name[strspn(name, "`-= ")])
        return sb_fail(error, SB_INVALID, "`%s` looks like a ruled line, not a name", name);
    for (const char *at = name; *at; at++)
        if (iscntrl((unsigned char)*at))
            return sb_fail(error, SB_INVALID, "the name `%s` holds a control character", name);
    return SB_OK;
}

static void find_header(sb_sheet *sheet, bool (*is_header)(const sb_sheet *)) {
    for (sheet->header = 0; sheet->header < sb_sheet_height(sheet); sheet->header++)
        if (is_header(sheet))
            return;
    sheet->header = SIZE_MAX;
}

/* Fed a line at a time, to know the lines' numbers. */
static reading split(const char *text, unsigned char delimiter,
                     bool (*is_header)(const sb_sheet *)) {
    reading read = {{json_array()}, json_array(), .blank = true};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, delimiter);
    while (*text && !read.broken) {
        size_t size = strcspn(text, "\r\n");
        size += !strncmp(text + size, "\r\n", 2) ? 2 : text[size] != '\0';
        read.line++;
        read.broken = csv_parse(&parser, text, size, add_field, end_row, &read) != size;
        text += size;
    }
    read.broken = read.broken || csv_fini(&parser, add_field, end_row, &read) != 0;
    csv_free(&parser);
    json_decref(read.fields);
    find_header(&read.sheet, is_header);
    return read;
}

/* Spreadsheets use whichever delimiter their locale likes: it is the one that shows a header. */
static reading split_by_header(const char *text, bool (*is_header)(const sb_sheet *)) {
    reading best = split(text, ',', is_header);
    for (const char *delimiter = ";\t"; *delimiter; delimiter++) {
        reading other = split(text, (unsigned char)*delimiter, is_header);
        bool wider = sb_sheet_width(&other.sheet, other.sheet.header) >
                     sb_sheet_width(&best.sheet, best.sheet.header);
        sb_sheet_free(wider ? &best.sheet : &other.sheet);
        best = wider ? other : best;
    }
    return best;
}

static sb_status parse(sb_text *text, bool (*is_header)(const sb_sheet *), sb_sheet *sheet,
                       sb_error *error) {
    if (text->count > SB_MAX_ROSTER_FILE)
        return sb_fail(error, SB_LIMIT, "it is over the limit of %d MiB for a roster",
                       SB_MAX_ROSTER_FILE >> 20);
    if (!sb_is_text(sb_text_string(text), text->count))
        return sb_fail(error, SB_INVALID,
                       "this is not UTF-8 text; save the sheet as \"CSV UTF-8\"");
    reading read = split_by_header(text->items, is_header);
    *sheet = read.sheet;
    if (!read.broken)
        return SB_OK;
    sb_sheet_free(sheet);
    return sb_fail(error, SB_INVALID,
                   "line %lld: a quotation mark is out of place or never closed; within "
                   "quotes, write one as \"\"",
                   read.line);
}

sb_status sb_sheet_read(const char *path, bool (*is_header)(const sb_sheet *), sb_sheet *sheet,
                        sb_error *error) {
    sb_text text = {0};
    sb_status status = sb_file_read_text(path, &text, error);
    if (status == SB_OK && (status = parse(&text, is_header, sheet, error)) != SB_OK)
        sb_error_locate(error, "%s", path);
    sb_vec_free(&text);
    return status;
}

void sb_sheet_free(sb_sheet *sheet) {
    json_decref(sheet->rows);
}
