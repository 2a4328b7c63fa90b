/* Joining a lab, and all that a student is told of it. */
#include "server/classroom/classroom.h"

#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

/* With single spaces between its words, and none round them. The caller frees it. Characters that
 * show nothing stay only if `keep_unseen`: some scripts need them. */
static char *tidy(const char *typed, bool keep_unseen) {
    sb_text name = {0};
    bool gap = false;
    ucs4_t letter;
    for (const uint8_t *at = (const uint8_t *)typed, *next; (next = u8_next(&letter, at));
         at = next) {
        if (uc_is_property_white_space(letter)) {
            gap = name.count;
        } else if (keep_unseen || !uc_is_property_default_ignorable_code_point(letter)) {
            sb_text_add(&name, gap ? " " : "");
            sb_text_add_bytes(&name, at, (size_t)(next - at));
            gap = false;
        }
    }
    return name.items ? name.items : sb_strdup("");
}

/* A name as it is compared, whatever its case and however its accents were typed. */
static json_t *fold(const char *name) {
    size_t size;
    char *seen = tidy(name, false);
    uint8_t *folded =
        u8_casefold((const uint8_t *)seen, strlen(seen), NULL, UNINORM_NFKC, NULL, &size);
    json_t *text = json_stringn((const char *)folded, size);
    free(folded);
    free(seen);
    return text;
}

static sb_status check_door(const sb_classroom *room, const sb_lab *lab, sb_error *error) {
    const json_t *state = sb_lab_state(room, lab);
    uint64_t ends = (uint64_t)sb_json_integer(state, "ends");
    if (ends && sb_lab_now(room, lab) >= ends)
        return sb_fail(error, SB_DENIED, "that lab is over");
    if (!sb_json_flag(state, "joining"))
        return sb_fail(error, SB_DENIED, "your lecturer has closed that lab to newcomers");
    if (lab->students.count >= SB_MAX_STUDENTS && sb_lab_headcount(lab) >= SB_MAX_STUDENTS)
        return sb_fail(
            error, SB_LIMIT,
            "that lab has its limit of %d students; your lecturer can free the unused seats",
            SB_MAX_STUDENTS);
    return SB_OK;
}

/* One who was swept away has no work to protect, so her name is as free as a newcomer's. */
static sb_status come_back(sb_request *request, const sb_lab *lab, sb_team *student,
                           char token[SB_TOKEN_SIZE]) {
    sb_classroom *room = sb_classroom_of(request);
    if (sb_seat_flag(student, "swept"))
        SB_TRY(check_door(room, lab, &request->error));
    else if (!sb_seat_flag(student, "readmitted"))
        return sb_fail(&request->error, SB_CONFLICT,
                       "someone has joined under that name. If it was you, ask your lecturer to "
                       "let you rejoin; if not, add an initial or your student number");
    SB_TRY(sb_seat_change(room, student, json_pack("{sb sb}", "readmitted", false, "swept", false),
                          &request->error));
    return sb_ledger_reissue(room->ledger, student, token, &request->error);
}

static sb_status enrol(sb_request *request, sb_lab *lab, const char *name, json_t *folded,
                       char token[SB_TOKEN_SIZE]) {
    sb_classroom *room = sb_classroom_of(request);
    SB_TRY(check_door(room, lab, &request->error));
    char *team = sb_student_team_name(lab, name);
    json_t *details =
        json_pack("{s{ss ss sO so sI}}", SB_SEAT, "lab", lab->name, "name", name, "folded", folded,
                  "pseudonym", sb_pseudonym(&lab->secret, lab->students.count), "joined",
                  (json_int_t)sb_now());
    sb_status status =
        sb_ledger_add_team(room->ledger, team, false, details, token, &request->error);
    if (status == SB_OK) {
        sb_seat_assign_role(request->server, sb_vec_last(&room->ledger->teams));
        sb_lab_add_student(lab, sb_vec_last(&room->ledger->teams));
    }
    json_decref(details);
    free(team);
    return status;
}

static bool is_fit(const char *name) {
    char *seen = tidy(name, false), *defused = sb_strdup(name);
    sb_string_defuse(defused);
    bool fit = *seen && strlen(name) <= SB_MAX_STUDENT_NAME && !strcmp(defused, name);
    free(seen);
    free(defused);
    return fit;
}

static sb_status join_as(sb_request *request, sb_lab *lab, const char *name) {
    if (!is_fit(name))
        return sb_fail(&request->error, SB_INVALID,
                       "give your name, in at most %d bytes and with no control characters",
                       SB_MAX_STUDENT_NAME);
    char token[SB_TOKEN_SIZE];
    json_t *folded = fold(name);
    sb_team *known = sb_lab_namesake(lab, json_string_value(folded));
    sb_status status =
        known ? come_back(request, lab, known, token) : enrol(request, lab, name, folded, token);
    if (status == SB_OK)
        request->result = json_pack("{ss}", "token", token);
    json_decref(folded);
    return status;
}

sb_status sb_lab_join(sb_request *request, const char *code, const char *name) {
    sb_lab *lab = sb_lab_with_code(sb_classroom_of(request), code);
    if (!lab)
        return sb_fail(&request->error, SB_NOT_FOUND,
                       "no lab has that code; check its %d letters and digits", SB_CODE_LENGTH);
    char *tidied = tidy(name, true);
    sb_status status = join_as(request, lab, tidied);
    free(tidied);
    return status;
}

/* The target and its description go only to one who has found it, or once it is revealed. */
static json_t *exercise_for(const sb_student *student, uint32_t exercise) {
    const sb_attempt *attempt = sb_student_attempt(student, exercise);
    json_t *row = sb_exercise_to_json(student->room, student->lab, exercise);
    json_object_set_new(row, "attempt", sb_progress_to_json(attempt));
    if ((attempt && attempt->exact) ||
        sb_exercise_is_revealed(student->room, student->lab, exercise))
        json_object_update_new(
            row, json_pack("{so ss?}", "target", sb_target_of(student, exercise), "solution",
                           student->lab->definition.exercises.items[exercise].solution));
    return row;
}

static sb_status tell_student(sb_request *request) {
    const sb_classroom *room = sb_classroom_of(request);
    sb_student me = {room, sb_lab_of_student(room, request->team), request->team};
    SB_TRY(sb_call_unpack(request, "{!}"));
    if (!me.lab)
        return sb_fail(&request->error, SB_DENIED, "the token is not a student's");
    const sb_lab_definition *definition = &me.lab->definition;
    json_t *exercises = json_array();
    for (uint32_t i = 0; i < definition->exercises.count; i++)
        json_array_append_new(exercises, exercise_for(&me, i));
    request->result =
        json_pack("{ss ss sb ss ss sI sI sI so}", "lab", me.lab->name, "title", definition->title,
                  "marked", definition->marked, "name", sb_seat_text(me.team, "name"), "pseudonym",
                  sb_seat_text(me.team, "pseudonym"), "joined",
                  (json_int_t)(uint64_t)sb_json_integer(sb_team_seat(me.team), "joined"), "now",
                  (json_int_t)sb_lab_now(room, me.lab), "ends",
                  (json_int_t)sb_student_deadline(&me), "exercises", exercises);
    return SB_OK;
}

const sb_call sb_student_calls[] = {
    {"lab.me", SB_TEAM, tell_student, .read_only = true},
    {0},
};
