/* Finds, among many rows, those that may be like a given one. It holds their answers on the stock
 * as bit sets by suffix, so that one instruction rules out 64 of them. What it has been told may be
 * out of date, which only lets more through. */
#pragma once

#include "common/learn/own/dfa/sparse_table.h"

enum {
    SB_SIEVE_BLOCK = 512 /* ids; their bits for one answer fill a cache line */
};

/* Zeroed is empty; release with sb_vec_free. */
typedef SB_VEC(struct sb_sieve_block {
    uint64_t present[SB_SIEVE_BLOCK / 64];
    uint64_t gave[SB_STOCK][2][SB_SIEVE_BLOCK / 64];
}) sb_sieve;

/* Adds an id with a row's answers, or brings it up to date. */
void sb_sieve_note(sb_sieve *sieve, uint32_t id, const sb_book_row *row);

/* Replaces `ids` with those of one block that it does not know to differ from the row, in order. */
void sb_sieve_pass(const sb_sieve *sieve, size_t block, const sb_book_row *row, sb_ids *ids);
