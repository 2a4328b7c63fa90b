/* Reading an attempt's records back. Each names the one before it, so a page is read from its end.
 */
#include "server/ledger/history.h"

#include "common/record/fit.h"

#include <inttypes.h>

void sb_history_take(sb_history *history, const sb_ledger *ledger, const sb_attempt *attempt) {
    history->attempt = attempt->id;
    history->task = (sb_task){sb_hosted_snapshot(attempt->hosted, &history->outputs),
                              attempt->hosted->target->task.rules};
    history->file = ledger->journal->file;
    history->end = ledger->journal->end;
    history->pages.count = 0;
    sb_vec_append(&history->pages, attempt->pages.items, attempt->pages.count);
    if (attempt->page_bytes)
        sb_vec_push(&history->pages, attempt->last);
}

void sb_history_free(sb_history *history) {
    sb_names_free(&history->outputs);
    sb_vec_free(&history->pages);
}

void sb_records_free(sb_records *records) {
    for (size_t i = 0; i < records->count; i++)
        sb_record_free(&records->items[i]);
    sb_vec_free(records);
}

static void reverse(sb_records *records) {
    for (size_t low = 0, high = records->count; low + 1 < high; low++, high--) {
        sb_record kept = records->items[low];
        records->items[low] = records->items[high - 1];
        records->items[high - 1] = kept;
    }
}

static sb_status read_next(const sb_history *history, sb_reader *reader, sb_record *record,
                           sb_error *error) {
    uint64_t position = reader->position;
    SB_TRY(sb_reader_next(reader, record, error));
    if (record->previous < position && sb_record_fits(record, history->attempt, &history->task))
        return SB_OK;
    sb_record_free(record);
    return sb_fail(error, SB_INVALID,
                   "the journal is damaged at byte %" PRIu64
                   ": the record there does not fit its attempt",
                   position);
}

sb_status sb_history_page(const sb_history *history, size_t page, sb_records *records,
                          sb_error *error) {
    sb_records_free(records);
    sb_reader reader;
    SB_TRY(sb_reader_open(&reader, history->file, 0, history->end, error));
    uint64_t least = SB_MAX(reader.floor, page ? history->pages.items[page - 1] + 1 : 0);
    sb_status status = SB_OK;
    for (reader.position = history->pages.items[page]; reader.position >= least;) {
        sb_record record;
        if ((status = read_next(history, &reader, &record, error)) != SB_OK)
            break;
        sb_vec_push(records, record);
        reader.position = record.previous;
    }
    sb_reader_free(&reader);
    reverse(records);
    return status == SB_OK ? SB_OK : SB_IO;
}

sb_status sb_history_each(const sb_history *history,
                          void (*visit)(void *context, const sb_record *record), void *context,
                          sb_error *error) {
    sb_records records = {0};
    sb_status status = SB_OK;
    for (size_t page = 0; status == SB_OK && page < history->pages.count; page++) {
        status = sb_history_page(history, page, &records, error);
        for (size_t i = 0; i < records.count; i++)
            visit(context, &records.items[i]);
    }
    sb_records_free(&records);
    return status;
}

sb_status sb_history_record(const sb_history *history, uint64_t position, sb_record *record,
                            sb_error *error) {
    sb_reader reader;
    SB_TRY(sb_reader_open(&reader, history->file, 0, history->end, error));
    if (position < reader.floor)
        return sb_fail(error, SB_CONFLICT, "the organiser has pruned the record of that request");
    reader.position = position;
    sb_status status = read_next(history, &reader, record, error);
    sb_reader_free(&reader);
    return status == SB_OK ? SB_OK : SB_IO;
}
