/* An OBDD learner's membership queries. They are queued, then run in one round trip. */
#pragma once

#include "common/learn/parts/obdd/string_pool.h"
#include "common/oracle/bit_store.h"
#include "common/oracle/oracle.h"

enum {
    SB_RECENT = 4096 /* the store has only hashes, so this many are also kept whole, for replay */
};

typedef struct {
    sb_oracle *oracle;
    sb_string_pool *pool;
    sb_words batch, answers;
    sb_bytes results; /* of the last run, in the order queued */
    /* Only where answers are remembered: */
    sb_answer_store *store;
    size_t answered;   /* the assignments that have a value */
    sb_symbols recent; /* a ring of the latest of them, each followed by its value */
} sb_queries;

/* With `remember`, no assignment is asked twice. Borrows the pool. */
sb_queries sb_queries_new(sb_oracle *oracle, sb_string_pool *pool, bool remember);
void sb_queries_free(sb_queries *queries);

void sb_queries_add(sb_queries *queries, sb_splice splice);
void sb_queries_add_word(sb_queries *queries, sb_word assignment);
sb_status sb_queries_run(sb_queries *queries);

/* Queues one and runs it. */
sb_status sb_queries_ask(sb_queries *queries, sb_splice splice, bool *value);

/* The rest need `remember`. This one stores a counterexample, and remembers its value. */
sb_status sb_queries_record(sb_queries *queries, sb_word assignment, bool value, sb_string *string);

/* A string's value: 0, 1, SB_UNANSWERED or SB_PENDING. */
static inline uint8_t sb_queries_value(const sb_queries *queries, sb_string string) {
    return sb_bit_store_get(queries->store, sb_pool_word(queries->pool, string));
}

static inline uint8_t sb_queries_recall(sb_queries *queries, sb_splice splice) {
    return sb_bit_store_get(queries->store, sb_pool_spell(queries->pool, splice));
}

/* Lends one of the latest SB_RECENT assignments to get a value; the newest has age 0. */
static inline sb_word sb_queries_recent(const sb_queries *queries, size_t age, bool *value) {
    size_t cells = queries->pool->cells, place = (queries->answered - 1 - age) % SB_RECENT;
    const sb_symbol *entry = queries->recent.items + place * (cells + 1);
    *value = entry[cells];
    return (sb_word){entry, cells};
}
