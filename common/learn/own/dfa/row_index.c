/* Sets and intersects the bit sets of a row index. */
#include "common/learn/own/dfa/row_index.h"

void sb_row_index_put(sb_row_index *index, uint32_t id, const sb_sparse_row *row) {
    sb_vec_resize(index, SB_MAX(index->count, id / SB_INDEX_BLOCK + 1));
    struct sb_index_block *block = &index->items[id / SB_INDEX_BLOCK];
    uint32_t word = id % SB_INDEX_BLOCK / 64;
    uint64_t bit = UINT64_C(1) << id % 64;
    block->present[word] |= bit;
    for (uint64_t rest = row->known; rest; rest &= rest - 1) {
        uint32_t suffix = sb_suffix_set_first(rest);
        block->gave[suffix][row->accepted >> suffix & 1][word] |= bit;
    }
}

void sb_row_index_match(const sb_row_index *index, size_t block, const sb_sparse_row *row,
                        sb_ids *ids) {
    uint64_t left[SB_INDEX_BLOCK / 64];
    memcpy(left, index->items[block].present, sizeof left);
    for (uint64_t rest = row->known; rest; rest &= rest - 1) {
        uint32_t suffix = sb_suffix_set_first(rest);
        const uint64_t *unlike = index->items[block].gave[suffix][~row->accepted >> suffix & 1];
        for (size_t word = 0; word < SB_COUNT(left); word++)
            left[word] &= ~unlike[word];
    }
    ids->count = 0;
    for (size_t word = 0; word < SB_COUNT(left); word++)
        for (; left[word]; left[word] &= left[word] - 1)
            sb_vec_push(ids, (uint32_t)(block * SB_INDEX_BLOCK + word * 64) +
                                 (uint32_t)__builtin_ctzll(left[word]));
}
