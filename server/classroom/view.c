/* What a lecturer sees of a lab. */
#include "common/base/csv.h"
#include "common/model/model_json.h"
#include "server/classroom/classroom.h"
#include "server/classroom/roster.h"
#include "server/play/calls/shared.h"

#include <inttypes.h>

json_t *sb_lab_to_json(const sb_request *request, const sb_lab *lab) {
    const json_t *state = sb_lab_state(sb_classroom_of(request), lab);
    return json_pack(
        "{ss ss sb sb ss so sO sO sI}", "lab", lab->name, "title", lab->definition.title, "marked",
        lab->definition.marked, "roster", sb_lab_has_roster(lab), "code", lab->code, "site",
        sb_lab_site(request->server, lab), "ends", json_object_get(state, "ends"), "joining",
        json_object_get(state, "joining"), "joined", (json_int_t)sb_lab_headcount(lab));
}

json_t *sb_target_of(const sb_student *student, uint32_t exercise) {
    const sb_model *shared = &student->lab->definition.exercises.items[exercise].model;
    if (!student->lab->definition.marked)
        return sb_model_to_json(&shared->signature, &shared->machine);
    const sb_attempt *attempt = student->team ? sb_student_attempt(student, exercise) : NULL;
    return attempt ? sb_model_to_json(&attempt->task.signature, &attempt->hosted->target->machine)
                   : json_null();
}

static sb_status list(sb_request *request) {
    const sb_classroom *room = sb_classroom_of(request);
    SB_TRY(sb_call_unpack(request, "{!}"));
    request->result = json_array();
    for (size_t i = 0; i < room->labs.count; i++)
        json_array_append_new(request->result, sb_lab_to_json(request, room->labs.items[i]));
    return SB_OK;
}

static json_t *exercises_of(const sb_classroom *room, const sb_lab *lab) {
    json_t *exercises = json_array();
    for (uint32_t i = 0; i < lab->definition.exercises.count; i++)
        json_array_append_new(exercises, sb_exercise_to_json(room, lab, i));
    return exercises;
}

static sb_status view(sb_request *request) {
    const sb_classroom *room = sb_classroom_of(request);
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{!}"));
    uint64_t now = sb_lab_now(room, lab);
    json_t *students = json_array();
    for (size_t i = 0; i < lab->students.count; i++)
        if (!sb_seat_flag(lab->students.items[i], "swept"))
            json_array_append_new(
                students,
                sb_student_to_json(&(sb_student){room, lab, lab->students.items[i]}, now));
    request->result = sb_lab_to_json(request, lab);
    json_object_update_new(request->result,
                           json_pack("{sI sb so so}", "now", (json_int_t)now, "running",
                                     sb_lab_is_running(room, lab), "exercises",
                                     exercises_of(room, lab), "students", students));
    return SB_OK;
}

static sb_status give_handout(sb_request *request, const sb_lab *lab) {
    request->result = json_pack("{ss sO? so}", "title", lab->definition.title, "handout",
                                json_object_get(lab->definition.json, "handout"), "exercises",
                                exercises_of(sb_classroom_of(request), lab));
    return SB_OK;
}

static sb_status give_lecturer_handout(sb_request *request) {
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{!}"));
    return give_handout(request, lab);
}

static sb_status handout(sb_request *request) {
    const sb_lab *lab = sb_lab_of_student(sb_classroom_of(request), request->team);
    if (!lab)
        return sb_request_pass(request, SB_LECTURER, give_lecturer_handout);
    SB_TRY(sb_call_unpack(request, "{!}"));
    return give_handout(request, lab);
}

static sb_status queries(sb_request *request) {
    json_int_t id, from = 0;
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{s:I, s?I !}", "attempt", &id, "from", &from));
    const sb_classroom *room = sb_classroom_of(request);
    const sb_attempt *attempt = sb_ledger_attempt(room->ledger, (uint64_t)id);
    if (!attempt || sb_lab_of_student(room, attempt->team) != lab)
        return sb_fail(&request->error, SB_NOT_FOUND,
                       "`%s` has no attempt with the id %" JSON_INTEGER_FORMAT, lab->name, id);
    return sb_attempt_tell_record(request, attempt, (uint64_t)from);
}

static sb_status target(sb_request *request) {
    const char *name = NULL, *exercise_name;
    uint32_t exercise;
    sb_student student;
    SB_TRY(sb_lab_unpack(request, &student.lab, "{s:s, s?s !}", "exercise", &exercise_name,
                         "student", &name));
    SB_TRY(sb_lab_exercise(request, student.lab, exercise_name, &exercise));
    SB_TRY(sb_lab_student(request, student.lab, name, &student));
    request->result = json_pack("{so ss?}", "target", sb_target_of(&student, exercise), "solution",
                                student.lab->definition.exercises.items[exercise].solution);
    return SB_OK;
}

static void add_heading(sb_text *csv, const sb_exercise *exercise, const char *part) {
    char *heading = sb_format("%s %s", exercise->name, part);
    sb_text_add(csv, ",");
    sb_csv_add_text(csv, heading);
    free(heading);
}

/* Gradebooks take columns by their place, so the later ones come last. */
static void add_marks_header(sb_text *csv, const sb_lab *lab) {
    const sb_lab_definition *definition = &lab->definition;
    static const char *const parts[] = {"points", "queries", "hypotheses"};
    sb_text_add(csv, "name,pseudonym,points,out of");
    for (size_t i = 0; i < definition->exercises.count * SB_COUNT(parts); i++)
        add_heading(csv, &definition->exercises.items[i / SB_COUNT(parts)],
                    parts[i % SB_COUNT(parts)]);
    sb_text_add(csv, ",removed");
    for (size_t i = 0; i < definition->exercises.count; i++)
        add_heading(csv, &definition->exercises.items[i], "cost");
    sb_text_add(csv, sb_lab_has_roster(lab) ? ",id,address\n" : "\n");
}

static void end_marks(sb_text *csv, const sb_student *student) {
    const json_t *listed = sb_roster_of_seat(student->room, student->team);
    sb_text_add(csv, listed ? "," : "\n");
    if (listed)
        sb_csv_add_row(csv, listed, (const char *const[]){"id", "address", NULL});
}

static void add_marks(sb_text *csv, const sb_student *student) {
    const sb_lab_definition *definition = &student->lab->definition;
    sb_text parts = {0}, costs = {0};
    uint64_t total = 0, most = 0;
    for (uint32_t i = 0; i < definition->exercises.count; i++) {
        const sb_attempt *attempt = sb_student_attempt(student, i);
        sb_counts counts = attempt ? attempt->counts : (sb_counts){0};
        uint64_t worth = definition->exercises.items[i].points;
        uint64_t points = attempt && attempt->exact ? worth : 0;
        sb_text_printf(&parts, ",%" PRIu64 ",%" PRIu64 ",%" PRIu64, points, counts.membership,
                       counts.equivalence);
        sb_text_printf(&costs, ",%" PRIu64, sb_counts_cost(&counts));
        total += points;
        most += worth;
    }
    sb_csv_add_text(csv, sb_seat_text(student->team, "name"));
    sb_text_printf(csv, ",%s,%" PRIu64 ",%" PRIu64 "%s,%s%s",
                   sb_seat_text(student->team, "pseudonym"), total, most, sb_text_string(&parts),
                   student->team->is.revoked ? "true" : "false", sb_text_string(&costs));
    end_marks(csv, student);
    sb_vec_free(&parts);
    sb_vec_free(&costs);
}

static sb_status marks(sb_request *request) {
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{!}"));
    sb_text csv = {0};
    add_marks_header(&csv, lab);
    for (size_t i = 0; i < lab->students.count; i++)
        if (!sb_seat_flag(lab->students.items[i], "swept"))
            add_marks(&csv, &(sb_student){sb_classroom_of(request), lab, lab->students.items[i]});
    request->result = json_pack("{ss ss}", "lab", lab->name, "csv", csv.items);
    sb_vec_free(&csv);
    return SB_OK;
}

const sb_call sb_lab_view_calls[] = {
    /* Call (): each lab and its code. */
    {"lab.list", SB_ORGANISER, list, .read_only = true},
    /* Call (): each student's progress. */
    {"lab.view", SB_LECTURER, view, .read_only = true},
    /* Call (): the lab's handout. */
    {"lab.handout", SB_TEAM, handout, .read_only = true},
    /* Call (attempt, [from]): as `attempt.record`. */
    {"lab.queries", SB_LECTURER, queries, .read_only = true},
    /* Call (exercise, [student]): the target and its solution. */
    {"lab.target", SB_LECTURER, target, .read_only = true},
    /* Call (): the marks, as `csv`. */
    {"lab.marks", SB_LECTURER, marks, .read_only = true},
    {0},
};
