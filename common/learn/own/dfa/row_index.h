/* A bitmap index, which finds among many rows those that may be like a given one. It holds their
 * answers on the short suffixes as bit sets by suffix, so that one instruction rules out 64 rows.
 * What it holds may be out of date, which only lets more through. */
#pragma once

#include "common/learn/own/dfa/sparse_table.h"

enum {
    SB_INDEX_BLOCK = 512 /* ids; their bits for one answer fill a cache line */
};

/* Zeroed is empty; release with sb_vec_free. */
typedef SB_VEC(struct sb_index_block {
    uint64_t present[SB_INDEX_BLOCK / 64];
    uint64_t gave[SB_SHORT_SUFFIXES][2][SB_INDEX_BLOCK / 64];
}) sb_row_index;

/* Adds an id with a row's answers, or brings it up to date. */
void sb_row_index_put(sb_row_index *index, uint32_t id, const sb_sparse_row *row);

/* Replaces `ids` with those of one block that it does not know to differ from the row, in order. */
void sb_row_index_match(const sb_row_index *index, size_t block, const sb_sparse_row *row,
                        sb_ids *ids);
