/* Signatures, and the hash chain over a contest's events. */
#include "common/contest/commitment.h"

#include <sodium.h>

enum {
    EXACT_DIGITS = 17 /* tell any two doubles apart */
};

sb_signer sb_signer_from(const sb_key *seed) {
    sb_signer signer;
    _Static_assert(sizeof signer.private_key == crypto_sign_SECRETKEYBYTES, "it is libsodium's");
    crypto_sign_seed_keypair(signer.public_key.bytes, signer.private_key, seed->bytes);
    return signer;
}

json_t *sb_sign(const sb_signer *signer, const void *message, size_t size) {
    uint8_t signature[crypto_sign_BYTES];
    char hex[2 * sizeof signature + 1];
    crypto_sign_detached(signature, NULL, message, size, signer->private_key);
    return json_string(sodium_bin2hex(hex, sizeof hex, signature, sizeof signature));
}

bool sb_is_signed(const sb_key *public_key, const void *message, size_t size,
                  const json_t *signature) {
    uint8_t bytes[crypto_sign_BYTES];
    return json_string_length(signature) == 2 * sizeof bytes &&
           sodium_hex2bin(bytes, sizeof bytes, json_string_value(signature), 2 * sizeof bytes, NULL,
                          NULL, NULL) == 0 &&
           crypto_sign_verify_detached(bytes, message, size, public_key->bytes) == 0;
}

/* SHA-256 of the digits of one key or two, as `printf %s FIRST SECOND | sha256sum` gives it. */
static sb_key hash_digits(const sb_key *first, const sb_key *second) {
    char *digits =
        sb_format("%s%s", sb_key_to_hex(first).text, second ? sb_key_to_hex(second).text : "");
    sb_key digest;
    crypto_hash_sha256(digest.bytes, (const uint8_t *)digits, strlen(digits));
    free(digits);
    return digest;
}

sb_key sb_commitment_to(const sb_key *key, const sb_key *contents) {
    return hash_digits(key, contents);
}

sb_hex sb_commitment(const sb_chain *chain, const sb_key *secret) {
    sb_key digest = chain->links.count ? chain->links.items[0].digest : hash_digits(secret, NULL);
    return sb_key_to_hex(&digest);
}

static int absorb(const char *text, size_t size, void *state) {
    return crypto_auth_hmacsha256_update(state, (const uint8_t *)text, size);
}

/* Keyed by the secret, so that nobody can test a guess at a model against it before the close. The
 * keys keep their order, which names a grid's cells. */
static sb_key digest_event(const sb_key *secret, const json_t *event) {
    json_t *bare = json_copy((json_t *)event);
    json_object_del(bare, "signature");
    crypto_auth_hmacsha256_state state;
    sb_key digest;
    crypto_auth_hmacsha256_init(&state, secret->bytes, sizeof secret->bytes);
    json_dump_callback(bare, absorb, &state, JSON_COMPACT | JSON_REAL_PRECISION(EXACT_DIGITS));
    crypto_auth_hmacsha256_final(&state, digest.bytes);
    json_decref(bare);
    return digest;
}

static void add_link(sb_chain *chain, sb_key digest, const json_t *event) {
    sb_vec_push(&chain->links, (sb_chain_link){digest, sb_json_integer(event, "time")});
}

void sb_chain_start(sb_chain *chain, const sb_key *secret, const json_t *load) {
    const char *key = sb_json_text(load, "key");
    if (!key || !sb_key_from_hex(key, &chain->key))
        return;
    chain->contents = digest_event(secret, load);
    add_link(chain, sb_commitment_to(&chain->key, &chain->contents), load);
}

void sb_chain_extend(sb_chain *chain, const sb_key *secret, const json_t *event) {
    if (!chain->links.count)
        return;
    sb_key digest = digest_event(secret, event);
    add_link(chain, hash_digits(&sb_vec_last(&chain->links).digest, &digest), event);
}

void sb_chain_free(sb_chain *chain) {
    sb_vec_free(&chain->links);
}

size_t sb_chain_find(const sb_chain *chain, const char *hex) {
    sb_key wanted;
    if (!sb_key_from_hex(hex, &wanted))
        return SIZE_MAX;
    for (size_t i = 0; i < chain->links.count; i++)
        if (!memcmp(&chain->links.items[i].digest, &wanted, sizeof wanted))
            return i;
    return SIZE_MAX;
}

json_t *sb_chain_describe(const sb_chain *chain) {
    if (!chain->links.count)
        return json_object();
    return json_pack("{ss ss ss}", "key", sb_key_to_hex(&chain->key).text, "contents",
                     sb_key_to_hex(&chain->contents).text, "chain",
                     sb_key_to_hex(&sb_vec_last(&chain->links).digest).text);
}
