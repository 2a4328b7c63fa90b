/* The binary strings that an OBDD learner keeps, each stored once.
 *
 * Every string lies at its absolute position in a full-width assignment: an access string of length
 * i is variables [0, i) of one, and a suffix of length m - i is variables [i, m) of another. So a
 * prefix or a suffix costs nothing, and concatenation is a splice. */
#pragma once

#include "common/base/map.h"
#include "common/model/assignment.h"

/* The id of a stored assignment, which never changes. Equal assignments have the same id. */
typedef uint32_t sb_string;

/* pre(head, cut) · r, where r = suf(tail, m - cut). With `flipped`, r^ stands for r: r with its
 * first bit flipped. */
typedef struct {
    sb_string head;
    uint32_t cut;
    sb_string tail;
    bool flipped;
} sb_splice;

typedef struct {
    uint32_t m;   /* variables */
    size_t cells; /* in one assignment */
    sb_symbols stored, scratch;
    sb_map by_hash;
} sb_string_pool;

sb_string_pool sb_pool_new(uint32_t m);
void sb_pool_free(sb_string_pool *pool);

/* Lends the assignment until another is stored. */
static inline sb_word sb_pool_word(const sb_string_pool *pool, sb_string string) {
    return (sb_word){pool->stored.items + string * pool->cells, pool->cells};
}

static inline bool sb_pool_bit(const sb_string_pool *pool, sb_string string, uint32_t position) {
    return sb_assignment_get(sb_pool_word(pool, string).symbols, position);
}

/* Whether the two have the same prefix of this length. */
bool sb_pool_agree(const sb_string_pool *pool, sb_string a, sb_string b, uint32_t length);

/* Whether an assignment has the string's bits in [from, end). */
bool sb_pool_matches(sb_string_pool *pool, sb_string string, sb_word assignment, uint32_t from,
                     uint32_t end);

/* Appends the positions in [from, end) where the two differ. */
void sb_pool_list_mismatches(const sb_string_pool *pool, sb_string a, sb_string b, uint32_t from,
                             uint32_t end, sb_ids *positions);

/* Lends the splice's assignment until the next call. */
sb_word sb_pool_spell(sb_string_pool *pool, sb_splice splice);

/* Each stores a string, unless it is there already. */
sb_string sb_pool_intern(sb_string_pool *pool, sb_word assignment);
sb_string sb_pool_join(sb_string_pool *pool, sb_splice splice);
sb_string sb_pool_zeros(sb_string_pool *pool);
