/* The queue of sign-ups. A team is given its token as it signs up, and approval makes that token
 * work. So no mail is sent, and the server never holds more than a token's hash.
 *
 * Each sign-up is a note, keyed by its place from 0: {state, name, time, token_hash}, with
 * `details` while it waits and `reason` once it is rejected. Notes of this kind are in no archive.
 */
#include "server/contest/signups.h"

#include "common/base/fields.h"
#include "common/contest/addresses.h"

#include <stdio.h>

enum {
    /* Notes cannot be deleted, so past this many the oldest that is settled makes way. */
    PLACES = 2 * SB_MAX_WAITING_SIGNUPS
};

static const char signup_note[] = "sign-up";

typedef struct {
    char text[16];
} place_key;

static place_key key_of(uint32_t place) {
    place_key key;
    snprintf(key.text, sizeof key.text, "%u", place);
    return key;
}

/* NULL past the last. */
static const json_t *signup_at(const sb_server *server, uint32_t place) {
    return sb_ledger_find_note(&server->ledger, signup_note, key_of(place).text);
}

static sb_status store(sb_request *request, uint32_t place, json_t *signup) {
    return sb_ledger_note(&request->server->ledger, signup_note, key_of(place).text, signup,
                          &request->error);
}

static sb_key token_hash_of(const json_t *signup) {
    sb_key hash = {0};
    sb_key_from_hex(sb_json_text_or_empty(signup, "token_hash"), &hash);
    return hash;
}

/* Approval is the one record that adds the team, so no crash can leave it half done. */
static bool is_approved(const sb_server *server, const json_t *signup) {
    sb_key hash = token_hash_of(signup);
    return sb_ledger_has_issued(&server->ledger, &hash) ||
           !strcmp(sb_json_text_or_empty(signup, "state"), "approved");
}

static bool is_waiting(const sb_server *server, const json_t *signup) {
    return !strcmp(sb_json_text_or_empty(signup, "state"), "waiting") &&
           !is_approved(server, signup);
}

static sb_ids waiting_places(const sb_server *server) {
    sb_ids places = {0};
    const json_t *signup;
    for (uint32_t place = 0; (signup = signup_at(server, place)); place++)
        if (is_waiting(server, signup))
            sb_vec_push(&places, place);
    return places;
}

static uint32_t free_place(const sb_server *server) {
    uint32_t oldest = 0;
    json_int_t earliest = INT64_MAX;
    for (uint32_t place = 0; place < PLACES; place++) {
        const json_t *signup = signup_at(server, place);
        if (!signup)
            return place;
        if (!is_waiting(server, signup) && sb_json_integer(signup, "time") < earliest) {
            earliest = sb_json_integer(signup, "time");
            oldest = place;
        }
    }
    return oldest;
}

static sb_status check_queue(const sb_server *server, const char *name, sb_error *error) {
    sb_ids places = waiting_places(server);
    sb_lookalikes names = {0};
    sb_status status = SB_OK;
    if (places.count >= SB_MAX_WAITING_SIGNUPS)
        status = sb_fail(error, SB_LIMIT,
                         "%d sign-ups are waiting for the organiser, which is the limit; try again "
                         "later",
                         SB_MAX_WAITING_SIGNUPS);
    for (size_t i = 0; status == SB_OK && i < places.count; i++)
        sb_lookalikes_add(&names, sb_json_text(signup_at(server, places.items[i]), "name"));
    if (status == SB_OK && (status = sb_lookalikes_check(&names, name, error)) != SB_OK)
        sb_error_set(error, "a team has signed up as `%s`, or with a name that looks like it",
                     name);
    sb_lookalikes_free(&names);
    sb_vec_free(&places);
    return status;
}

static sb_status check_form(const json_t *form, const char **name, sb_error *error) {
    const char *contact, *members;
    SB_TRY(sb_fields_check(form, (const char *[]){"name", "contact", "members", NULL}, error));
    SB_TRY(sb_field_text(form, "name", name, error));
    SB_TRY(sb_field_text(form, "contact", &contact, error));
    SB_TRY(sb_field_short_text(form, "contact", SB_MAX_CONTACT, &contact, error));
    const char *host = strchr(contact, '@');
    if (!host || host == contact || !host[1])
        return sb_fail(error, SB_INVALID, "`contact` must be a mail address");
    return sb_field_short_text(form, "members", SB_MAX_SIGNUP_TEXT, &members, error);
}

sb_status sb_sign_up(sb_request *request) {
    sb_server *server = request->server;
    const sb_contest *contest = &sb_contest_host_of(server)->contest;
    const char *name;
    SB_TRY(sb_contest_expect(contest, &request->error));
    if (!sb_contest_takes_signups(contest, (sb_moment)sb_now()))
        return sb_fail(&request->error, SB_CONFLICT, "this contest is not taking sign-ups");
    SB_TRY(check_form(request->arguments, &name, &request->error));
    SB_TRY(sb_entrant_name_check(server, name, &request->error));
    SB_TRY(check_queue(server, name, &request->error));
    char token[SB_TOKEN_SIZE];
    sb_key hash = sb_token_issue(token);
    json_t *details = json_copy(request->arguments);
    json_object_del(details, "name");
    SB_TRY(store(request, free_place(server),
                 json_pack("{ss ss sI ss so}", "state", "waiting", "name", name, "time",
                           (json_int_t)sb_now(), "token_hash", sb_key_to_hex(&hash).text, "details",
                           details)));
    request->result = json_pack("{ss ss}", "name", name, "token", token);
    return SB_OK;
}

static sb_status tell_state(sb_request *request) {
    const char *token;
    const json_t *signup;
    SB_TRY(sb_call_unpack(request, "{ss !}", "token", &token));
    sb_key hash = sb_token_hash(token, strlen(token));
    sb_hex sought = sb_key_to_hex(&hash);
    for (uint32_t place = 0; (signup = signup_at(request->server, place)); place++) {
        if (strcmp(sb_json_text_or_empty(signup, "token_hash"), sought.text) != 0)
            continue;
        request->result = json_pack(
            "{ss ss ss?}", "name", sb_json_text(signup, "name"), "state",
            is_approved(request->server, signup) ? "approved" : sb_json_text(signup, "state"),
            "reason", sb_json_text(signup, "reason"));
        return SB_OK;
    }
    return sb_fail(&request->error, SB_NOT_FOUND, "no sign-up has this token");
}

static int compare_times(const void *first, const void *second, void *server) {
    json_int_t a = sb_json_integer(signup_at(server, *(const uint32_t *)first), "time"),
               b = sb_json_integer(signup_at(server, *(const uint32_t *)second), "time");
    return (a > b) - (a < b);
}

static json_t *queue_row(const json_t *signup, json_t *directory) {
    const char *name = sb_json_text(signup, "name");
    json_t *details = json_object_get(signup, "details");
    return json_pack("{ss so ss ss? ss?}", "name", name, "time",
                     sb_moment_to_json(sb_json_integer(signup, "time")), "contact",
                     sb_json_text(details, "contact"), "members", sb_json_text(details, "members"),
                     "same_address_as", sb_addresses_sharer(directory, name, details));
}

json_t *sb_signup_queue(const sb_server *server) {
    json_t *rows = json_array();
    sb_ids places = waiting_places(server);
    if (!places.count)
        return rows;
    qsort_r(places.items, places.count, sizeof *places.items, compare_times, (void *)server);
    json_t *directory = sb_addresses_of_teams(server);
    for (size_t i = 0; i < places.count; i++) {
        const json_t *signup = signup_at(server, places.items[i]);
        sb_addresses_add(directory, sb_json_text(signup, "name"),
                         json_object_get(signup, "details"));
    }
    for (size_t i = 0; i < places.count; i++)
        json_array_append_new(rows, queue_row(signup_at(server, places.items[i]), directory));
    json_decref(directory);
    sb_vec_free(&places);
    return rows;
}

static sb_status list(sb_request *request) {
    SB_TRY(sb_call_unpack(request, "{!}"));
    request->result = sb_signup_queue(request->server);
    return SB_OK;
}

static sb_status find_waiting(sb_request *request, const char *name, uint32_t *place) {
    const json_t *signup;
    for (*place = 0; (signup = signup_at(request->server, *place)); ++*place)
        if (is_waiting(request->server, signup) && !strcmp(sb_json_text(signup, "name"), name))
            return SB_OK;
    return sb_fail(&request->error, SB_NOT_FOUND,
                   "no sign-up called `%s` is waiting; `sibyl team queue` lists them", name);
}

static sb_status settle(sb_request *request, uint32_t place, const char *state,
                        const char *reason) {
    json_t *signup = json_deep_copy(signup_at(request->server, place));
    request->result = json_pack("{ss ss}", "name", sb_json_text(signup, "name"), "state", state);
    json_object_del(signup, "details");
    json_object_update_new(signup, json_pack("{ss ss?}", "state", state, "reason", reason));
    return store(request, place, signup);
}

static sb_status approve(sb_request *request) {
    sb_server *server = request->server;
    const sb_contest_host *host = sb_contest_host_of(server);
    const char *name;
    uint32_t place;
    SB_TRY(sb_call_unpack(request, "{ss !}", "name", &name));
    SB_TRY(find_waiting(request, name, &place));
    if (host->contest.closed)
        return sb_fail(&request->error, SB_CONFLICT, "the contest has closed");
    SB_TRY(sb_entrant_name_check(server, name, &request->error));
    SB_TRY(sb_contest_check_size(host, &host->contest.definition, 1, &request->error));
    const json_t *signup = signup_at(server, place);
    sb_key hash = token_hash_of(signup);
    SB_TRY(sb_ledger_admit_team(&server->ledger, name, true, json_object_get(signup, "details"),
                                &hash, &request->error));
    return settle(request, place, "approved", NULL);
}

static sb_status reject(sb_request *request) {
    const char *name, *reason = NULL;
    uint32_t place;
    SB_TRY(sb_call_unpack(request, "{ss s?s !}", "name", &name, "reason", &reason));
    SB_TRY(sb_field_short_text(request->arguments, "reason", SB_MAX_SIGNUP_TEXT, &reason,
                               &request->error));
    SB_TRY(find_waiting(request, name, &place));
    return settle(request, place, "rejected", reason);
}

const sb_call sb_signup_calls[] = {
    /* Call (token): a sign-up's `name`, `state` (`"waiting"`, `"approved"` or `"rejected"`) and
     * `reason`. */
    {"signup.state", SB_ANYONE, tell_state}, /* by POST, to keep the token out of logs */
    /* Call (): the sign-ups that wait; `same_address_as` names a team that gave the same mail
     * address. */
    {"signup.list", SB_ORGANISER, list, .read_only = true},
    /* Call (name): lets a team that signed up play. */
    {"signup.approve", SB_ORGANISER, approve},
    /* Call (name, [reason]): turns a sign-up down. */
    {"signup.reject", SB_ORGANISER, reject},
    {0},
};
