/* Counting an OBDD's satisfying assignments.
 *
 * A node's share of them is the mean of its children's. Exact shares have a bit for each node on
 * the longest path, which for a million nodes can be gigabytes. So the shares are found modulo a
 * few primes at a time, and the root's is put together by the Chinese remainder theorem. */
#include "common/model/obdd.h"

#include <gmp.h>

enum {
    LANES = 16, /* primes at a time: a cache line, and a loop that compilers vectorise */
    BELOW_PRIMES = 1 << 29, /* so that three residues fit an int32_t */
    LOOK_AHEAD = 32,        /* nodes; the time goes on waiting for their children */
};

typedef struct {
    int32_t lanes[LANES];
} residues;

static void set_mean(residues *restrict mean, const residues *a, const residues *b,
                     const residues *primes) {
#pragma GCC unroll 1 /* or it is unrolled in place of being vectorised */
    for (int i = 0; i < LANES; i++) {
        int32_t sum = a->lanes[i] + b->lanes[i], prime = primes->lanes[i];
        sum -= prime & -(sum >= prime);
        mean->lanes[i] = (sum + (prime & -(sum & 1))) >> 1;
    }
}

static residues root_share(const sb_machine *obdd, const sb_ids *order, residues primes,
                           residues *shares) {
    for (int i = 0; i < LANES; i++)
        shares[1].lanes[i] = 1;
    for (size_t i = 0; i < order->count; i++) {
        const uint32_t *child = sb_machine_next(obdd, order->items[i]);
        const uint32_t *later =
            sb_machine_next(obdd, order->items[SB_MIN(i + LOOK_AHEAD, order->count - 1)]);
        __builtin_prefetch(&shares[later[0]]);
        __builtin_prefetch(&shares[later[1]]);
        set_mean(&shares[order->items[i]], &shares[child[0]], &shares[child[1]], &primes);
    }
    return shares[obdd->start];
}

static uint32_t longest_path(const sb_machine *obdd, const sb_ids *order) {
    uint32_t *heights = sb_alloc(obdd->size, sizeof *heights);
    for (size_t i = 0; i < order->count; i++) {
        const uint32_t *child = sb_machine_next(obdd, order->items[i]);
        heights[order->items[i]] = SB_MAX(heights[child[0]], heights[child[1]]) + 1;
    }
    uint32_t height = heights[obdd->start];
    free(heights);
    return height;
}

/* The root's share times 2^height, which is whole, as far as it is known. */
typedef struct {
    uint32_t height;
    mpz_t value, modulus;
    mpz_t prime, step, inverse; /* working space */
} numerator;

static void add_residue(numerator *known, uint32_t share, uint32_t prime) {
    mpz_set_ui(known->prime, prime);
    mpz_set_ui(known->step, 2);
    mpz_powm_ui(known->step, known->step, known->height, known->prime);
    mpz_mul_ui(known->step, known->step, share);
    mpz_sub_ui(known->step, known->step, mpz_fdiv_ui(known->value, prime));
    mpz_invert(known->inverse, known->modulus, known->prime);
    mpz_mul(known->step, known->step, known->inverse);
    mpz_addmul_ui(known->value, known->modulus, mpz_fdiv_ui(known->step, prime));
    mpz_mul_ui(known->modulus, known->modulus, prime);
}

static void find_numerator(const sb_machine *obdd, const sb_ids *order, numerator *known) {
    char *room = sb_alloc(obdd->size + 1, sizeof(residues));
    residues *shares = (residues *)(room + -(uintptr_t)room % sizeof(residues)), primes;
    mpz_set_ui(known->modulus, 1);
    mpz_set_ui(known->prime, BELOW_PRIMES);
    while (mpz_sizeinbase(known->modulus, 2) <= known->height + 1) {
        for (int i = 0; i < LANES; i++) {
            mpz_nextprime(known->prime, known->prime);
            primes.lanes[i] = (int32_t)mpz_get_ui(known->prime);
        }
        residues share = root_share(obdd, order, primes, shares);
        for (int i = 0; i < LANES; i++)
            add_residue(known, (uint32_t)share.lanes[i], (uint32_t)primes.lanes[i]);
    }
    free(room);
}

char *sb_obdd_satisfying(const sb_machine *obdd) {
    sb_ids order = {0};
    sb_obdd_bottom_up(obdd, &order);
    numerator known = {.height = longest_path(obdd, &order)};
    mpz_inits(known.value, known.modulus, known.prime, known.step, known.inverse, NULL);
    find_numerator(obdd, &order, &known);
    mpz_mul_2exp(known.value, known.value, obdd->inputs - known.height);
    char *digits = mpz_get_str(sb_alloc(mpz_sizeinbase(known.value, 10) + 2, 1), 10, known.value);
    mpz_clears(known.value, known.modulus, known.prime, known.step, known.inverse, NULL);
    sb_vec_free(&order);
    return digits;
}
