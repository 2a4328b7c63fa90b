/* One attempt's records, read back from the journal a page at a time. Take it on the loop; read it
 * on any thread. */
#pragma once

#include "common/record/reader.h"
#include "server/ledger/ledger.h"

/* Zeroed is empty. */
typedef struct {
    uint32_t attempt;
    sb_task task; /* borrows from the target, and from `outputs` */
    sb_names outputs;
    int file;
    uint64_t end;
    SB_VEC(uint64_t) pages; /* the last record of each */
} sb_history;

typedef SB_VEC(sb_record) sb_records;

/* Replaces `history` with the attempt's as it stands. */
void sb_history_take(sb_history *history, const sb_ledger *ledger, const sb_attempt *attempt);
void sb_history_free(sb_history *history);

/* Replaces `records` with those of the page that have not been pruned, oldest first. */
sb_status sb_history_page(const sb_history *history, size_t page, sb_records *records,
                          sb_error *error);
void sb_records_free(sb_records *records);

/* Lends `visit` each record that has not been pruned, oldest first. */
sb_status sb_history_each(const sb_history *history,
                          void (*visit)(void *context, const sb_record *record), void *context,
                          sb_error *error);

/* The record at a position; SB_CONFLICT if it has been pruned. The caller frees it. */
sb_status sb_history_record(const sb_history *history, uint64_t position, sb_record *record,
                            sb_error *error);
