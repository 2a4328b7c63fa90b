/* Keys by BLAKE2b and streams by ChaCha20, the same on every byte order. */
#include "common/base/random.h"

#include <endian.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* Every key starts here, so that libsodium has picked its fastest code before a stream runs. */
static sb_key blank_key(void) {
    if (sodium_init() < 0)
        abort();
    return (sb_key){{0}};
}

sb_key sb_key_fresh(void) {
    sb_key key = blank_key();
    randombytes_buf(key.bytes, sizeof key.bytes);
    return key;
}

sb_key sb_key_from_seed(uint64_t seed) {
    sb_key blank = blank_key();
    return sb_key_derive(&blank, "seed", seed);
}

sb_key sb_key_derive(const sb_key *key, const char *purpose, uint64_t index) {
    sb_key derived;
    crypto_generichash_state hash;
    uint64_t portable = htole64(index);
    crypto_generichash_init(&hash, key->bytes, sizeof key->bytes, sizeof derived.bytes);
    crypto_generichash_update(&hash, (const uint8_t *)&portable, sizeof portable);
    crypto_generichash_update(&hash, (const uint8_t *)purpose, strlen(purpose));
    crypto_generichash_final(&hash, derived.bytes, sizeof derived.bytes);
    return derived;
}

sb_random sb_random_from(sb_key key) {
    return (sb_random){.key = key};
}

void sb_random_refill(sb_random *random) {
    uint64_t nonce = htole64(random->refills++);
    crypto_stream_chacha20((uint8_t *)random->buffer, sizeof random->buffer,
                           (const uint8_t *)&nonce, random->key.bytes);
    random->left = sizeof random->buffer / sizeof *random->buffer;
    for (size_t i = 0; i < random->left; i++)
        random->buffer[i] = le64toh(random->buffer[i]);
}

void sb_random_shuffle(sb_random *random, uint32_t *ids, size_t count) {
    for (; count > 1; count--) {
        size_t pick = sb_random_below(random, count);
        uint32_t picked = ids[pick];
        ids[pick] = ids[count - 1];
        ids[count - 1] = picked;
    }
}

sb_hex sb_key_to_hex(const sb_key *key) {
    sb_hex hex;
    sodium_bin2hex(hex.text, sizeof hex.text, key->bytes, sizeof key->bytes);
    return hex;
}

bool sb_key_from_hex(const char *text, sb_key *key) {
    size_t digits = 2 * sizeof key->bytes;
    return strlen(text) == digits &&
           sodium_hex2bin(key->bytes, sizeof key->bytes, text, digits, NULL, NULL, NULL) == 0;
}
