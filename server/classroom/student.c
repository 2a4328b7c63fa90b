/* All that a student is told of her lab, and the work that her page keeps on the server. */
#include "server/classroom/classroom.h"

enum {
    /* Limit (labs): bytes in the hypothesis and table that a student's page keeps for an exercise.
     */
    SB_MAX_WORK = 256 << 10,
    /* Limit (labs): bytes in all the versions of those that it has ever saved. */
    SB_MAX_WORK_SAVED = 32 << 20
};

static const char work_note[] = "lab work";

/* NULL if she has saved nothing. */
static const json_t *work_of(const sb_classroom *room, const sb_attempt *attempt) {
    char *key = sb_format("%u", attempt->id);
    const json_t *note = sb_ledger_find_note(room->ledger, work_note, key);
    free(key);
    return note;
}

/* The target and its description go only to one who has found it, or once it is revealed. */
static json_t *exercise_for(const sb_student *student, uint32_t exercise) {
    const sb_attempt *attempt = sb_student_attempt(student, exercise);
    json_t *row = sb_exercise_to_json(student->room, student->lab, exercise);
    json_object_update_new(
        row, json_pack("{so si sI}", "attempt", sb_progress_to_json(attempt), "resets",
                       (int)sb_student_resets(student, exercise), "revision",
                       attempt ? sb_json_integer(work_of(student->room, attempt), "revision") : 0));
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
    request->result = json_pack(
        "{ss ss sb sb ss ss sI sI sI so}", "lab", me.lab->name, "title", definition->title,
        "marked", definition->marked, "roster", sb_lab_has_roster(me.lab), "name",
        sb_seat_text(me.team, "name"), "pseudonym", sb_seat_text(me.team, "pseudonym"), "joined",
        (json_int_t)(uint64_t)sb_json_integer(sb_team_seat(me.team), "joined"), "now",
        (json_int_t)sb_lab_now(room, me.lab), "ends", (json_int_t)sb_student_deadline(&me),
        "exercises", exercises);
    return SB_OK;
}

static sb_status find_attempt(sb_request *request, json_int_t id, const sb_attempt **attempt) {
    const sb_classroom *room = sb_classroom_of(request);
    *attempt = sb_ledger_attempt(room->ledger, (uint64_t)id);
    if (!*attempt || (*attempt)->team != request->team || !sb_lab_of_student(room, request->team))
        return sb_fail(&request->error, SB_NOT_FOUND,
                       "you have no attempt in a lab with the id %" JSON_INTEGER_FORMAT, id);
    return SB_OK;
}

static sb_status tell_work(sb_request *request) {
    json_int_t id;
    const sb_attempt *attempt;
    SB_TRY(sb_call_unpack(request, "{s:I !}", "attempt", &id));
    SB_TRY(find_attempt(request, id, &attempt));
    const json_t *note = work_of(sb_classroom_of(request), attempt);
    request->result = json_pack("{sI sO?}", "revision", sb_json_integer(note, "revision"), "work",
                                json_object_get(note, "work"));
    return SB_OK;
}

/* The work is a text that only her page reads. */
static sb_status save_work(sb_request *request) {
    sb_classroom *room = sb_classroom_of(request);
    json_int_t id;
    const char *work;
    const sb_attempt *attempt;
    SB_TRY(sb_call_unpack(request, "{s:I, s:s !}", "attempt", &id, "work", &work));
    SB_TRY(find_attempt(request, id, &attempt));
    const json_t *old = work_of(room, attempt);
    json_int_t size = (json_int_t)strlen(work), saved = sb_json_integer(old, "saved") + size,
               revision = sb_json_integer(old, "revision") + 1;
    if (size > SB_MAX_WORK || saved > SB_MAX_WORK_SAVED)
        return sb_fail(
            &request->error, SB_LIMIT,
            "the server keeps at most %d bytes of work for an exercise, and %d in all its versions",
            SB_MAX_WORK, SB_MAX_WORK_SAVED);
    char *key = sb_format("%u", attempt->id);
    json_t *note = json_pack("{sI sI ss}", "revision", revision, "saved", saved, "work", work);
    sb_status status = sb_ledger_note(room->ledger, work_note, key, note, &request->error);
    free(key);
    SB_TRY(status);
    request->result = json_pack("{sI}", "revision", revision);
    return SB_OK;
}

const sb_call sb_student_calls[] = {
    /* Call (): a student's exercises, attempts and deadline. */
    {"lab.me", SB_TEAM, tell_student, .read_only = true},
    /* Call (attempt): the latest `work` and `revision`. */
    {"lab.work", SB_TEAM, tell_work, .read_only = true},
    /* Call (attempt, work): keeps a text for a student's page, and gives its `revision`. */
    {"lab.save", SB_TEAM, save_work},
    {0},
};
