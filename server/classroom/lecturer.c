/* What a lecturer does to a lab. */
#include "common/base/fields.h"
#include "server/classroom/classroom.h"
#include "server/classroom/roster.h"

enum {
    QUERIES_A_HYPOTHESIS = 10, /* a grant keeps the ratio of an exercise's default budgets */
    /* Limit (labs): minutes for which "Let rejoin" leaves a student's name open. */
    SB_MAX_REJOIN_MINUTES = 10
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
    int open = false;
    sb_classroom *room = sb_classroom_of(request);
    SB_TRY(sb_call_unpack(request, "{s:o, s?s, s?b !}", "definition", &definition, "site", &site,
                          "open", &open));
    SB_TRY(
        sb_lab_create(room, definition, site, !open && sb_has_roster(room), &lab, &request->error));
    return give_link(request, lab);
}

static sb_status link_again(sb_request *request) {
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{!}"));
    return give_link(request, lab);
}

/* A change says whom it reached, as the organiser's call may have named no lab. */
static sb_status tell_changed(sb_request *request, const sb_lab *lab, const sb_team *student) {
    request->result = json_pack("{ss ss*}", "lab", lab->name, "student",
                                student ? sb_seat_text(student, "name") : NULL);
    return SB_OK;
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

static sb_status raise_budgets(sb_request *request, const sb_team *student, sb_grant grant) {
    for (size_t i = 0; i < student->attempts.count; i++) {
        sb_attempt *attempt = student->attempts.items[i];
        sb_rules rules = sb_grant_apply(grant, attempt->task.rules);
        if (!attempt->ended)
            SB_TRY(
                sb_ledger_set_budgets(&request->server->ledger, attempt, &rules, &request->error));
    }
    return SB_OK;
}

/* The grant is kept too, for exercises not yet begun and for those who join later. */
static sb_status add_queries(sb_request *request, const sb_student *who, uint64_t queries) {
    sb_classroom *room = sb_classroom_of(request);
    sb_grant grant = {queries, (queries + QUERIES_A_HYPOTHESIS - 1) / QUERIES_A_HYPOTHESIS};
    for (size_t i = 0; i < who->lab->students.count; i++)
        if (!who->team || who->team == who->lab->students.items[i])
            SB_TRY(raise_budgets(request, who->lab->students.items[i], grant));
    sb_grant had = sb_grant_of(who->team ? sb_team_seat(who->team) : sb_lab_state(room, who->lab));
    sb_grant sum = {had.queries + grant.queries, had.hypotheses + grant.hypotheses};
    json_t *total = json_pack("{s{sI sI}}", "granted", "queries", (json_int_t)sum.queries,
                              "hypotheses", (json_int_t)sum.hypotheses);
    return who->team ? sb_seat_change(room, who->team, total, &request->error)
                     : sb_lab_change(room, who->lab, total, &request->error);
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
    if (queries)
        SB_TRY(add_queries(request, &who, queries));
    return tell_changed(request, lab, who.team);
}

static sb_status close_lab(sb_request *request) {
    sb_classroom *room = sb_classroom_of(request);
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{!}"));
    for (size_t i = 0; i < lab->students.count; i++)
        if ((uint64_t)sb_json_integer(sb_team_seat(lab->students.items[i]), "ends"))
            SB_TRY(sb_seat_change(room, lab->students.items[i], ending(0), &request->error));
    json_int_t now = (json_int_t)sb_lab_now(room, lab);
    SB_TRY(sb_lab_change(room, lab, json_pack("{sI sI}", "ends", now, "closed", now),
                         &request->error));
    return tell_changed(request, lab, NULL);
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

/* Once her time is up, she could not earn the marks again. */
static sb_status check_time_to_redo(const sb_student *who, sb_error *error) {
    for (size_t i = 0; i < who->lab->students.count; i++) {
        sb_student student = {who->room, who->lab, who->lab->students.items[i]};
        if ((!who->team || who->team == student.team) && sb_student_is_out_of_time(&student))
            return sb_fail(error, SB_CONFLICT,
                           "`%s` has ended, so a reset would take back its marks for good; first "
                           "give it more time, or use --force",
                           who->lab->name);
    }
    return SB_OK;
}

static sb_status reset_exercise(sb_request *request) {
    const sb_classroom *room = sb_classroom_of(request);
    const char *name = NULL, *exercise_name;
    int force = false;
    uint32_t exercise;
    sb_lab *lab;
    sb_student who;
    SB_TRY(sb_lab_unpack(request, &lab, "{s:s, s?s, s?b !}", "exercise", &exercise_name, "student",
                         &name, "force", &force));
    SB_TRY(sb_lab_exercise(request, lab, exercise_name, &exercise));
    SB_TRY(sb_lab_student(request, lab, name, &who));
    if (sb_exercise_is_revealed(room, lab, exercise))
        return sb_fail(&request->error, SB_CONFLICT,
                       "`%s` has been revealed, so nobody could do it again", exercise_name);
    if (!force)
        SB_TRY(check_time_to_redo(&who, &request->error));
    for (size_t i = 0; i < lab->students.count; i++)
        if (!who.team || who.team == lab->students.items[i])
            SB_TRY(reset(request, &(sb_student){room, lab, lab->students.items[i]}, exercise));
    return tell_changed(request, lab, who.team);
}

static sb_status reveal(sb_request *request) {
    const char *name;
    uint32_t exercise;
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{s:s !}", "exercise", &name));
    SB_TRY(sb_lab_exercise(request, lab, name, &exercise));
    SB_TRY(sb_lab_change(sb_classroom_of(request), lab,
                         json_pack("{s{sb}}", "revealed", name, true), &request->error));
    return tell_changed(request, lab, NULL);
}

static sb_status set_readmitted(sb_request *request, uint64_t until, sb_student *student) {
    const char *name;
    sb_lab *lab;
    SB_TRY(sb_lab_unpack(request, &lab, "{s:s !}", "student", &name));
    SB_TRY(sb_lab_student(request, lab, name, student));
    return sb_seat_change(sb_classroom_of(request), student->team,
                          json_pack("{sI}", "readmitted", (json_int_t)until), &request->error);
}

static sb_status readmit(sb_request *request) {
    sb_student student;
    return set_readmitted(request, sb_now() + (uint64_t)SB_MAX_REJOIN_MINUTES * SB_MINUTE,
                          &student);
}

static sb_status remove_student(sb_request *request) {
    sb_student student;
    SB_TRY(set_readmitted(request, 0, &student));
    return sb_ledger_revoke(&request->server->ledger, student.team, &request->error);
}

static bool has_done_nothing(const sb_team *student) {
    for (size_t i = 0; i < student->attempts.count; i++)
        if (sb_attempt_has_work(student->attempts.items[i]))
            return false;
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
    /* Call (definition, [site]): starts a lab. `definition` is its file, with a `model`, or if
     * marked a `shape`, for each `source`. */
    {"lab.start", SB_ORGANISER, start},
    /* Call (): replaces the lecturer's `token`. */
    {"lab.link", SB_ORGANISER, link_again},
    /* Call ([minutes], [queries], [student]): gives more time or queries. */
    {"lab.extend", SB_LECTURER, extend},
    /* Call (): ends the lab. */
    {"lab.close", SB_LECTURER, close_lab},
    /* Call (open): allows or stops joining. */
    {"lab.door", SB_LECTURER, door},
    /* Call (exercise, [student], [force]): a fresh attempt; once the time is up, only with `force`.
     */
    {"lab.reset", SB_LECTURER, reset_exercise},
    /* Call (exercise): ends it, and shows each student her target. */
    {"lab.reveal", SB_LECTURER, reveal},
    /* Call (student): ends her token. */
    {"lab.remove", SB_LECTURER, remove_student},
    /* Call (student): lets her join again within 10 minutes. */
    {"lab.readmit", SB_LECTURER, readmit},
    /* Call (): frees the seats of all who have asked nothing, and gives how many, as `freed`. */
    {"lab.sweep", SB_LECTURER, sweep},
    {0},
};
