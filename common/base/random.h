/* Keyed random streams (ChaCha20). What a stream has given says nothing of its key or of the rest
 * of it, so the same streams serve hidden targets and seeded experiments. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t bytes[32];
} sb_key;

/* From the system's random source. */
sb_key sb_key_fresh(void);
sb_key sb_key_from_seed(uint64_t seed);
/* An independent key for each purpose and index, by keyed hash. */
sb_key sb_key_derive(const sb_key *key, const char *purpose, uint64_t index);

/* 256 bits in lower-case hexadecimal. */
typedef struct {
    char text[65];
} sb_hex;

sb_hex sb_key_to_hex(const sb_key *key);
bool sb_key_from_hex(const char *text, sb_key *key);

typedef struct {
    sb_key key;
    uint64_t refills;
    size_t left;
    uint64_t buffer[64];
} sb_random;

sb_random sb_random_from(sb_key key);
void sb_random_refill(sb_random *random);

static inline uint64_t sb_random_bits(sb_random *random) {
    if (!random->left)
        sb_random_refill(random);
    return random->buffer[--random->left];
}

/* From the system's random source, as for a name that must not come twice. */
static inline uint64_t sb_random_fresh(void) {
    sb_random random = sb_random_from(sb_key_fresh());
    return sb_random_bits(&random);
}

/* In [0, bound), with a bias below bound / 2^64. */
static inline uint64_t sb_random_below(sb_random *random, uint64_t bound) {
    return (uint64_t)(__extension__(unsigned __int128) sb_random_bits(random) * bound >> 64);
}

/* In [0, 1). */
static inline double sb_random_unit(sb_random *random) {
    return (double)(sb_random_bits(random) >> 11) * 0x1p-53;
}

void sb_random_shuffle(sb_random *random, uint32_t *ids, size_t count);
