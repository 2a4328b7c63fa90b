/* The store for answers of one bit. Beside the calls of store.h, it takes a batch a word at a time,
 * for a learner that chooses each query by what is known already. */
#pragma once

#include "common/oracle/store.h"

/* What is known of a word: its answer, 0 or 1, or one of these. */
enum {
    SB_UNANSWERED = 2,
    SB_PENDING /* this batch will answer it */
};

sb_answer_store *sb_bit_store_new(void);

uint8_t sb_bit_store_get(const sb_answer_store *store, sb_word word);
void sb_bit_store_set(sb_answer_store *store, sb_word word, bool answer);

/* Adds a word to the batch. True if it must be asked. */
bool sb_bit_store_add(sb_answer_store *store, sb_word word);

/* Ends the batch with the answers to the words that had to be asked. Appends those of all. */
void sb_bit_store_settle(sb_answer_store *store, const sb_words *answers, sb_bytes *all);
