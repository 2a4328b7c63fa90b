/* Batches an OBDD learner's membership queries, and remembers the answers. */
#include "common/learn/parts/obdd/queries.h"

sb_queries sb_queries_new(sb_oracle *oracle, sb_string_pool *pool, bool remember) {
    return (sb_queries){oracle, pool, .store = remember ? sb_bit_store_new() : NULL};
}

void sb_queries_free(sb_queries *queries) {
    if (queries->store)
        queries->store->free(queries->store);
    sb_words_free(&queries->batch);
    sb_words_free(&queries->answers);
    sb_vec_free(&queries->results);
    sb_vec_free(&queries->recent);
}

static void add_recent(sb_queries *queries, sb_word assignment, bool value) {
    size_t cells = assignment.length, offset = queries->answered++ % SB_RECENT * (cells + 1);
    if (offset == queries->recent.count)
        (void)sb_vec_extend(&queries->recent, cells + 1);
    memcpy(queries->recent.items + offset, assignment.symbols, cells * sizeof(sb_symbol));
    queries->recent.items[offset + cells] = value;
}

void sb_queries_add_word(sb_queries *queries, sb_word assignment) {
    if (!queries->store || sb_bit_store_add(queries->store, assignment))
        sb_words_add(&queries->batch, assignment);
}

void sb_queries_add(sb_queries *queries, sb_splice splice) {
    sb_queries_add_word(queries, sb_pool_spell(queries->pool, splice));
}

sb_status sb_queries_run(sb_queries *queries) {
    queries->results.count = 0;
    if (sb_words_count(&queries->batch))
        SB_TRY(sb_oracle_ask(queries->oracle, &queries->batch, &queries->answers));
    for (size_t i = 0; i < sb_words_count(&queries->batch); i++) {
        bool value = sb_words_last(&queries->answers, i);
        if (queries->store)
            add_recent(queries, sb_words_at(&queries->batch, i), value);
        else
            sb_vec_push(&queries->results, value);
    }
    if (queries->store)
        sb_bit_store_settle(queries->store, &queries->answers, &queries->results);
    sb_words_clear(&queries->batch);
    return SB_OK;
}

sb_status sb_queries_ask(sb_queries *queries, sb_splice splice, bool *value) {
    sb_queries_add(queries, splice);
    SB_TRY(sb_queries_run(queries));
    *value = queries->results.items[0];
    return SB_OK;
}

sb_status sb_queries_record(sb_queries *queries, sb_word assignment, bool value,
                            sb_string *string) {
    *string = sb_pool_intern(queries->pool, assignment);
    uint8_t known = sb_bit_store_get(queries->store, assignment);
    if (known != SB_UNANSWERED)
        return known == value ? SB_OK : sb_contradiction(queries->oracle);
    sb_bit_store_set(queries->store, assignment, value);
    add_recent(queries, assignment, value);
    return SB_OK;
}
