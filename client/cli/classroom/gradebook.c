/* `sibyl gradebook`: the marks of labs and homework, in one file for Moodle or Canvas. */
#include "client/cli/classroom/marks.h"
#include "client/cli/output.h"

#include <sys/stat.h>

typedef struct {
    sb_sheet sheet;
    json_t *students;
    json_t *rows;     /* one for each student */
    json_t *possible; /* by heading, what the column is out of; null for the roster's own */
} gradebook;

static void copy_identities(gradebook *book) {
    sb_columns columns = sb_students_columns(&book->sheet);
    for (size_t place = 0; place < json_array_size(book->students); place++) {
        size_t row = (size_t)sb_json_integer(json_array_get(book->students, place), "row");
        json_t *copy = json_object();
        for (size_t i = 0; i < columns.count; i++) {
            const char *heading =
                sb_sheet_field(&book->sheet, book->sheet.header, columns.items[i]);
            json_object_set_new(copy, heading,
                                json_string(sb_sheet_field(&book->sheet, row, columns.items[i])));
            json_object_set_new(book->possible, heading, json_null());
        }
        json_array_append_new(book->rows, copy);
    }
    sb_vec_free(&columns);
}

/* "week-1.csv" and "week-1/marks.csv" both give "week-1". The caller frees it. */
static char *title_of(const char *path) {
    char *whole = sb_strdup(path), *slash = strrchr(whole, '/');
    bool by_folder = slash && !strcmp(slash, "/marks.csv");
    while (by_folder && slash >= whole && *slash == '/')
        *slash-- = '\0';
    char *base = strrchr(whole, '/') ? strrchr(whole, '/') + 1 : whole, *dot = strrchr(base, '.');
    if (dot && !by_folder)
        *dot = '\0';
    char *title = sb_strdup(base[strspn(base, ".")] ? base : "marks");
    sb_string_defuse(title);
    free(whole);
    return title;
}

static sb_status add_item(gradebook *book, const char *path, const char *title, sb_error *error) {
    if (json_object_get(book->possible, title))
        return sb_fail(error, SB_USAGE, "two columns would be headed `%s`; rename %s", title, path);
    json_t *item, *each;
    size_t i;
    SB_TRY(sb_marks_match(path, book->students, &item, error));
    json_object_set(book->possible, title, json_object_get(item, "out of"));
    json_array_foreach(json_object_get(item, "points"), i, each) {
        json_object_set(json_array_get(book->rows, i), title, each);
    }
    json_array_foreach(json_object_get(item, "strangers"), i, each) {
        sb_note("note: %s: `%s` is not on the roster, so that mark is left out", path,
                json_string_value(each));
    }
    if (json_is_null(json_object_get(item, "out of")))
        sb_note("note: %s has no mark for anyone on the roster, so its column is empty", path);
    json_decref(item);
    return SB_OK;
}

static sb_status add_marks(gradebook *book, const char *given, sb_error *error) {
    struct stat about;
    bool is_folder = stat(given, &about) == 0 && S_ISDIR(about.st_mode);
    char *path = sb_format("%s%s", given, is_folder ? "/marks.csv" : ""), *title = title_of(path);
    sb_status status = add_item(book, path, title, error);
    free(title);
    free(path);
    return status;
}

/* Canvas reads what each column is out of from a row above the students. Moodle has no such row. */
static void print_csv(gradebook *book) {
    SB_VEC(const char *) headings = {0};
    const char *heading;
    json_t *most;
    json_object_foreach(book->possible, heading, most) sb_vec_push(&headings, heading);
    sb_vec_push(&headings, NULL);
    if (sb_students_are_canvas(&book->sheet)) {
        json_object_set_new(book->possible, headings.items[0], json_string("Points Possible"));
        json_array_insert(book->rows, 0, book->possible);
    }
    sb_print_csv(book->rows, headings.items);
    sb_vec_free(&headings);
}

static sb_status run(const sb_args *args, sb_error *error) {
    gradebook book;
    SB_TRY(sb_students_read(args->words[0], &book.sheet, &book.students, error));
    book.rows = json_array();
    book.possible = json_object();
    copy_identities(&book);
    sb_status status = SB_OK;
    for (size_t i = 1; status == SB_OK && i < args->count; i++)
        status = add_marks(&book, args->words[i], error);
    if (status == SB_OK && sb_args_flag(args, "json"))
        sb_print_json(json_incref(book.rows));
    else if (status == SB_OK)
        print_csv(&book);
    json_decref(book.possible);
    json_decref(book.rows);
    json_decref(book.students);
    sb_sheet_free(&book.sheet);
    return status;
}

const sb_command sb_command_gradebook = {
    .name = "gradebook",
    .arguments = "ROSTER.csv MARKS...",
    .summary = "Join the marks of labs and homework into one CSV file for Moodle or Canvas",
    .details =
        "ROSTER.csv is the class list that the site exports. Each of MARKS is a file from\n"
        "`sibyl lab marks` or a folder from `sibyl grade`, and gives a column of its name.\n"
        "A student with no mark gets an empty cell. Canvas puts a column in the assignment of\n"
        "the same name, or makes one. Moodle needs a grade item with the right maximum.",
    .examples = "sibyl gradebook participants.csv lab-1.csv homework-1 > gradebook.csv",
    .run = run,
};
