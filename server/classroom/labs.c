/* Making labs and finding them, and reading and changing what the ledger keeps of them. */
#include "server/classroom/labs.h"

#include "common/base/hash.h"

enum {
    NOTE_VERSION = 1
};

static const char lab_note[] = "lab", state_note[] = "lab state";

static void free_lab(sb_lab *lab) {
    for (size_t i = 0; i < SB_MAX_EXERCISES; i++)
        free(lab->tasks[i]);
    sb_lab_definition_free(&lab->definition);
    sb_vec_free(&lab->students);
    json_decref(lab->places);
    sb_map_free(&lab->holders);
    pthread_mutex_destroy(&lab->lock);
    free(lab);
}

/* The ledger lends `name` and `note` for good. Takes over `definition`. */
static sb_lab *add_lab(sb_classroom *room, const char *name, const json_t *note,
                       const sb_lab_definition *definition) {
    sb_lab *lab = sb_alloc(1, sizeof *lab);
    *lab = (sb_lab){*definition, note, name, sb_json_text(note, "code")};
    sb_key_from_hex(sb_json_text(note, "secret"), &lab->secret);
    for (size_t i = 0; i < definition->exercises.count; i++)
        lab->tasks[i] = sb_format("%s/%s", name, definition->exercises.items[i].name);
    lab->places = json_object();
    pthread_mutex_init(&lab->lock, NULL);
    sb_vec_push(&room->labs, lab);
    return lab;
}

static sb_status restore_lab(sb_classroom *room, const sb_note_record *note, sb_error *error) {
    if ((uint64_t)sb_json_integer(note->value, "version") != NOTE_VERSION)
        return sb_fail(error, SB_INVALID, "a later release of Sibyl started it");
    sb_lab_definition definition;
    sb_edition edition;
    SB_TRY(sb_edition_read(note->value, &edition, error));
    SB_TRY(sb_lab_definition_parse(json_object_get(note->value, "definition"), edition, &definition,
                                   error));
    add_lab(room, note->key, note->value, &definition);
    return SB_OK;
}

static void restore_student(sb_lab *lab, sb_team *student) {
    sb_lab_add_student(lab, student);
    for (size_t i = 0; lab->definition.marked && i < student->attempts.count; i++) {
        const sb_attempt *attempt = student->attempts.items[i];
        uint32_t exercise = sb_exercise_find(&lab->definition, strchr(attempt->name, '/') + 1);
        sb_lab_claim_target(lab, exercise, student->id, &attempt->hosted->target->machine);
    }
}

void sb_seat_assign_role(sb_server *server, const sb_team *team) {
    if (sb_team_seat(team))
        sb_role_assign(server, team,
                       sb_seat_flag(team, "lecturer") ? SB_ROLE_LECTURER : SB_ROLE_STUDENT);
}

sb_status sb_classroom_start(void *state, sb_server *server, sb_error *error) {
    sb_classroom *room = state;
    const sb_ledger *ledger = room->ledger = &server->ledger;
    for (size_t i = 0; i < ledger->notes.count; i++) {
        const sb_note_record *note = &ledger->notes.items[i]->is;
        if (!strcmp(note->kind, lab_note) && restore_lab(room, note, error) != SB_OK) {
            sb_error_locate(error, "cannot restore the lab `%s`", note->key);
            return SB_INVALID;
        }
    }
    for (size_t id = 0; id < ledger->teams.count; id++) {
        sb_seat_assign_role(server, ledger->teams.items[id]);
        sb_lab *lab = sb_lab_of_student(room, ledger->teams.items[id]);
        if (lab)
            restore_student(lab, ledger->teams.items[id]);
    }
    return SB_OK;
}

void sb_classroom_stop(void *state) {
    sb_classroom *room = state;
    while (room->labs.count)
        free_lab(sb_vec_pop(&room->labs));
    sb_vec_free(&room->labs);
}

static char *unused_name(const sb_classroom *room, const char *wanted) {
    char *name = sb_strdup(wanted);
    for (unsigned number = 2; sb_lab_named(room, name); number++) {
        free(name);
        name = sb_format("%s-%u", wanted, number);
    }
    return name;
}

/* The state goes first, so that no crash leaves a lab without one. */
static sb_status record_lab(sb_classroom *room, const char *name,
                            const sb_lab_definition *definition, const char *site, bool roster,
                            sb_error *error) {
    sb_key secret = sb_key_fresh();
    json_int_t now = (json_int_t)sb_now(), length = (json_int_t)definition->minutes * SB_MINUTE;
    json_t *state =
        json_pack("{sI sb s{}}", "ends", length ? now + length : 0, "joining", true, "revealed");
    SB_TRY(sb_ledger_note(room->ledger, state_note, name, state, error));
    json_t *note = json_pack("{si si sO so ss ss? sI sb}", "version", NOTE_VERSION, "edition",
                             (int)definition->edition, "definition", definition->json, "code",
                             sb_code_fresh(SB_CODE_LENGTH), "secret", sb_key_to_hex(&secret).text,
                             "site", site, "started", now, "roster", roster);
    return sb_ledger_note(room->ledger, lab_note, name, note, error);
}

sb_status sb_lab_create(sb_classroom *room, json_t *definition, const char *site, bool roster,
                        sb_lab **lab, sb_error *error) {
    sb_lab_definition parsed;
    SB_TRY(sb_lab_definition_parse(definition, SB_EDITION_LATEST, &parsed, error));
    char *name = unused_name(room, parsed.name);
    sb_status status = record_lab(room, name, &parsed, site, roster, error);
    free(name);
    if (status != SB_OK) {
        sb_lab_definition_free(&parsed);
        return status;
    }
    const sb_note_record *note = &sb_vec_last(&room->ledger->notes)->is;
    *lab = add_lab(room, note->key, note->value, &parsed);
    return SB_OK;
}

sb_lab *sb_lab_named(const sb_classroom *room, const char *name) {
    for (size_t i = 0; name && i < room->labs.count; i++)
        if (!strcmp(room->labs.items[i]->name, name))
            return room->labs.items[i];
    return NULL;
}

sb_lab *sb_lab_with_code(const sb_classroom *room, const char *typed) {
    for (size_t i = 0; i < room->labs.count; i++)
        if (sb_code_matches(room->labs.items[i]->code, typed))
            return room->labs.items[i];
    return NULL;
}

sb_lab *sb_lab_of_student(const sb_classroom *room, const sb_team *team) {
    return sb_seat_text(team, "name") ? sb_lab_named(room, sb_seat_text(team, "lab")) : NULL;
}

void sb_lab_add_student(sb_lab *lab, sb_team *student) {
    json_object_set_new(lab->places, sb_seat_text(student, "folded"),
                        json_integer((json_int_t)lab->students.count));
    sb_vec_push(&lab->students, student);
}

sb_team *sb_lab_namesake(const sb_lab *lab, const char *folded) {
    const json_t *place = json_object_get(lab->places, folded);
    return place ? lab->students.items[json_integer_value(place)] : NULL;
}

size_t sb_lab_headcount(const sb_lab *lab) {
    size_t count = 0;
    for (size_t i = 0; i < lab->students.count; i++)
        count += !sb_seat_flag(lab->students.items[i], "swept");
    return count;
}

const json_t *sb_lab_state(const sb_classroom *room, const sb_lab *lab) {
    return sb_ledger_find_note(room->ledger, state_note, lab->name);
}

uint64_t sb_lab_now(const sb_classroom *room, const sb_lab *lab) {
    uint64_t now = sb_now(), closed = (uint64_t)sb_json_integer(sb_lab_state(room, lab), "closed");
    return SB_MAX(now, closed);
}

static json_t *merged(const json_t *old, json_t *changes) {
    json_t *copy = json_deep_copy(old);
    json_object_update_recursive(copy, changes);
    json_decref(changes);
    return copy;
}

sb_status sb_lab_change(sb_classroom *room, const sb_lab *lab, json_t *changes, sb_error *error) {
    json_t *state = merged(sb_lab_state(room, lab), changes);
    return sb_ledger_note(room->ledger, state_note, lab->name, state, error);
}

sb_status sb_seat_change(sb_classroom *room, sb_team *student, json_t *changes, sb_error *error) {
    json_t *details = merged(student->is.details, json_pack("{so}", SB_SEAT, changes));
    sb_status status = sb_ledger_describe_team(room->ledger, student, false, details, error);
    json_decref(details);
    return status;
}

/* Her token gives way to one that nobody is told. Revoking it would count her as removed. */
sb_status sb_seat_sign_out(sb_classroom *room, sb_team *team, sb_error *error) {
    char untold[SB_TOKEN_SIZE];
    if (sb_seat_text(team, "ticket"))
        SB_TRY(sb_seat_change(room, team, json_pack("{sn}", "ticket"), error));
    return sb_ledger_reissue(room->ledger, team, untold, error);
}

static uint64_t hash_ids(const sb_ids *ids, uint64_t seed) {
    return XXH3_64bits_withSeed(ids->items, ids->count * sizeof *ids->items, seed);
}

/* Targets are minimal and numbered canonically, so equal behaviour means equal tables. */
bool sb_lab_claim_target(sb_lab *lab, uint32_t exercise, uint32_t team, const sb_machine *target) {
    uint64_t hash = hash_ids(&target->next, hash_ids(&target->labels, exercise));
    pthread_mutex_lock(&lab->lock);
    uint32_t *holder = sb_map_at(&lab->holders, hash);
    bool first = *holder == SB_NONE || *holder == team;
    if (first)
        *holder = team;
    pthread_mutex_unlock(&lab->lock);
    return first;
}
