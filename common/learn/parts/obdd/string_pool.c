/* Stores, splices and compares binary strings. */
#include "common/learn/parts/obdd/string_pool.h"

#include "common/base/hash.h"

sb_string_pool sb_pool_new(uint32_t m) {
    sb_string_pool pool = {m, sb_assignment_cells(m)};
    sb_vec_resize(&pool.scratch, pool.cells);
    sb_vec_reserve(&pool.stored, pool.cells);
    return pool;
}

void sb_pool_free(sb_string_pool *pool) {
    sb_vec_free(&pool->stored);
    sb_vec_free(&pool->scratch);
    sb_map_free(&pool->by_hash);
}

bool sb_pool_agree(const sb_string_pool *pool, sb_string a, sb_string b, uint32_t length) {
    const sb_symbol *x = sb_pool_word(pool, a).symbols;
    const sb_symbol *y = sb_pool_word(pool, b).symbols;
    uint32_t whole = length / SB_CELL_BITS, rest = (1U << length % SB_CELL_BITS) - 1;
    return !memcmp(x, y, whole * sizeof *x) && !(rest && (x[whole] ^ y[whole]) & rest);
}

bool sb_pool_matches(sb_string_pool *pool, sb_string string, sb_word assignment, uint32_t from,
                     uint32_t end) {
    sb_symbols_set(&pool->scratch, assignment);
    sb_assignment_copy(pool->scratch.items, sb_pool_word(pool, string).symbols, from, end);
    return sb_word_equal(sb_word_of(&pool->scratch), assignment);
}

/* Random strings differ in every other bit, which a branch would keep guessing wrong. */
void sb_pool_list_mismatches(const sb_string_pool *pool, sb_string a, sb_string b, uint32_t from,
                             uint32_t end, sb_ids *positions) {
    const sb_symbol *x = sb_pool_word(pool, a).symbols;
    const sb_symbol *y = sb_pool_word(pool, b).symbols;
    uint32_t *next = sb_vec_extend(positions, end - from);
    for (uint32_t at = from; at < end;) {
        unsigned differing = (x[at / SB_CELL_BITS] ^ y[at / SB_CELL_BITS]) >> at % SB_CELL_BITS;
        uint32_t stop = SB_MIN(end, (at | (SB_CELL_BITS - 1)) + 1);
        for (at = differing ? at : stop; at < stop; at++, differing >>= 1) {
            *next = at;
            next += differing & 1;
        }
    }
    positions->count = (size_t)(next - positions->items);
}

sb_string sb_pool_intern(sb_string_pool *pool, sb_word assignment) {
    for (uint64_t key = XXH3_64bits(assignment.symbols, assignment.length * sizeof(sb_symbol));;
         key++) {
        sb_string *string = sb_map_at(&pool->by_hash, key);
        if (*string == SB_NONE) {
            *string = (sb_string)pool->by_hash.count - 1;
            sb_symbols_add(&pool->stored, assignment);
        }
        if (sb_word_equal(sb_pool_word(pool, *string), assignment))
            return *string;
    }
}

sb_string sb_pool_zeros(sb_string_pool *pool) {
    memset(pool->scratch.items, 0, pool->cells * sizeof(sb_symbol));
    return sb_pool_intern(pool, sb_word_of(&pool->scratch));
}

sb_word sb_pool_spell(sb_string_pool *pool, sb_splice splice) {
    sb_symbols_set(&pool->scratch, sb_pool_word(pool, splice.tail));
    sb_symbol *cells = pool->scratch.items;
    sb_assignment_copy(cells, sb_pool_word(pool, splice.head).symbols, 0, splice.cut);
    if (splice.flipped)
        sb_assignment_flip(cells, splice.cut);
    return sb_word_of(&pool->scratch);
}

sb_string sb_pool_join(sb_string_pool *pool, sb_splice splice) {
    return sb_pool_intern(pool, sb_pool_spell(pool, splice));
}
