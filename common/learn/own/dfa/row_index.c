#include "common/learn/own/dfa/row_index.h"

void sb_sieve_note(sb_sieve *sieve, uint32_t id, const sb_book_row *row) {
    sb_vec_resize(sieve, SB_MAX(sieve->count, id / SB_SIEVE_BLOCK + 1));
    struct sb_sieve_block *block = &sieve->items[id / SB_SIEVE_BLOCK];
    uint32_t word = id % SB_SIEVE_BLOCK / 64;
    uint64_t bit = UINT64_C(1) << id % 64;
    block->present[word] |= bit;
    for (uint64_t rest = row->known; rest; rest &= rest - 1) {
        uint32_t suffix = sb_stock_first(rest);
        block->gave[suffix][row->accepted >> suffix & 1][word] |= bit;
    }
}

void sb_sieve_pass(const sb_sieve *sieve, size_t block, const sb_book_row *row, sb_ids *ids) {
    uint64_t left[SB_SIEVE_BLOCK / 64];
    memcpy(left, sieve->items[block].present, sizeof left);
    for (uint64_t rest = row->known; rest; rest &= rest - 1) {
        uint32_t suffix = sb_stock_first(rest);
        const uint64_t *unlike = sieve->items[block].gave[suffix][~row->accepted >> suffix & 1];
        for (size_t word = 0; word < SB_COUNT(left); word++)
            left[word] &= ~unlike[word];
    }
    ids->count = 0;
    for (size_t word = 0; word < SB_COUNT(left); word++)
        for (; left[word]; left[word] &= left[word] - 1)
            sb_vec_push(ids, (uint32_t)(block * SB_SIEVE_BLOCK + word * 64) +
                                 (uint32_t)__builtin_ctzll(left[word]));
}
