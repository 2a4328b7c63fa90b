/* Recovery: load the checkpoint, then apply the journal's later records as if they were new. */
#include "common/record/framing.h"
#include "server/ledger/checkpoint.h"

#include <inttypes.h>

enum {
    /* Checkpoints' worth of older records. Upkeep checks the rest, so that a start stays quick. */
    CHECKED_AT_START = 4
};

static sb_status check_saved_part(sb_store *store, const sb_limits *limits, sb_error *error) {
    const sb_journal *journal = &store->journal;
    if (journal->end < store->saved)
        return sb_fail(error, SB_INVALID,
                       "the journal ends at byte %" PRIu64 ", but it once reached byte %" PRIu64,
                       journal->end, store->saved);
    if (journal->floor > store->saved)
        return sb_fail(error, SB_INVALID,
                       "the journal is pruned past the checkpoint, so " SB_DATABASE_FILE
                       " is missing or out of date");
    store->unread = journal->floor;
    store->unread_end = store->saved;
    uint64_t checked = CHECKED_AT_START * SB_MIN(limits->checkpoint, store->saved);
    return sb_store_verify(store, &store->unread, SB_MIN(store->saved, journal->floor + checked),
                           store->saved, error);
}

static sb_status replay_next(sb_store *store, sb_reader *reader, sb_ledger *ledger,
                             sb_error *error) {
    uint64_t position = reader->position;
    sb_record record;
    sb_status status = sb_reader_next(reader, &record, error);
    if (status == SB_INVALID && sb_reader_is_torn(reader)) {
        store->torn = reader->end - position;
        reader->end = position;
        return sb_journal_truncate(&store->journal, position, error);
    }
    SB_TRY(status);
    status = sb_ledger_replay(ledger, &record, position, reader->position - position, error);
    if (status != SB_OK)
        sb_error_locate(error, "the journal is damaged at byte %" PRIu64, position);
    sb_record_free(&record);
    return status;
}

static sb_status replay(sb_store *store, sb_ledger *ledger, sb_error *error) {
    SB_TRY(check_saved_part(store, ledger->limits, error));
    sb_reader reader;
    SB_TRY(sb_reader_open(&reader, store->journal.file, 0, store->journal.end, error));
    sb_status status = SB_OK;
    for (reader.position = store->saved; status == SB_OK && !sb_reader_done(&reader);)
        status = replay_next(store, &reader, ledger, error);
    sb_reader_free(&reader);
    return status;
}

sb_status sb_ledger_recover(sb_ledger *ledger, sb_store *store, sb_error *error) {
    ledger->journal = &store->journal;
    SB_TRY(sb_checkpoint_load(store->database, ledger, &store->saved, error));
    store->saved = SB_MAX(store->saved, SB_JOURNAL_HEADER);
    sb_status status = replay(store, ledger, error);
    if (status != SB_OK) {
        sb_error_locate(error, "%s", store->journal.path);
        return status;
    }
    sb_ledger_recount_space(ledger);
    /* A killed server may have left records that were read back but never reached the disk. */
    return sb_journal_sync(&store->journal, error);
}
