/* Zulu's keys. A key derives from the team's hashed token and a random salt, so it is never stored,
 * is the same each time that it is asked for, and dies with the token. A note holds the salt. */
#include "common/record/exam.h"
#include "server/contest/contest.h"
#include "server/http/zulu/zulu.h"
#include "server/play/tasks.h"

#include <ctype.h>
#include <inttypes.h>
#include <sodium.h>
#include <xxhash.h> /* not inlined: GCC 14 then takes a key for shorter than its reads */

static const char note_kind[] = "zulu-key";

enum {
    LONG_KEY_BYTES = 16, /* beyond guessing, so long keys need no throttle */
    /* Short keys fill a Java int, and have no leading zero for it to drop. */
    LEAST_SHORT_KEY = 1000000000,
    /* Limit (http): wrong short Zulu keys from an address, which then gets one every 10 seconds. */
    SB_MAX_WRONG_KEYS = 10,
    WRONG_KEY_INTERVAL = 10 /* seconds: it takes months to hit one of a thousand keys by chance */
};

typedef struct {
    char text[2 * LONG_KEY_BYTES + 1];
} spelled_key;

typedef struct {
    sb_map notes_by_key; /* places in the ledger's notes */
    sb_throttle throttle;
} keyring;

extern const sb_extension sb_zulu_extension;

static keyring *keyring_of(const sb_server *server) {
    return sb_server_state(server, &sb_zulu_extension);
}

sb_throttle *sb_zulu_throttle(const sb_server *server) {
    return &keyring_of(server)->throttle;
}

static bool allows_short_keys(const sb_server *server) {
    return sb_contest_host_of(server)->contest.definition.short_keys;
}

static uint64_t hash_of(const char *key) {
    return XXH3_64bits(key, strlen(key));
}

static spelled_key spell(const sb_team *team, const char *salt, bool is_short) {
    sb_key key = sb_key_derive(&team->is.token_hash, salt, is_short);
    sb_random random = sb_random_from(key);
    spelled_key spelled = {0};
    if (is_short)
        snprintf(spelled.text, sizeof spelled.text, "%" PRIu64,
                 LEAST_SHORT_KEY + sb_random_below(&random, INT32_MAX - LEAST_SHORT_KEY));
    else
        sodium_bin2hex(spelled.text, sizeof spelled.text, key.bytes, LONG_KEY_BYTES);
    return spelled;
}

static bool read_note(const sb_ledger *ledger, uint32_t place, sb_zulu_problem *problem,
                      const char **salt) {
    const sb_note_record *note = &ledger->notes.items[place]->is;
    json_int_t team, attempt;
    if (strcmp(note->kind, note_kind) != 0 ||
        json_unpack(note->value, "{sI ss sI ss}", "team", &team, "task", &problem->task, "attempt",
                    &attempt, "salt", salt) != 0 ||
        (uint64_t)team >= ledger->teams.count)
        return false;
    problem->team = ledger->teams.items[team];
    problem->attempt = (uint32_t)attempt;
    return true;
}

/* Where a short key is taken, the older note keeps it, as it will after a restart. */
static void index_note(keyring *keys, const sb_ledger *ledger, uint32_t place) {
    sb_zulu_problem problem;
    const char *salt;
    if (!read_note(ledger, place, &problem, &salt))
        return;
    for (int is_short = 0; is_short < 2; is_short++) {
        uint32_t *slot =
            sb_map_at(&keys->notes_by_key, hash_of(spell(problem.team, salt, is_short).text));
        *slot = SB_MIN(*slot, place);
    }
}

bool sb_zulu_find(const sb_server *server, const char *key, sb_zulu_problem *problem) {
    uint32_t place = sb_map_get(&keyring_of(server)->notes_by_key, hash_of(key));
    bool is_short = strlen(key) < 2 * (size_t)LONG_KEY_BYTES;
    const char *salt;
    return place != SB_NONE && read_note(&server->ledger, place, problem, &salt) &&
           !problem->team->is.revoked && (!is_short || allows_short_keys(server)) &&
           !strcmp(key, spell(problem->team, salt, is_short).text);
}

static sb_status check_suits(const char *task, const sb_signature *signature, sb_error *error) {
    if (!sb_kind_is_acceptor(signature->kind))
        return sb_fail(error, SB_INVALID, "Zulu's calls are for DFAs, and `%s` is not one", task);
    for (uint32_t id = 0; id < signature->inputs; id++) {
        const char *name = sb_names_at(&signature->input_names, id);
        if (name[1] || !isgraph((unsigned char)*name))
            return sb_fail(error, SB_INVALID,
                           "Zulu's calls need symbols of one ASCII character, and `%s` has `%s`",
                           task, name);
    }
    return SB_OK;
}

static sb_status choose_attempt(sb_request *request, sb_zulu_problem *problem) {
    sb_task_report report;
    SB_TRY(sb_task_describe(request, problem->task, &report));
    sb_status status = check_suits(problem->task, &report.task.signature, &request->error);
    sb_signature_free(&report.task.signature);
    /* A Zulu client can only submit labels, and must not find that out with an attempt spent. */
    if (status == SB_OK && report.task.rules.attempts != SB_UNLIMITED)
        status = sb_exam_check_shown(problem->task, &report.task.rules, &request->error);
    problem->attempt = report.attempt.number + !sb_attempt_live(&report.attempt);
    if (status == SB_OK && problem->attempt > report.task.rules.attempts)
        return sb_fail(&request->error, SB_DENIED, "no attempts are left at `%s`", problem->task);
    return status;
}

static spelled_key unused_salt(const keyring *keys, const sb_team *team) {
    spelled_key salt;
    do
        sodium_bin2hex(salt.text, sizeof salt.text, sb_key_fresh().bytes, LONG_KEY_BYTES);
    while (sb_map_get(&keys->notes_by_key, hash_of(spell(team, salt.text, true).text)) != SB_NONE);
    return salt;
}

static sb_status add_note(sb_request *request, const char *name, const sb_zulu_problem *problem) {
    sb_ledger *ledger = &request->server->ledger;
    keyring *keys = keyring_of(request->server);
    json_t *note = json_pack("{sI ss sI ss}", "team", (json_int_t)problem->team->id, "task",
                             problem->task, "attempt", (json_int_t)problem->attempt, "salt",
                             unused_salt(keys, problem->team).text);
    SB_TRY(sb_ledger_note(ledger, note_kind, name, note, &request->error));
    index_note(keys, ledger, (uint32_t)ledger->notes.count - 1);
    return SB_OK;
}

static json_t *describe(const sb_server *server, const sb_zulu_problem *problem,
                        const json_t *note) {
    const char *salt = sb_json_text(note, "salt");
    spelled_key long_key = spell(problem->team, salt, false);
    spelled_key key = spell(problem->team, salt, allows_short_keys(server));
    return json_pack("{ss sI ss ss ss sb}", "task", problem->task, "attempt",
                     (json_int_t)problem->attempt, "key", key.text, "long_key", long_key.text,
                     "http", server->http_address, "tls", server->https);
}

/* The note's name changes with the token, so that a reissue leads to a new note. */
static sb_status give_key(sb_request *request) {
    const sb_ledger *ledger = &request->server->ledger;
    sb_zulu_problem problem = {request->team};
    SB_TRY(sb_call_unpack(request, "{ss!}", "task", &problem.task));
    SB_TRY(choose_attempt(request, &problem));
    char *name = sb_format("%s %u %s", spell(problem.team, "name", false).text, problem.attempt,
                           problem.task);
    sb_status status =
        sb_ledger_find_note(ledger, note_kind, name) ? SB_OK : add_note(request, name, &problem);
    if (status == SB_OK)
        request->result =
            describe(request->server, &problem, sb_ledger_find_note(ledger, note_kind, name));
    free(name);
    return status;
}

static sb_status start(void *state, sb_server *server, sb_error *error) {
    (void)error;
    keyring *keys = state;
    sb_throttle_init(&keys->throttle, SB_MAX_WRONG_KEYS, WRONG_KEY_INTERVAL);
    for (uint32_t place = 0; place < server->ledger.notes.count; place++)
        index_note(keys, &server->ledger, place);
    return SB_OK;
}

static void stop(void *state) {
    sb_map_free(&((keyring *)state)->notes_by_key);
}

const sb_call sb_zulu_calls[] = {
    /* Call (task): a key for Zulu's calls. */
    {"zulu.key", SB_ENTRANT, give_key},
    {0},
};

const sb_extension sb_zulu_extension = {"zulu", sizeof(keyring), .start = start, .stop = stop};
