/* A file of rows is text: a line that names the format, a line of column names, then the rows, with
 * tabs between their cells. No cell holds a control character. */
#include "client/bench/rows.h"

#include "common/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    ID_DIGITS = 16 /* 64 bits in hexadecimal */
};

static const char format_line[] = "sibyl rows 1";

const char *sb_column_name(sb_column column) {
    static const char *const names[] = {
#define X(id, name) name,
        SB_COLUMNS(X)
#undef X
    };
    return names[column];
}

double sb_row_number(const sb_row *row, sb_column column) {
    uint64_t whole;
    const char *cell = row->cells[column];
    double number = !*cell                          ? NAN
                    : sb_parse_number(cell, &whole) ? (double)whole
                                                    : strtod(cell, NULL);
    return number >= 0 && number < 0x1p62 ? number : NAN; /* no count or time is outside that */
}

typedef struct {
    const sb_suite *suite;
    sb_rows *rows;
    sb_map latest; /* by the group of a server's target: the run whose row was read last */
    sb_map index_by_id;
    sb_ids layout; /* the column at each place in a line; SB_COLUMN_COUNT for one unknown here */
} row_reader;

static void read_layout(row_reader *reader, char *line) {
    reader->layout.count = 0;
    for (const char *name; (name = strsep(&line, "\t"));) {
        sb_column column = 0;
        while (column < SB_COLUMN_COUNT && strcmp(name, sb_column_name(column)) != 0)
            column++;
        sb_vec_push(&reader->layout, column);
    }
}

static int standing(const sb_row *row) {
    return 2 * sb_row_is_current(row) + sb_row_succeeded(row);
}

static uint64_t machine_of(const sb_row *row) {
    return strtoull(row->cells[SB_C_TARGET_HASH], NULL, 16);
}

static void keep_row(row_reader *reader, uint32_t index, const sb_row *row) {
    sb_suite_run run = sb_suite_run_at(reader->suite, index);
    sb_row *kept = &reader->rows->items[index];
    bool replaced = false;
    if (run.target->origin == SB_HOSTED) {
        if (run.target->served && run.target->served != machine_of(row))
            return;
        replaced = sb_row_exists(kept) && machine_of(kept) != machine_of(row);
        *sb_map_at(&reader->latest, run.group) = index;
    }
    reader->rows->found = true;
    if (replaced || standing(row) >= standing(kept))
        *kept = *row;
}

static void drop_replaced(const row_reader *reader) {
    sb_row *rows = reader->rows->items;
    for (size_t index = 0; reader->latest.count && index < reader->suite->runs; index++) {
        uint32_t latest = sb_map_get(&reader->latest, sb_suite_run_at(reader->suite, index).group);
        if (latest != SB_NONE && sb_row_exists(&rows[index]) &&
            machine_of(&rows[index]) != machine_of(&rows[latest]))
            rows[index] = (sb_row){0};
    }
}

/* For a row that does not say, as none of 0.2.0 does: what its other cells prove. */
static const char *infer_correct(const sb_row *row) {
    if (*row->cells[SB_C_EXACT])
        return row->cells[SB_C_EXACT];
    bool other_size = *row->cells[SB_C_TARGET_SIZE] &&
                      strcmp(row->cells[SB_C_SIZE], row->cells[SB_C_TARGET_SIZE]) != 0;
    bool erred = sb_row_number(row, SB_C_ACCURACY) < 1 || sb_row_number(row, SB_C_SCORE) < 1;
    return other_size || erred ? "false" : "";
}

/* A wrong model loses at least one of the 1,800 test words. 0.2.0 did not see to that, in its rows
 * or as a server. */
static void deny_full_marks(sb_row *row) {
    static const sb_column marks[] = {SB_C_ACCURACY, SB_C_SCORE};
    for (size_t i = 0; i < SB_COUNT(marks); i++)
        if (sb_row_number(row, marks[i]) >= 1)
            row->cells[marks[i]] = "0.999444";
    for (char *full = (char *)row->cells[SB_C_CURVE]; (full = strstr(full, ":1.000"));)
        memcpy(full, ":0.999", strlen(":0.999")); // NOLINT(bugprone-not-null-terminated-result)
}

static void complete(sb_rows *rows, sb_row *row) {
    if (!sb_row_succeeded(row))
        row->cells[SB_C_CORRECT] = "false";
    else if (!*row->cells[SB_C_CORRECT])
        row->cells[SB_C_CORRECT] = infer_correct(row);
    if (!strcmp(row->cells[SB_C_CORRECT], "false"))
        deny_full_marks(row);
    if (*row->cells[SB_C_COST])
        return;
    double cost = sb_row_number(row, SB_C_RESETS) + sb_row_number(row, SB_C_SYMBOLS);
    if (isnan(cost))
        return;
    sb_vec_push(&rows->texts, (sb_text){0});
    sb_text_add_number(&sb_vec_last(&rows->texts), (uint64_t)cost);
    row->cells[SB_C_COST] = sb_text_string(&sb_vec_last(&rows->texts));
}

/* A row that a kill cut short is passed over, and so its run is done again. */
static void read_row(row_reader *reader, char *line) {
    sb_row row;
    for (sb_column column = 0; column < SB_COLUMN_COUNT; column++)
        row.cells[column] = "";
    for (size_t place = 0; line && place < reader->layout.count; place++) {
        const char *cell = strsep(&line, "\t");
        if (reader->layout.items[place] < SB_COLUMN_COUNT)
            row.cells[reader->layout.items[place]] = cell;
    }
    if (line || strlen(row.cells[SB_C_ID]) != ID_DIGITS)
        return;
    uint32_t index = sb_map_get(&reader->index_by_id, strtoull(row.cells[SB_C_ID], NULL, 16));
    if (index != SB_NONE)
        keep_row(reader, index, &row);
}

/* Each sweep that opens the file writes the two heading lines again, as its columns may differ. */
static sb_status read_file(row_reader *reader, const char *path, sb_error *error) {
    sb_vec_push(&reader->rows->texts, (sb_text){0});
    sb_text *contents = &sb_vec_last(&reader->rows->texts);
    SB_TRY(sb_file_read(path, contents, error));
    reader->layout.count = 0;
    bool heading = false;
    for (char *line = contents->items, *last = line + contents->count; line < last;) {
        char *end = memchr(line, '\n', (size_t)(last - line));
        end = end ? end : last;
        *end = '\0';
        if (heading)
            read_layout(reader, line);
        else
            read_row(reader, line);
        heading = !strcmp(line, format_line);
        line = end + 1;
    }
    return SB_OK;
}

static sb_status for_each_file(const char *folder, row_reader *reader,
                               sb_status (*visit)(row_reader *, const char *, sb_error *),
                               sb_error *error) {
    char *runs = sb_format("%s/runs", folder);
    sb_names paths = sb_folder_list(runs, "*-of-*.tsv");
    sb_status status = SB_OK;
    for (uint32_t i = 0; status == SB_OK && i < paths.count; i++)
        status = visit(reader, sb_names_at(&paths, i), error);
    sb_names_free(&paths);
    free(runs);
    return status;
}

sb_status sb_rows_read(const char *folder, const sb_suite *suite, sb_rows *rows, sb_error *error) {
    *rows = (sb_rows){.items = sb_alloc(suite->runs, sizeof *rows->items)};
    row_reader reader = {.suite = suite, .rows = rows};
    for (uint32_t index = 0; index < suite->runs; index++) {
        sb_suite_run run = sb_suite_run_at(suite, index);
        *sb_map_at(&reader.index_by_id, sb_suite_run_id(&run)) = index;
    }
    sb_status status = for_each_file(folder, &reader, read_file, error);
    drop_replaced(&reader);
    for (sb_row *row = rows->items; row < rows->items + suite->runs; row++)
        if (sb_row_exists(row))
            complete(rows, row);
    sb_map_free(&reader.latest);
    sb_map_free(&reader.index_by_id);
    sb_vec_free(&reader.layout);
    return status;
}

static sb_status open_locked(const char *path, int *file, sb_error *error) {
    *file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (*file < 0)
        return sb_file_fail(error, "write", path);
    if (lockf(*file, F_TLOCK, 0) != 0 && (errno == EAGAIN || errno == EACCES))
        return sb_fail(error, SB_CONFLICT, "another sweep is writing %s", path);
    return SB_OK;
}

static sb_status discard_file(row_reader *unused, const char *path, sb_error *error) {
    (void)unused;
    int file;
    sb_status status = open_locked(path, &file, error);
    if (status == SB_OK && unlink(path) != 0)
        status = sb_file_fail(error, "remove", path);
    if (file >= 0)
        close(file);
    return status;
}

sb_status sb_rows_discard(const char *folder, sb_error *error) {
    return for_each_file(folder, NULL, discard_file, error);
}

void sb_rows_free(sb_rows *rows) {
    for (size_t i = 0; i < rows->texts.count; i++)
        sb_vec_free(&rows->texts.items[i]);
    sb_vec_free(&rows->texts);
    free(rows->items);
}

/* Releases `lines`. */
static sb_status append(const sb_row_file *file, sb_text *lines, sb_error *error) {
    errno = ENOSPC; /* what a short write means */
    bool whole = write(file->file, lines->items, lines->count) == (ssize_t)lines->count;
    int cause = errno;
    sb_vec_free(lines);
    return whole ? SB_OK
                 : sb_fail(error, SB_IO, "cannot write %s: %s", file->path, strerror(cause));
}

static sb_status begin_file(sb_row_file *file, sb_error *error) {
    SB_TRY(sb_make_parents(file->path, 0777, error));
    SB_TRY(open_locked(file->path, &file->file, error));
    sb_text heading = {0};
    sb_text_printf(&heading, "\n%s\n", format_line);
    for (sb_column column = 0; column < SB_COLUMN_COUNT; column++)
        sb_text_printf(&heading, "%s%c", sb_column_name(column), column == SB_C_ID ? '\n' : '\t');
    return append(file, &heading, error);
}

sb_status sb_row_file_open(const char *folder, uint64_t part, uint64_t parts, sb_row_file *file,
                           sb_error *error) {
    *file =
        (sb_row_file){-1, sb_format("%s/runs/%" PRIu64 "-of-%" PRIu64 ".tsv", folder, part, parts)};
    return begin_file(file, error);
}

void sb_row_file_close(sb_row_file *file) {
    if (file->file >= 0)
        close(file->file);
    free(file->path);
}

static void add_cell(sb_text *line, const json_t *value) {
    size_t start = line->count;
    if (json_is_string(value)) {
        sb_text_add(line, json_string_value(value));
        sb_string_defuse(line->items + start);
    } else if (json_is_integer(value))
        sb_text_add_number(line, (uint64_t)json_integer_value(value));
    else if (json_is_real(value))
        sb_text_printf(line, "%.6f", json_real_value(value));
    else if (json_is_boolean(value))
        sb_text_add(line, json_is_true(value) ? "true" : "false");
}

sb_status sb_row_file_add(const sb_row_file *file, json_t *row, sb_error *error) {
    sb_text line = {0};
    for (sb_column column = 0; column < SB_COLUMN_COUNT; column++) {
        add_cell(&line, json_object_get(row, sb_column_name(column)));
        sb_text_add(&line, column == SB_C_ID ? "\n" : "\t");
    }
    json_decref(row);
    return append(file, &line, error);
}
