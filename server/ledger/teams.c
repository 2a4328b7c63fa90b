/* Teams and their tokens. Only a token's hash is kept. */
#include "server/ledger/entries.h"

#include <sodium.h>

sb_key sb_token_hash(const char *token, size_t size) {
    sb_key hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, (const uint8_t *)token, size, NULL, 0);
    return hash;
}

static uint64_t index_key(const sb_key *hash) {
    uint64_t key;
    memcpy(&key, hash->bytes, sizeof key);
    return key;
}

sb_key sb_token_issue(char token[SB_TOKEN_SIZE]) {
    sb_key secret = sb_key_fresh();
    sodium_bin2hex(token, SB_TOKEN_SIZE, secret.bytes, sizeof secret.bytes);
    return sb_token_hash(token, SB_TOKEN_SIZE - 1);
}

sb_team *sb_ledger_team(const sb_ledger *ledger, const char *name) {
    uint32_t id = sb_names_find(&ledger->team_names, name);
    return id == SB_NONE ? NULL : ledger->teams.items[id];
}

sb_team *sb_ledger_authenticate(const sb_ledger *ledger, const char *token, size_t size) {
    sb_key hash = sb_token_hash(token, size);
    uint32_t id = sb_map_get(&ledger->team_by_token, index_key(&hash));
    if (id == SB_NONE)
        return NULL;
    sb_team *team = ledger->teams.items[id];
    return team->is.revoked || sodium_memcmp(&hash, &team->is.token_hash, sizeof hash) ? NULL
                                                                                       : team;
}

bool sb_ledger_has_issued(const sb_ledger *ledger, const sb_key *token_hash) {
    return sb_map_get(&ledger->team_by_token, index_key(token_hash)) != SB_NONE;
}

bool sb_apply_team(sb_ledger *ledger, const sb_entry *entry) {
    const sb_record *record = entry->record;
    uint32_t named = sb_names_find(&ledger->team_names, record->team.name);
    if (record->id != (named == SB_NONE ? ledger->teams.count : named))
        return false;
    if (named == SB_NONE) {
        sb_names_add(&ledger->team_names, record->team.name);
        sb_vec_push(&ledger->teams, sb_alloc(1, sizeof(sb_team)));
    }
    sb_team *team = ledger->teams.items[record->id];
    sb_team_record old = team->is;
    team->id = record->id;
    team->is = record->team;
    team->is.name = old.name ? old.name : sb_strdup(record->team.name);
    team->is.details = json_deep_copy(record->team.details);
    team->unsaved = true;
    json_decref(old.details);
    *sb_map_at(&ledger->team_by_token, index_key(&team->is.token_hash)) = team->id;
    return true;
}

static sb_status commit_team(sb_ledger *ledger, uint32_t id, sb_team_record team, sb_error *error) {
    team.details = team.details ? json_incref(team.details) : json_object();
    sb_record record = {.type = SB_RECORD_TEAM, .id = id, .team = team};
    sb_status status = sb_ledger_commit(ledger, &record, sb_apply_team, error);
    json_decref(team.details);
    return status;
}

sb_status sb_ledger_check_team_name(const sb_ledger *ledger, const char *name, sb_error *error) {
    SB_TRY(sb_ledger_check_label("team", name, error));
    if (sb_ledger_team(ledger, name))
        return sb_fail(error, SB_CONFLICT, "there is already a team called `%s`", name);
    return SB_OK;
}

sb_status sb_ledger_add_team(sb_ledger *ledger, const char *name, bool ranked, json_t *details,
                             char token[SB_TOKEN_SIZE], sb_error *error) {
    sb_key hash = sb_token_issue(token);
    return sb_ledger_admit_team(ledger, name, ranked, details, &hash, error);
}

sb_status sb_ledger_admit_team(sb_ledger *ledger, const char *name, bool ranked, json_t *details,
                               const sb_key *token_hash, sb_error *error) {
    SB_TRY(sb_ledger_check_team_name(ledger, name, error));
    sb_team_record team = {.name = (char *)name,
                           .organiser = !ledger->teams.count,
                           .ranked = ranked,
                           .token_hash = *token_hash,
                           .details = details};
    return commit_team(ledger, (uint32_t)ledger->teams.count, team, error);
}

sb_status sb_ledger_describe_team(sb_ledger *ledger, sb_team *team, bool ranked, json_t *details,
                                  sb_error *error) {
    sb_team_record changed = team->is;
    changed.ranked = ranked;
    changed.details = details;
    return commit_team(ledger, team->id, changed, error);
}

sb_status sb_ledger_reissue(sb_ledger *ledger, sb_team *team, char token[SB_TOKEN_SIZE],
                            sb_error *error) {
    sb_team_record changed = team->is;
    changed.revoked = false;
    changed.token_hash = sb_token_issue(token);
    return commit_team(ledger, team->id, changed, error);
}

sb_status sb_ledger_revoke(sb_ledger *ledger, sb_team *team, sb_error *error) {
    sb_team_record changed = team->is;
    changed.revoked = true;
    return commit_team(ledger, team->id, changed, error);
}
