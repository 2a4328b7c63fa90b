/* Finds whose each mark is: by an ID or an address where there is one, and otherwise by name. */
#include "client/cli/classroom/marks.h"

#include <math.h>

enum {
    NOBODY = -1,
    SEVERAL = -2
};

typedef struct {
    sb_sheet sheet;
    const json_t *students;
    json_t *index; /* by kind of key and then by key, a student's place or SEVERAL */
    json_t *lines; /* by student, that of her mark */
    json_t *item;
} matching;

/* A spreadsheet saves the ID 007 as 7, or as 7.0. */
static char *key_of(const char *kind, const char *text) {
    if (!strcmp(kind, "name"))
        return sb_name_key(text);
    size_t digits = strspn(text, "0123456789"), zeros = strspn(text, "0");
    const char *rest = text + digits;
    if (!digits || (*rest && (*rest != '.' || rest[1 + strspn(rest + 1, "0")])))
        return sb_id_key(text);
    zeros = SB_MIN(zeros, digits - 1);
    return sb_format("%.*s", (int)(digits - zeros), text + zeros);
}

static json_int_t look_up(const json_t *index, const char *kind, const char *text) {
    char *key = key_of(kind, text);
    const json_t *place = json_object_get(json_object_get(index, kind), key);
    free(key);
    return place ? json_integer_value(place) : NOBODY;
}

static void enter(json_t *index, const char *kind, const char *text, json_int_t place) {
    char *key = key_of(kind, text);
    json_int_t known = look_up(index, kind, text);
    if (*key && !json_object_get(index, kind))
        json_object_set_new(index, kind, json_object());
    if (*key)
        json_object_set_new(json_object_get(index, kind), key,
                            json_integer(known == NOBODY || known == place ? place : SEVERAL));
    free(key);
}

static json_t *index_of(const json_t *students) {
    static const char *const keys[][2] = {
        {"canvas", "canvas"}, {"moodle", "moodle"}, {"id", "id"},        {"id", "login"},
        {"id", "address"},    {"name", "name"},     {"name", "reversed"}};
    json_t *index = json_object();
    for (size_t place = 0; place < json_array_size(students); place++)
        for (size_t i = 0; i < SB_COUNT(keys); i++)
            enter(index, keys[i][0],
                  sb_json_text_or_empty(json_array_get(students, place), keys[i][1]),
                  (json_int_t)place);
    return index;
}

static const char *field(const matching *self, size_t row, const char *heading) {
    return sb_sheet_field(&self->sheet, row, sb_sheet_column(&self->sheet, heading));
}

static const char *name_in(const matching *self, size_t row) {
    return sb_sheet_field(&self->sheet, row, sb_sheet_column(&self->sheet, "student", "name"));
}

/* Moodle numbers a group's work by the group, so its number counts only with a name that fits. */
static json_int_t find_by_id(const matching *self, size_t row, const char *site, const char *id) {
    json_int_t place = look_up(self->index, *site ? site : "id", id);
    if (strcmp(site, "moodle") != 0)
        return place;
    json_int_t named = look_up(self->index, "name", name_in(self, row));
    return named == place || named == SEVERAL ? place : NOBODY;
}

/* An ID that the roster could have, and lacks, is someone's who has left: her mark must not go to a
 * namesake. Moodle's numbers are no such IDs, as each assignment has its own. */
static json_int_t find_owner(const matching *self, size_t row) {
    const char *site = field(self, row, "site"), *id = field(self, row, "id"),
               *address = field(self, row, "address");
    json_int_t place = look_up(self->index, "id", address);
    if (place == NOBODY)
        place = find_by_id(self, row, site, id);
    if (place != NOBODY || *address || (*id && !*site) ||
        (!strcmp(site, "canvas") && json_object_get(self->index, site)))
        return place;
    place = look_up(self->index, "id", name_in(self, row));
    return place != NOBODY ? place : look_up(self->index, "name", name_in(self, row));
}

/* A spreadsheet may have saved 7.5 as 7,5. With three digits after it, a comma could be either. */
static sb_status read_points(const matching *self, size_t row, const char *heading, json_t **points,
                             sb_error *error) {
    const char *text = field(self, row, heading);
    char *plain = sb_strdup(text), *comma = strchr(plain, ','), *end;
    if (comma && strlen(comma) != strlen(",000"))
        *comma = '.';
    double number = strtod(plain, &end);
    bool whole = *plain && !*end;
    free(plain);
    if (!whole || !isfinite(number) || fabs(number) > INT32_MAX)
        return sb_fail(error, SB_INVALID, "`%s` takes a number such as 7.5, not `%s`", heading,
                       text);
    *points = number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
    return SB_OK;
}

static sb_status read_most(matching *self, size_t row, sb_error *error) {
    json_t *most, *known = json_object_get(self->item, "out of");
    SB_TRY(read_points(self, row, "out of", &most, error));
    bool agrees = json_is_null(known) || json_equal(known, most);
    json_object_set_new(self->item, "out of", most);
    return agrees ? SB_OK : sb_fail(error, SB_INVALID, "`out of` differs from the rows above");
}

static sb_status read_mark(matching *self, size_t row, sb_error *error) {
    static const char cure[] = "add a column headed `address`, and give this row the right one";
    SB_TRY(sb_sheet_check_row(&self->sheet, row, error));
    json_t *points;
    json_int_t place = find_owner(self, row);
    if (place == SEVERAL)
        return sb_fail(error, SB_CONFLICT, "`%s` fits several students; %s", name_in(self, row),
                       cure);
    if (place == NOBODY) {
        json_array_append_new(json_object_get(self->item, "strangers"),
                              json_string(name_in(self, row)));
        return SB_OK;
    }
    const char *label = sb_json_text(json_array_get(self->students, (size_t)place), "label");
    if (json_object_get(self->lines, label))
        return sb_fail(error, SB_CONFLICT, "%s also has the mark on line %lld; delete one, or %s",
                       label, sb_json_integer(self->lines, label), cure);
    json_object_set_new(self->lines, label, json_integer(sb_sheet_line(&self->sheet, row)));
    SB_TRY(read_most(self, row, error));
    SB_TRY(read_points(self, row, "points", &points, error));
    json_array_set_new(json_object_get(self->item, "points"), (size_t)place, points);
    return SB_OK;
}

static bool is_header(const sb_sheet *sheet) {
    return sb_sheet_column(sheet, "student", "name") != SB_NO_COLUMN &&
           sb_sheet_column(sheet, "points") != SB_NO_COLUMN &&
           sb_sheet_column(sheet, "out of") != SB_NO_COLUMN;
}

static sb_status read_marks(matching *self, sb_error *error) {
    if (self->sheet.header == SIZE_MAX)
        return sb_fail(error, SB_INVALID,
                       "marks need columns headed `student` or `name`, `points` and `out of`");
    for (size_t i = 0; i < json_array_size(self->students); i++)
        json_array_append_new(json_object_get(self->item, "points"), json_null());
    for (size_t row = self->sheet.header + 1; row < sb_sheet_height(&self->sheet); row++) {
        sb_status status = read_mark(self, row, error);
        if (status != SB_OK) {
            sb_error_locate(error, "line %lld", sb_sheet_line(&self->sheet, row));
            return status;
        }
    }
    return SB_OK;
}

sb_status sb_marks_match(const char *path, const json_t *students, json_t **item, sb_error *error) {
    sb_sheet sheet;
    SB_TRY(sb_sheet_read(path, is_header, &sheet, error));
    *item = json_pack("{sn s[] s[]}", "out of", "points", "strangers");
    matching self = {sheet, students, index_of(students), json_object(), *item};
    sb_status status = read_marks(&self, error);
    if (status != SB_OK) {
        sb_error_locate(error, "%s", path);
        json_decref(*item);
    }
    json_decref(self.index);
    json_decref(self.lines);
    sb_sheet_free(&sheet);
    return status;
}
