/* Where the cache keeps answers. It works on one batch of whole words at a time: `look_up` starts
 * the batch, and the other calls name its words by index. An answer from `offset` is what a query
 * would get that continued the word's first `offset` symbols. */
#pragma once

#include "common/model/signature.h"

typedef struct sb_answer_store sb_answer_store;

struct sb_answer_store {
    /* Lists, in order, the fewest words whose answers would settle the whole batch. */
    void (*look_up)(sb_answer_store *store, const sb_words *words, sb_ids *missing);
    /* False if the answer is at odds with an earlier one. */
    bool (*put)(sb_answer_store *store, size_t index, size_t offset, sb_word answer);
    /* Appends the answer, if it is known. */
    bool (*recall)(sb_answer_store *store, size_t index, size_t offset, sb_symbols *answer);
    void (*free)(sb_answer_store *store);
};

/* For answers that cover prefixes. bit_store.h has the other store. */
sb_answer_store *sb_trace_store_new(const sb_signature *signature);
