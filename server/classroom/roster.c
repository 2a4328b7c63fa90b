/* Keeping the roster, and the organiser's calls about it. */
#include "server/classroom/roster.h"

#include "server/classroom/classroom.h"

static const char roster_note[] = "lab roster", roster_key[] = "course";

static json_t *students_of(const sb_classroom *room) {
    return json_object_get(sb_ledger_find_note(room->ledger, roster_note, roster_key), "students");
}

bool sb_has_roster(const sb_classroom *room) {
    return students_of(room);
}

const json_t *sb_roster_with_code(const sb_classroom *room, const char *typed) {
    const json_t *students = students_of(room);
    for (size_t i = 0; i < json_array_size(students); i++) {
        const json_t *student = json_array_get(students, i);
        if (sb_json_flag(student, "enrolled") &&
            sb_code_matches(sb_json_text(student, "code"), typed))
            return student;
    }
    return NULL;
}

static json_int_t number_of(const sb_team *team) {
    return sb_json_integer(sb_team_seat(team), "number");
}

const json_t *sb_roster_of_seat(const sb_classroom *room, const sb_team *team) {
    return number_of(team) ? json_array_get(students_of(room), (size_t)number_of(team) - 1) : NULL;
}

sb_team *sb_roster_seat(const sb_lab *lab, const json_t *student) {
    json_int_t number = sb_json_integer(student, "number");
    for (size_t i = 0; i < lab->students.count; i++)
        if (number_of(lab->students.items[i]) == number)
            return lab->students.items[i];
    return NULL;
}

/* Takes over `students`. */
static sb_status save(sb_request *request, json_t *students) {
    return sb_ledger_note(&request->server->ledger, roster_note, roster_key,
                          json_pack("{so}", "students", students), &request->error);
}

static json_t *to_json(const json_t *student) {
    json_t *row = json_deep_copy(student);
    json_object_del(row, "number");
    json_object_del(row, "enrolled");
    return row;
}

static json_t *enrolled_of(const sb_classroom *room) {
    json_t *rows = json_array(), *student;
    size_t i;
    json_array_foreach(students_of(room), i, student) {
        if (sb_json_flag(student, "enrolled"))
            json_array_append_new(rows, to_json(student));
    }
    return rows;
}

static sb_status tell_roster(sb_request *request) {
    SB_TRY(sb_call_unpack(request, "{!}"));
    if (!sb_has_roster(sb_classroom_of(request)))
        return sb_fail(&request->error, SB_NOT_FOUND,
                       "the course has no roster; give `sibyl lab roster` a class list");
    request->result = json_pack("{so}", "students", enrolled_of(sb_classroom_of(request)));
    return SB_OK;
}

/* An index holds, by the folded text of one member, the student who has it, and an enrolled one if
 * any does. */
static void enter(json_t *index, json_t *student, const char *member) {
    json_t *folded = sb_name_fold(sb_json_text(student, member));
    if (json_string_length(folded) &&
        !sb_json_flag(json_object_get(index, json_string_value(folded)), "enrolled"))
        json_object_set(index, json_string_value(folded), student);
    json_decref(folded);
}

static json_t *index_by(const json_t *students, const char *member) {
    json_t *index = json_object();
    for (size_t i = 0; i < json_array_size(students); i++)
        enter(index, json_array_get(students, i), member);
    return index;
}

static json_t *look_up(const json_t *index, const char *text) {
    json_t *folded = sb_name_fold(text),
           *student = json_object_get(index, json_string_value(folded));
    json_decref(folded);
    return student;
}

/* A copy of the roster, on its way to being the new one. */
typedef struct {
    json_t *students, *by_id, *by_address;
} revision;

static sb_status check_text(const char *text, bool needed, sb_error *error) {
    if ((*text || needed) && !sb_name_is_fit(text))
        return sb_fail(error, SB_INVALID,
                       "a name, ID or address takes 1 to %d bytes, and no control characters",
                       SB_MAX_STUDENT_NAME);
    return SB_OK;
}

/* She is known by her ID or, failing that, by her address, so either may change. */
static sb_status enrol_one(revision *next, json_t *given, sb_error *error) {
    const char *name, *id, *address;
    if (json_unpack(given, "{ss ss ss !}", "name", &name, "id", &id, "address", &address) ||
        (!*id && !*address))
        return sb_fail(error, SB_INVALID,
                       "it takes a `name`, an `id` and an `address`, and only one of the last two "
                       "may be empty");
    SB_TRY(check_text(name, true, error));
    SB_TRY(check_text(id, false, error));
    SB_TRY(check_text(address, false, error));
    json_t *student = look_up(next->by_id, id);
    student = student ? student : look_up(next->by_address, address);
    if (sb_json_flag(student, "enrolled"))
        return sb_fail(error, SB_CONFLICT,
                       "`%s` and `%s` have the ID or the address of one student", name,
                       sb_json_text(student, "name"));
    if (!student) {
        student = json_pack("{sI so}", "number", (json_int_t)json_array_size(next->students) + 1,
                            "code", sb_code_fresh(SB_OWN_CODE_LENGTH));
        json_array_append_new(next->students, student);
    }
    json_object_update(student, given);
    json_object_set_new(student, "enrolled", json_true());
    enter(next->by_id, student, "id");
    enter(next->by_address, student, "address");
    return SB_OK;
}

static sb_status revise(json_t *students, const json_t *given, sb_error *error) {
    revision next = {students, index_by(students, "id"), index_by(students, "address")};
    sb_status status = SB_OK;
    for (size_t i = 0; i < json_array_size(students); i++)
        json_object_set_new(json_array_get(students, i), "enrolled", json_false());
    for (size_t i = 0; status == SB_OK && i < json_array_size(given); i++)
        if ((status = enrol_one(&next, json_array_get(given, i), error)) != SB_OK)
            sb_error_locate(error, "student %zu", i + 1);
    json_decref(next.by_id);
    json_decref(next.by_address);
    return status;
}

/* How many are enrolled in `some` and not in `others`. */
static json_int_t count_only_in(const json_t *some, const json_t *others) {
    json_int_t count = 0;
    for (size_t i = 0; i < json_array_size(some); i++)
        count += sb_json_flag(json_array_get(some, i), "enrolled") &&
                 !sb_json_flag(json_array_get(others, i), "enrolled");
    return count;
}

static json_t *open_labs(const sb_classroom *room) {
    json_t *names = json_array();
    for (size_t i = 0; i < room->labs.count; i++)
        if (!sb_lab_has_roster(room->labs.items[i]) && sb_lab_is_running(room, room->labs.items[i]))
            json_array_append_new(names, json_string(room->labs.items[i]->name));
    return names;
}

static sb_status enrol(sb_request *request) {
    const sb_classroom *room = sb_classroom_of(request);
    json_t *given, *old = students_of(room);
    SB_TRY(sb_call_unpack(request, "{s:o !}", "students", &given));
    if (!json_array_size(given) || json_array_size(given) > SB_MAX_STUDENTS)
        return sb_fail(&request->error, SB_LIMIT, "a roster takes 1 to %d students",
                       SB_MAX_STUDENTS);
    json_t *students = old ? json_deep_copy(old) : json_array();
    sb_status status = revise(students, given, &request->error);
    json_int_t added = count_only_in(students, old), dropped = count_only_in(old, students);
    if (status == SB_OK)
        status = save(request, json_incref(students));
    json_decref(students);
    SB_TRY(status);
    request->result = json_pack("{so sI sI so}", "students", enrolled_of(room), "added", added,
                                "dropped", dropped, "open", open_labs(room));
    return SB_OK;
}

static const json_t *find_student(const sb_classroom *room, const char *text) {
    static const char *const members[] = {"id", "address", "name"};
    const json_t *student = NULL;
    for (size_t i = 0; !sb_json_flag(student, "enrolled") && i < SB_COUNT(members); i++) {
        json_t *index = index_by(students_of(room), members[i]);
        student = look_up(index, text);
        json_decref(index);
    }
    return sb_json_flag(student, "enrolled") ? student : NULL;
}

/* Whoever had the old code is signed out of every lab. */
static sb_status renew(sb_request *request) {
    sb_classroom *room = sb_classroom_of(request);
    const char *text;
    SB_TRY(sb_call_unpack(request, "{s:s !}", "student", &text));
    const json_t *student = find_student(room, text);
    if (!student)
        return sb_fail(&request->error, SB_NOT_FOUND,
                       "nobody on the roster has the name, ID or address `%s`", text);
    for (size_t i = 0; i < room->labs.count; i++) {
        sb_team *seat = sb_roster_seat(room->labs.items[i], student);
        if (seat && !seat->is.revoked)
            SB_TRY(sb_seat_sign_out(room, seat, &request->error));
    }
    size_t place = (size_t)sb_json_integer(student, "number") - 1;
    json_t *students = json_deep_copy(students_of(room));
    json_object_set_new(json_array_get(students, place), "code", sb_code_fresh(SB_OWN_CODE_LENGTH));
    SB_TRY(save(request, students));
    request->result =
        json_pack("{s[o]}", "students", to_json(json_array_get(students_of(room), place)));
    return SB_OK;
}

const sb_call sb_lab_roster_calls[] = {
    /* Call (): the roster's `students`, with their codes. */
    {"lab.roster", SB_ORGANISER, tell_roster, .read_only = true},
    /* Call (students): replaces the roster. Each has a `name`, `id` and `address`. It gives its
     * `students` with each one's `code`. */
    {"lab.enrol", SB_ORGANISER, enrol},
    /* Call (student): replaces her `code`, and signs her out. */
    {"lab.renew", SB_ORGANISER, renew},
    {0},
};
