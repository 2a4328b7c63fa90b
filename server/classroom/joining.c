/* Joining a lab, and signing out of it. */
#include "server/classroom/classroom.h"
#include "server/classroom/roster.h"

enum {
    SHORTEST_TICKET = 16 /* bytes: it stands for her, so it must be too long to guess */
};

/* Someone at the door. */
typedef struct {
    sb_lab *lab;
    char *name;
    json_t *folded, *ticket; /* the ticket's hash, or null */
    const json_t *listed;    /* on the roster, where her code shows who she is */
    char token[SB_TOKEN_SIZE];
} arrival;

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

/* A join whose reply was lost comes again with the same ticket. */
static bool is_repeat(const arrival *who, const sb_team *student) {
    return !student->is.revoked && json_is_string(who->ticket) &&
           json_equal(who->ticket, json_object_get(sb_team_seat(student), "ticket"));
}

static sb_status check_return(const arrival *who, const sb_team *student, sb_error *error) {
    if (is_repeat(who, student) || sb_seat_readmitted(student, sb_now()))
        return SB_OK;
    if (!who->listed)
        return sb_fail(error, SB_CONFLICT,
                       "someone has joined under that name. If it was you, ask your lecturer to "
                       "let you rejoin; if not, add an initial or your student number");
    if (student->is.revoked)
        return sb_fail(error, SB_DENIED,
                       "you were removed from that lab; ask your lecturer to let you rejoin");
    return SB_OK;
}

/* One who was swept away has no work to protect, so her name is as free as a newcomer's. */
static sb_status come_back(sb_request *request, arrival *who, sb_team *student) {
    sb_classroom *room = sb_classroom_of(request);
    if (sb_seat_flag(student, "swept"))
        SB_TRY(check_door(room, who->lab, &request->error));
    else
        SB_TRY(check_return(who, student, &request->error));
    json_t *seat = json_pack("{si sb sO}", "readmitted", 0, "swept", false, "ticket", who->ticket);
    SB_TRY(sb_seat_change(room, student, seat, &request->error));
    return sb_ledger_reissue(room->ledger, student, who->token, &request->error);
}

static sb_status enrol(sb_request *request, arrival *who) {
    sb_classroom *room = sb_classroom_of(request);
    sb_lab *lab = who->lab;
    SB_TRY(check_door(room, lab, &request->error));
    char *team = sb_format("%s/%s", lab->name, who->name);
    json_t *details =
        json_pack("{s{ss ss sO sO sO* so sI}}", SB_SEAT, "lab", lab->name, "name", who->name,
                  "folded", who->folded, "ticket", who->ticket, "number",
                  json_object_get(who->listed, "number"), "pseudonym",
                  sb_pseudonym(&lab->secret, lab->students.count), "joined", (json_int_t)sb_now());
    sb_status status =
        sb_ledger_add_team(room->ledger, team, false, details, who->token, &request->error);
    if (status == SB_OK) {
        sb_seat_assign_role(request->server, sb_vec_last(&room->ledger->teams));
        sb_lab_add_student(lab, sb_vec_last(&room->ledger->teams));
    }
    json_decref(details);
    free(team);
    return status;
}

static sb_status let_in(sb_request *request, arrival *who, sb_team *known) {
    SB_TRY(known ? come_back(request, who, known) : enrol(request, who));
    request->result = json_pack("{ss ss ss}", "token", who->token, "lab", who->lab->name, "name",
                                known ? sb_seat_text(known, "name") : who->name);
    return SB_OK;
}

/* Gives whoever in the lab has that name already. */
static sb_team *take_name(arrival *who, const char *name) {
    free(who->name);
    json_decref(who->folded);
    who->name = sb_name_tidy(name);
    who->folded = sb_name_fold(name);
    return sb_lab_namesake(who->lab, json_string_value(who->folded));
}

static sb_status join_by_name(sb_request *request, arrival *who, const char *name) {
    sb_team *known = take_name(who, name ? name : "");
    if (!sb_name_is_fit(who->name))
        return sb_fail(&request->error, SB_INVALID,
                       "give your name, in at most %d bytes and with no control characters",
                       SB_MAX_STUDENT_NAME);
    return let_in(request, who, known);
}

/* A namesake may have joined under an earlier roster. */
static sb_status join_by_code(sb_request *request, arrival *who, const char *own_code) {
    if (!own_code)
        return sb_fail(
            &request->error, SB_INVALID,
            "that lab takes the code that your lecturer gave you, in place of your name");
    if (!(who->listed = sb_roster_with_code(sb_classroom_of(request), own_code)))
        return sb_fail(&request->error, SB_NOT_FOUND,
                       "nobody in this course has that code; check its %d letters and digits",
                       SB_OWN_CODE_LENGTH);
    const char *name = sb_json_text(who->listed, "name");
    if (take_name(who, name)) {
        char *numbered = sb_format("%s (%lld)", name, sb_json_integer(who->listed, "number"));
        take_name(who, numbered);
        free(numbered);
    }
    return let_in(request, who, sb_roster_seat(who->lab, who->listed));
}

static json_t *hash_ticket(const sb_lab *lab, const char *ticket) {
    if (!ticket)
        return json_null();
    sb_key tickets = sb_key_derive(&lab->secret, "tickets", 0);
    sb_key hash = sb_key_derive(&tickets, ticket, 0);
    return json_string(sb_key_to_hex(&hash).text);
}

sb_status sb_lab_join(sb_request *request, const sb_knock *knock) {
    if (knock->ticket && strlen(knock->ticket) < SHORTEST_TICKET)
        return sb_fail(&request->error, SB_INVALID, "`ticket` takes %d or more random characters",
                       SHORTEST_TICKET);
    sb_lab *lab = sb_lab_with_code(sb_classroom_of(request), knock->code);
    if (!lab)
        return sb_fail(&request->error, SB_NOT_FOUND,
                       "no lab has that code; check its %d letters and digits", SB_CODE_LENGTH);
    if (!knock->name && !knock->own_code) {
        request->result = json_pack("{sb}", "roster", sb_lab_has_roster(lab));
        return SB_OK;
    }
    arrival who = {lab, .ticket = hash_ticket(lab, knock->ticket)};
    sb_status status = sb_lab_has_roster(lab) ? join_by_code(request, &who, knock->own_code)
                                              : join_by_name(request, &who, knock->name);
    free(who.name);
    json_decref(who.folded);
    json_decref(who.ticket);
    return status;
}

static sb_status leave(sb_request *request) {
    SB_TRY(sb_call_unpack(request, "{!}"));
    if (!sb_team_seat(request->team))
        return sb_fail(&request->error, SB_DENIED, "the token is not a student's or a lecturer's");
    return sb_seat_sign_out(sb_classroom_of(request), request->team, &request->error);
}

const sb_call sb_lab_joining_calls[] = {
    /* Call (): ends a student's or a lecturer's token. */
    {"lab.leave", SB_TEAM, leave},
    {0},
};
