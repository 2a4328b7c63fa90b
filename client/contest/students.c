/* Reads students from a class list. The headers that it knows start like this:
 *
 *   Moodle's participants  First name, Last name (or Surname), [ID number,] Email address, Groups
 *   Moodle's grades        First name, Last name, ID number, Institution, Department, Email address
 *   Moodle's worksheet     Identifier, Full name, Email address
 *   Canvas's gradebook     Student (or LastName, FirstName), ID, [SIS User ID,] [SIS Login ID,]
 * Section
 */
#include "client/contest/students.h"

#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

typedef struct {
    size_t first, last, whole, id, address, login, canvas, moodle;
} layout;

bool sb_students_are_canvas(const sb_sheet *sheet) {
    return sb_sheet_column(sheet, "Student", "LastName") != SB_NO_COLUMN &&
           sb_sheet_column(sheet, "ID") != SB_NO_COLUMN &&
           sb_sheet_column(sheet, "Section") != SB_NO_COLUMN;
}

static layout layout_of(const sb_sheet *sheet) {
    return (layout){
        .first = sb_sheet_column(sheet, "first name", "firstname", "first_name", "given name"),
        .last =
            sb_sheet_column(sheet, "last name", "lastname", "last_name", "surname", "family name"),
        .whole = sb_sheet_column(sheet, "student", "full name", "student name", "name"),
        .id = sb_sheet_column(sheet, "ID number", "idnumber", "SIS User ID", "student ID",
                              "student number", "ID"),
        .address = sb_sheet_column(sheet, "email address", "email", "e-mail", "mail", "address"),
        .login = sb_sheet_column(sheet, "SIS Login ID", "username"),
        .canvas = sb_students_are_canvas(sheet) ? sb_sheet_column(sheet, "ID") : SB_NO_COLUMN,
        .moodle = sb_sheet_column(sheet, "identifier"),
    };
}

static bool has_two_names(const layout *at) {
    return at->first != SB_NO_COLUMN && at->last != SB_NO_COLUMN;
}

bool sb_students_header(const sb_sheet *sheet) {
    layout at = layout_of(sheet);
    return (has_two_names(&at) || at.whole != SB_NO_COLUMN) &&
           (at.id != SB_NO_COLUMN || at.address != SB_NO_COLUMN || at.login != SB_NO_COLUMN);
}

/* Canvas wants its own first columns back, in their order, up to the section. */
sb_columns sb_students_columns(const sb_sheet *sheet) {
    layout at = layout_of(sheet);
    size_t canvas = sb_students_are_canvas(sheet) ? sb_sheet_column(sheet, "Section") + 1 : 0;
    sb_columns columns = {0};
    for (size_t i = 0; i < sb_sheet_width(sheet, sheet->header); i++)
        if (canvas ? i < canvas
                   : i == at.first || i == at.last || i == at.whole || i == at.id ||
                         i == at.address || i == at.login)
            sb_vec_push(&columns, i);
    return columns;
}

static char *fold(const char *text, bool letters_only) {
    size_t size;
    uint8_t *folded =
        u8_casefold((const uint8_t *)text, strlen(text) + 1, NULL, UNINORM_NFKD, NULL, &size);
    sb_text key = {0};
    ucs4_t letter;
    for (const uint8_t *at = folded, *next; (next = u8_next(&letter, at)); at = next)
        if (!letters_only || uc_is_property_alphabetic(letter) || uc_is_digit(letter))
            sb_text_add_bytes(&key, at, (size_t)(next - at));
    free(folded);
    sb_text_string(&key);
    return key.items;
}

char *sb_name_key(const char *name) {
    return fold(name, true);
}

char *sb_id_key(const char *id) {
    return fold(id, false);
}

static void set_text(json_t *student, const char *key, const char *text) {
    if (*text)
        json_object_set_new(student, key, json_string(text));
}

static void set_names(json_t *student, const char *first, const char *last) {
    const char *gap = *first && *last ? " " : "";
    json_object_set_new(student, "name", json_sprintf("%s%s%s", first, gap, last));
    json_object_set_new(student, "reversed", json_sprintf("%s%s%s", last, gap, first));
}

/* Canvas writes "Lovelace, Ada". */
static void read_name(const sb_sheet *sheet, const layout *at, size_t row, json_t *student) {
    char *whole = sb_strdup(sb_sheet_field(sheet, row, at->whole)), *comma = strstr(whole, ", ");
    if (has_two_names(at)) {
        set_names(student, sb_sheet_field(sheet, row, at->first),
                  sb_sheet_field(sheet, row, at->last));
    } else if (at->canvas != SB_NO_COLUMN && comma && comma == strrchr(whole, ',')) {
        *comma = '\0';
        set_names(student, comma + strlen(", "), whole);
    } else {
        set_names(student, whole, "");
    }
    free(whole);
}

/* Where an ID or an address is missing, the site's own name for her stands in. */
static json_t *read_student(const sb_sheet *sheet, const layout *at, size_t row) {
    const char *id = sb_sheet_field(sheet, row, at->id),
               *address = sb_sheet_field(sheet, row, at->address),
               *login = sb_sheet_field(sheet, row, at->login),
               *canvas = sb_sheet_field(sheet, row, at->canvas),
               *participant = strrchr(sb_sheet_field(sheet, row, at->moodle), ' ');
    json_t *student = json_pack("{sI}", "row", (json_int_t)row);
    read_name(sheet, at, row, student);
    set_text(student, "id", *id ? id : *canvas ? canvas : login);
    set_text(student, "address", !*address && strchr(login, '@') ? login : address);
    set_text(student, "login", login);
    set_text(student, "canvas", canvas);
    set_text(student, "moodle", participant ? participant + 1 : "");
    return student;
}

/* Canvas adds rows about the assignments, and a student as whom teachers preview the course. */
static bool is_nobody(const layout *at, const json_t *student) {
    const char *name = sb_json_text(student, "name");
    return at->canvas != SB_NO_COLUMN &&
           (!strcmp(name, "Test Student") ||
            (!sb_json_text(student, "id") && (!*name || !strcmp(name, "Points Possible"))));
}

/* `lines` holds the IDs and addresses so far. */
static sb_status check_unique(const char *text, json_int_t line, json_t *lines, sb_error *error) {
    if (!text)
        return SB_OK;
    char *key = sb_id_key(text);
    json_int_t earlier = sb_json_integer(lines, key);
    json_object_set_new(lines, key, json_integer(line));
    free(key);
    return earlier && earlier != line
               ? sb_fail(error, SB_INVALID, "`%s` is also on line %lld", text, earlier)
               : SB_OK;
}

static sb_status check_student(const sb_sheet *sheet, size_t row, const json_t *student,
                               json_t *lines, sb_error *error) {
    const char *name = sb_json_text(student, "name"), *id = sb_json_text(student, "id"),
               *address = sb_json_text(student, "address");
    sb_sheet from_here = {sheet->rows, row};
    SB_TRY(sb_sheet_check_row(sheet, row, error));
    if (sb_students_header(&from_here))
        return sb_fail(error, SB_INVALID, "this looks like a second header; keep only one");
    if (!*name)
        return sb_fail(error, SB_INVALID, "the student has no name");
    SB_TRY(sb_sheet_check_name(name, error));
    if (!id && !address)
        return sb_fail(error, SB_INVALID, "`%s` has neither an ID nor an address", name);
    if (address && !strchr(address, '@'))
        return sb_fail(error, SB_INVALID, "`%s` is not a mail address", address);
    SB_TRY(check_unique(id, sb_sheet_line(sheet, row), lines, error));
    return check_unique(address, sb_sheet_line(sheet, row), lines, error);
}

static void add_labels(json_t *students) {
    json_t *bearers = json_object(), *student;
    size_t i;
    json_array_foreach(students, i, student) {
        char *key = sb_name_key(sb_json_text(student, "name"));
        json_object_set_new(bearers, key, json_integer(sb_json_integer(bearers, key) + 1));
        free(key);
    }
    json_array_foreach(students, i, student) {
        const char *name = sb_json_text(student, "name"), *id = sb_json_text(student, "id");
        char *key = sb_name_key(name);
        json_object_set_new(
            student, "label",
            sb_json_integer(bearers, key) == 1
                ? json_string(name)
                : json_sprintf("%s (%s)", name, id ? id : sb_json_text(student, "address")));
        free(key);
    }
    json_decref(bearers);
}

static sb_status read_rows(const sb_sheet *sheet, json_t *students, json_t *lines,
                           sb_error *error) {
    if (sheet->header == SIZE_MAX)
        return sb_fail(error, SB_INVALID,
                       "this is no class list from Moodle or Canvas, in English; any other needs a "
                       "column headed "
                       "`name`, and one headed `id` or `email`");
    layout at = layout_of(sheet);
    for (size_t row = sheet->header + 1; row < sb_sheet_height(sheet); row++) {
        json_t *student = read_student(sheet, &at, row);
        if (is_nobody(&at, student)) {
            json_decref(student);
            continue;
        }
        json_array_append_new(students, student);
        if (check_student(sheet, row, student, lines, error) != SB_OK) {
            sb_error_locate(error, "line %lld", sb_sheet_line(sheet, row));
            return SB_INVALID;
        }
    }
    add_labels(students);
    return json_array_size(students) ? SB_OK : sb_fail(error, SB_INVALID, "it lists no students");
}

sb_status sb_students_from(const sb_sheet *sheet, json_t **students, sb_error *error) {
    json_t *lines = json_object();
    *students = json_array();
    sb_status status = read_rows(sheet, *students, lines, error);
    if (status != SB_OK)
        json_decref(*students);
    json_decref(lines);
    return status;
}

sb_status sb_students_read(const char *path, sb_sheet *sheet, json_t **students, sb_error *error) {
    SB_TRY(sb_sheet_read(path, sb_students_header, sheet, error));
    sb_status status = sb_students_from(sheet, students, error);
    if (status != SB_OK) {
        sb_error_locate(error, "%s", path);
        sb_sheet_free(sheet);
    }
    return status;
}
