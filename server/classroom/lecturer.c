/* What a lecturer does to a lab. */
#include "common/base/fields.h"
#include "server/classroom/classroom.h"

enum {
    QUERIES_A_HYPOTHESIS = 10 /* a grant keeps the ratio of an exercise's default budgets */
};

/* The lecturer is a team of her own, so that her link gives away no more than her lab. */
static sb_status give_link(sb_request *request, const sb_lab *lab) {
    sb_ledger *ledger = &request->server->ledger;
    char *name = sb_format("%s/", lab->name), token[SB_TOKEN_SIZE];
    json_t *details = json_pack("{s{ss sb}}", SB_SEAT, "lab", lab->name, "lecturer", true);
    sb_team *known = sb_ledger_team(ledger, name);
    sb_status status =
        known && json_equal(known->is.details, details)
            ? sb_ledger_reissue(ledger, known, token, &request->error)
            : sb_ledger_add_team(ledger, name, false, details, token, &request->error);
    if (status == SB_OK)
        sb_seat_assign_role(request->server, sb_ledger_team(ledger, name));
    json_decref(details);
    free(name);
    SB_TRY(status);
    request->result = sb_lab_to_json(request, lab);
    json_object_update_new(request->result, json_pack("{ss ss? sb}", "token", token, "http",
                                                      request->server->http_address, "https",
                                                      request->server->https));
    return SB_OK;
}

static sb_status start(sb_request *request) {
    json_t *definition;
    const char *site = NULL;
    sb_lab *lab;
    SB_TRY(sb_call_unpack(request, "{s:o, s?s !}", "definition", &definition, "site", &site));
    SB_TRY(sb_lab_create(sb_classroom_of(request), definition, site, &lab, &request->error));
    return give_link(request, lab);
}

static sb_status link_again(sb_request *request) {
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{!}"));
    return give_link(request, lab);
}

static json_t *ending(uint64_t ends) {
    return json_pack("{sI}", "ends", (json_int_t)ends);
}

/* Time that is added after the end counts from now. Own extensions stay as far ahead. */
static sb_status add_time(sb_request *request, const sb_student *who, uint64_t time) {
    sb_classroom *room = sb_classroom_of(request);
    uint64_t now = sb_lab_now(room, who->lab),
             ends = (uint64_t)sb_json_integer(sb_lab_state(room, who->lab), "ends");
    if (!ends)
        return sb_fail(&request->error, SB_CONFLICT, "`%s` has no time limit", who->lab->name);
    for (size_t i = 0; i < who->lab->students.count; i++) {
        sb_student student = {room, who->lab, who->lab->students.items[i]};
        uint64_t own = SB_MAX(now, sb_student_deadline(&student));
        if (who->team ? who->team == student.team : own > SB_MAX(now, ends))
            SB_TRY(sb_seat_change(room, student.team, ending(own + time), &request->error));
    }
    return who->team
               ? SB_OK
               : sb_lab_change(room, who->lab, ending(SB_MAX(now, ends) + time), &request->error);
}

static sb_status add_queries(sb_request *request, sb_team *student, uint64_t queries) {
    uint64_t hypotheses = (queries + QUERIES_A_HYPOTHESIS - 1) / QUERIES_A_HYPOTHESIS;
    for (size_t i = 0; i < student->attempts.count; i++) {
        sb_attempt *attempt = student->attempts.items[i];
        sb_rules rules = attempt->task.rules;
        /* One budget that is both stays so, or else the count would bind and reward packing. */
        bool is_one = rules.budget == rules.cost_budget;
        rules.equivalence_budget += hypotheses;
        if (rules.cost_budget != SB_UNLIMITED)
            rules.cost_budget += queries * SB_TYPICAL_QUERY_COST;
        rules.budget = is_one ? rules.cost_budget : rules.budget + queries;
        if (!attempt->ended)
            SB_TRY(
                sb_ledger_set_budgets(&request->server->ledger, attempt, &rules, &request->error));
    }
    return SB_OK;
}

static sb_status extend(sb_request *request) {
    const char *name = NULL;
    json_t *unused;
    uint64_t minutes = 0, queries = 0;
    sb_lab *lab;
    sb_student who;
    SB_TRY(sb_lab_unpack(request, &lab, "{s?s, s?o, s?o !}", "student", &name, "minutes", &unused,
                         "queries", &unused));
    const json_t *given = request->arguments;
    SB_TRY(sb_field_count(given, "minutes", 1, SB_MAX_LAB_MINUTES, &minutes, &request->error));
    SB_TRY(sb_field_count(given, "queries", 1, SB_MAX_EXERCISE_QUERIES, &queries, &request->error));
    if (!minutes && !queries)
        return sb_fail(&request->error, SB_INVALID, "say how many `minutes` or `queries` to add");
    SB_TRY(sb_lab_student(request, lab, name, &who));
    if (minutes)
        SB_TRY(add_time(request, &who, minutes * SB_MINUTE));
    for (size_t i = 0; queries && i < lab->students.count; i++)
        if (!who.team || who.team == lab->students.items[i])
            SB_TRY(add_queries(request, lab->students.items[i], queries));
    return SB_OK;
}

static sb_status close_lab(sb_request *request) {
    sb_classroom *room = sb_classroom_of(request);
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{!}"));
    for (size_t i = 0; i < lab->students.count; i++)
        if ((uint64_t)sb_json_integer(sb_team_seat(lab->students.items[i]), "ends"))
            SB_TRY(sb_seat_change(room, lab->students.items[i], ending(0), &request->error));
    json_int_t now = (json_int_t)sb_lab_now(room, lab);
    return sb_lab_change(room, lab, json_pack("{sI sI}", "ends", now, "closed", now),
                         &request->error);
}

static sb_status door(sb_request *request) {
    int open;
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{s:b !}", "open", &open));
    return sb_lab_change(sb_classroom_of(request), lab, json_pack("{sb}", "joining", open),
                         &request->error);
}

static sb_status reset(sb_request *request, const sb_student *student, uint32_t exercise) {
    sb_attempt *attempt = sb_student_attempt(student, exercise);
    if (!attempt)
        return SB_OK;
    if (!attempt->ended)
        SB_TRY(sb_ledger_abandon(&request->server->ledger, attempt, &request->error));
    const char *name = student->lab->definition.exercises.items[exercise].name;
    return sb_seat_change(sb_classroom_of(request), student->team,
                          json_pack("{s{sI}}", "resets", name, (json_int_t)attempt->number),
                          &request->error);
}

static sb_status reset_exercise(sb_request *request) {
    const sb_classroom *room = sb_classroom_of(request);
    const char *name = NULL, *exercise_name;
    uint32_t exercise;
    sb_lab *lab;
    sb_student who;
    SB_TRY(
        sb_lab_unpack(request, &lab, "{s:s, s?s !}", "exercise", &exercise_name, "student", &name));
    SB_TRY(sb_lab_exercise(request, lab, exercise_name, &exercise));
    SB_TRY(sb_lab_student(request, lab, name, &who));
    if (sb_exercise_is_revealed(room, lab, exercise))
        return sb_fail(&request->error, SB_CONFLICT,
                       "`%s` has been revealed, so nobody could do it again", exercise_name);
    for (size_t i = 0; i < lab->students.count; i++)
        if (!who.team || who.team == lab->students.items[i])
            SB_TRY(reset(request, &(sb_student){room, lab, lab->students.items[i]}, exercise));
    return SB_OK;
}

static sb_status reveal(sb_request *request) {
    const char *name;
    uint32_t exercise;
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{s:s !}", "exercise", &name));
    SB_TRY(sb_lab_exercise(request, lab, name, &exercise));
    return sb_lab_change(sb_classroom_of(request), lab,
                         json_pack("{s{sb}}", "revealed", name, true), &request->error);
}

static sb_status set_readmitted(sb_request *request, bool readmitted, sb_student *student) {
    const char *name;
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{s:s !}", "student", &name));
    SB_TRY(sb_lab_student(request, lab, name, student));
    return sb_seat_change(sb_classroom_of(request), student->team,
                          json_pack("{sb}", "readmitted", readmitted), &request->error);
}

static sb_status readmit(sb_request *request) {
    sb_student student;
    return set_readmitted(request, true, &student);
}

static sb_status remove_student(sb_request *request) {
    sb_student student;
    SB_TRY(set_readmitted(request, false, &student));
    return sb_ledger_revoke(&request->server->ledger, student.team, &request->error);
}

static bool has_done_nothing(const sb_team *student) {
    for (size_t i = 0; i < student->attempts.count; i++) {
        const sb_attempt *attempt = student->attempts.items[i];
        if (attempt->counts.membership || attempt->counts.equivalence || attempt->submitted)
            return false;
    }
    return true;
}

/* One whom the lecturer has removed keeps her seat, and so stays shut out. */
static sb_status sweep(sb_request *request) {
    sb_classroom *room = sb_classroom_of(request);
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{!}"));
    json_int_t freed = 0;
    for (size_t i = 0; i < lab->students.count; i++) {
        sb_team *student = lab->students.items[i];
        if (student->is.revoked || !has_done_nothing(student))
            continue;
        SB_TRY(sb_ledger_revoke(room->ledger, student, &request->error));
        SB_TRY(sb_seat_change(room, student, json_pack("{sb}", "swept", true), &request->error));
        freed++;
    }
    request->result = json_pack("{sI}", "freed", freed);
    return SB_OK;
}

const sb_call sb_lecturer_calls[] = {
    {"lab.start", SB_ORGANISER, start},
    {"lab.link", SB_ORGANISER, link_again},
    {"lab.extend", SB_LECTURER, extend},
    {"lab.close", SB_LECTURER, close_lab},
    {"lab.door", SB_LECTURER, door},
    {"lab.reset", SB_LECTURER, reset_exercise},
    {"lab.reveal", SB_LECTURER, reveal},
    {"lab.remove", SB_LECTURER, remove_student},
    {"lab.readmit", SB_LECTURER, readmit},
    {"lab.sweep", SB_LECTURER, sweep},
    {0},
};
