/* What a lecturer does to a lab. */
#include "common/base/fields.h"
#include "server/classroom/steps.h"

enum {
    QUERIES_A_HYPOTHESIS = 10
};

sb_status sb_lab_taught(sb_request *request, sb_lab **lab) {
    const sb_classroom *room = sb_classroom_of(request);
    const char *own = sb_seat_text(request->team, "lab");
    const char *name = sb_json_text(request->arguments, "lab");
    if (own && name && strcmp(own, name) != 0)
        return sb_fail(&request->error, SB_DENIED, "this link is for the lab `%s`", own);
    if (!room->labs.count)
        return sb_fail(&request->error, SB_NOT_FOUND, "no lab has started; see `sibyl lab start`");
    name = own ? own : name;
    if (!(*lab = name ? sb_lab_named(room, name) : sb_vec_last(&room->labs)))
        return sb_fail(&request->error, SB_NOT_FOUND, "there is no lab called `%s`", name);
    if (json_is_string(json_object_get(request->arguments, "lab")))
        json_object_del(request->arguments, "lab");
    return SB_OK;
}

sb_status sb_lab_student(sb_request *request, sb_lab *lab, const char *name, sb_student *student) {
    const sb_classroom *room = sb_classroom_of(request);
    char *team = sb_student_team_name(lab, name);
    *student = (sb_student){room, lab, sb_ledger_team(room->ledger, team)};
    free(team);
    if (!student->team || sb_lab_of_student(room, student->team) != lab)
        return sb_fail(&request->error, SB_NOT_FOUND, "`%s` has not joined `%s`", name, lab->name);
    return SB_OK;
}

sb_status sb_lab_exercise(sb_request *request, const sb_lab *lab, const char *name,
                          uint32_t *exercise) {
    if ((*exercise = sb_exercise_find(&lab->definition, name)) == SB_NONE)
        return sb_fail(&request->error, SB_NOT_FOUND, "`%s` has no exercise `%s`", lab->name, name);
    return SB_OK;
}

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
    json_decref(details);
    free(name);
    SB_TRY(status);
    request->result = sb_lab_to_json(request, lab);
    json_object_update_new(request->result, json_pack("{ss ss? sb}", "token", token, "http",
                                                      request->server->http_address, "https",
                                                      request->server->https));
    return SB_OK;
}

sb_status sb_lab_start(sb_request *request) {
    json_t *definition;
    const char *site = NULL;
    sb_lab *lab;
    SB_TRY(sb_call_unpack(request, "{s:o, s?s !}", "definition", &definition, "site", &site));
    SB_TRY(sb_lab_create(sb_classroom_of(request), definition, site, &lab, &request->error));
    return give_link(request, lab);
}

sb_status sb_lab_link(sb_request *request) {
    sb_lab *lab;
    SB_TRY(sb_lab_taught(request, &lab));
    SB_TRY(sb_call_unpack(request, "{!}"));
    return give_link(request, lab);
}

/* One student, or with no name all who have joined. */
typedef struct {
    sb_lab *lab;
    sb_team *one;
} audience;

static sb_status find_audience(sb_request *request, sb_lab *lab, const char *name, audience *who) {
    sb_student student = {0};
    if (name)
        SB_TRY(sb_lab_student(request, lab, name, &student));
    *who = (audience){lab, student.team};
    return SB_OK;
}

static bool includes(const audience *who, const sb_team *student) {
    return !who->one || who->one == student;
}

static json_t *ending(uint64_t ends) {
    return json_pack("{sI}", "ends", (json_int_t)ends);
}

/* Time that is added after the end counts from now. Own extensions stay as far ahead. */
static sb_status add_time(sb_request *request, const audience *who, uint64_t time) {
    sb_classroom *room = sb_classroom_of(request);
    uint64_t now = sb_lab_now(room, who->lab),
             ends = sb_member_number(sb_lab_state(room, who->lab), "ends");
    if (!ends)
        return sb_fail(&request->error, SB_CONFLICT, "`%s` has no time limit", who->lab->name);
    for (size_t i = 0; i < who->lab->students.count; i++) {
        sb_student student = {room, who->lab, who->lab->students.items[i]};
        uint64_t own = SB_MAX(now, sb_student_deadline(&student));
        if (who->one ? who->one == student.team : own > SB_MAX(now, ends))
            SB_TRY(sb_seat_change(room, student.team, ending(own + time), &request->error));
    }
    return who->one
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

sb_status sb_lab_extend(sb_request *request) {
    const char *name = NULL;
    json_t *unused;
    uint64_t minutes = 0, queries = 0;
    sb_lab *lab;
    audience who;
    SB_TRY(sb_lab_taught(request, &lab));
    SB_TRY(sb_call_unpack(request, "{s?s, s?o, s?o !}", "student", &name, "minutes", &unused,
                          "queries", &unused));
    const json_t *given = request->arguments;
    SB_TRY(sb_field_count(given, "minutes", 1, SB_MAX_LAB_MINUTES, &minutes, &request->error));
    SB_TRY(sb_field_count(given, "queries", 1, SB_MAX_EXERCISE_QUERIES, &queries, &request->error));
    if (!minutes && !queries)
        return sb_fail(&request->error, SB_INVALID, "say how many `minutes` or `queries` to add");
    SB_TRY(find_audience(request, lab, name, &who));
    if (minutes)
        SB_TRY(add_time(request, &who, minutes * SB_MINUTE));
    for (size_t i = 0; queries && i < lab->students.count; i++)
        if (includes(&who, lab->students.items[i]))
            SB_TRY(add_queries(request, lab->students.items[i], queries));
    return SB_OK;
}

sb_status sb_lab_close(sb_request *request) {
    sb_classroom *room = sb_classroom_of(request);
    sb_lab *lab;
    SB_TRY(sb_lab_taught(request, &lab));
    SB_TRY(sb_call_unpack(request, "{!}"));
    for (size_t i = 0; i < lab->students.count; i++)
        if (sb_member_number(sb_team_seat(lab->students.items[i]), "ends"))
            SB_TRY(sb_seat_change(room, lab->students.items[i], ending(0), &request->error));
    json_int_t now = (json_int_t)sb_lab_now(room, lab);
    return sb_lab_change(room, lab, json_pack("{sI sI}", "ends", now, "closed", now),
                         &request->error);
}

sb_status sb_lab_door(sb_request *request) {
    int open;
    sb_lab *lab;
    SB_TRY(sb_lab_taught(request, &lab));
    SB_TRY(sb_call_unpack(request, "{s:b !}", "open", &open));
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

sb_status sb_lab_reset(sb_request *request) {
    const sb_classroom *room = sb_classroom_of(request);
    const char *name = NULL, *exercise_name;
    uint32_t exercise;
    sb_lab *lab;
    audience who;
    SB_TRY(sb_lab_taught(request, &lab));
    SB_TRY(sb_call_unpack(request, "{s:s, s?s !}", "exercise", &exercise_name, "student", &name));
    SB_TRY(sb_lab_exercise(request, lab, exercise_name, &exercise));
    SB_TRY(find_audience(request, lab, name, &who));
    if (sb_exercise_is_revealed(room, lab, exercise))
        return sb_fail(&request->error, SB_CONFLICT,
                       "`%s` has been revealed, so nobody could do it again", exercise_name);
    for (size_t i = 0; i < lab->students.count; i++)
        if (includes(&who, lab->students.items[i]))
            SB_TRY(reset(request, &(sb_student){room, lab, lab->students.items[i]}, exercise));
    return SB_OK;
}

sb_status sb_lab_reveal(sb_request *request) {
    const char *name;
    uint32_t exercise;
    sb_lab *lab;
    SB_TRY(sb_lab_taught(request, &lab));
    SB_TRY(sb_call_unpack(request, "{s:s !}", "exercise", &name));
    SB_TRY(sb_lab_exercise(request, lab, name, &exercise));
    return sb_lab_change(sb_classroom_of(request), lab,
                         json_pack("{s{sb}}", "revealed", name, true), &request->error);
}

static sb_status set_readmitted(sb_request *request, bool readmitted, sb_student *student) {
    const char *name;
    sb_lab *lab;
    SB_TRY(sb_lab_taught(request, &lab));
    SB_TRY(sb_call_unpack(request, "{s:s !}", "student", &name));
    SB_TRY(sb_lab_student(request, lab, name, student));
    return sb_seat_change(sb_classroom_of(request), student->team,
                          json_pack("{sb}", "readmitted", readmitted), &request->error);
}

sb_status sb_lab_readmit(sb_request *request) {
    sb_student student;
    return set_readmitted(request, true, &student);
}

sb_status sb_lab_remove(sb_request *request) {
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
sb_status sb_lab_sweep(sb_request *request) {
    sb_classroom *room = sb_classroom_of(request);
    sb_lab *lab;
    SB_TRY(sb_lab_taught(request, &lab));
    SB_TRY(sb_call_unpack(request, "{!}"));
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
