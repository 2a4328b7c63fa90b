/* Signs a statement about an attempt, and checks a signed one. */
#include "common/contest/receipt.h"

#include "common/rules/json.h"

/* What is signed, whatever has been done to the receipt's spacing and order since. */
static char *spell(const json_t *statement) {
    return json_dumps(statement, JSON_COMPACT | JSON_SORT_KEYS);
}

json_t *sb_receipt_issue(const sb_statement *statement, const sb_chain *chain,
                         const sb_signer *signer) {
    json_t *json =
        json_pack("{ss ss sI sI sb sI ss}", "team", statement->team, "task", statement->task,
                  "attempt", (json_int_t)statement->attempt, "time", (json_int_t)statement->time,
                  "ended", statement->ended, "requests", (json_int_t)statement->trail.requests,
                  "digest", sb_key_to_hex(&statement->trail.digest).text);
    sb_counts_write(json, &statement->counts);
    json_object_update_new(json, sb_chain_describe(chain));
    char *text = spell(json);
    json_t *signature = sb_sign(signer, text, strlen(text));
    free(text);
    return json_pack("{so so}", "statement", json, "signature", signature);
}

static bool read_key(const json_t *statement, const char *name, sb_key *key) {
    const char *hex = sb_json_text(statement, name);
    return hex && sb_key_from_hex(hex, key);
}

static bool read_statement(const json_t *json, sb_signed_receipt *receipt, json_error_t *fault) {
    sb_statement *says = &receipt->says;
    json_int_t attempt, time, requests;
    int ended;
    if (json_unpack_ex((json_t *)json, fault, 0, "{ss ss ss sI sI sb sI}", "team", &says->team,
                       "task", &says->task, "chain", &receipt->chain, "attempt", &attempt, "time",
                       &time, "ended", &ended, "requests", &requests) != 0)
        return false;
    says->attempt = (uint32_t)attempt;
    says->time = time;
    says->ended = ended;
    says->counts = sb_counts_read(json);
    says->trail.requests = (uint64_t)requests;
    return time > 0 && read_key(json, "digest", &says->trail.digest);
}

sb_status sb_receipt_verify(const json_t *json, sb_signed_receipt *receipt, sb_error *error) {
    const json_t *statement = json_object_get(json, "statement");
    sb_key key, contents;
    json_error_t fault = {0};
    if (!statement)
        return sb_fail(error, SB_INVALID,
                       "this is not a receipt, which is an object with a `statement`");
    if (!read_statement(statement, receipt, &fault) || !read_key(statement, "key", &key) ||
        !read_key(statement, "contents", &contents))
        return sb_fail(error, SB_INVALID, "the receipt's statement has been altered: %s",
                       *fault.text ? fault.text : "its time, digest, key or contents is malformed");
    char *text = spell(statement);
    bool is_signed = sb_is_signed(&key, text, strlen(text), json_object_get(json, "signature"));
    free(text);
    if (!is_signed)
        return sb_fail(error, SB_INVALID, "the receipt does not match its signature");
    sb_key commitment = sb_commitment_to(&key, &contents);
    receipt->commitment = sb_key_to_hex(&commitment);
    return SB_OK;
}
