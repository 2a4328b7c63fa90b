#include "server/store/store.h"

#include "common/base/file.h"
#include "common/record/format.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHECKED_AT_START = 4 /* the journal's first bytes, in checkpoints' worth */
};

/* Not the folder itself, which is private, even if its name ends in a slash. */
static void make_parents(const char *folder) {
    char *copy = sb_strdup(folder), *parent = sb_format("%s/", dirname(copy));
    sb_make_parents(parent, 0777, &(sb_error){0}); /* a failure shows when the folder is made */
    free(parent);
    free(copy);
}

sb_status sb_folder_lock(const char *folder, int *file, sb_error *error) {
    make_parents(folder);
    if ((mkdir(folder, 0700) != 0 && errno != EEXIST) ||
        (*file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
        return sb_fail(error, SB_IO, "cannot use %s as the data folder: %s", folder,
                       strerror(errno));
    if (flock(*file, LOCK_EX | LOCK_NB) == 0)
        return SB_OK;
    if (errno == EWOULDBLOCK)
        sb_error_set(error, "another sibyld is already using the data folder %s", folder);
    else
        sb_error_set(error, "cannot lock %s: %s", folder, strerror(errno));
    close(*file);
    return SB_CONFLICT;
}

sb_status sb_store_verify(const sb_store *store, uint64_t *position, uint64_t until, uint64_t end,
                          sb_error *error) {
    sb_reader reader;
    SB_TRY(sb_reader_open(&reader, store->journal.file, 0, end, error));
    sb_status status = SB_OK;
    for (reader.position = SB_MAX(*position, reader.floor);
         status == SB_OK && reader.position < until;)
        status = sb_reader_next(&reader, NULL, error);
    *position = reader.position;
    sb_reader_free(&reader);
    return status;
}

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

static sb_status open_files(sb_store *store, sb_error *error) {
    const char *folder = store->path;
    char *journal = sb_format("%s/" SB_JOURNAL_FILE, folder);
    char *database = sb_format("%s/" SB_DATABASE_FILE, folder);
    sb_status status = sb_journal_open(&store->journal, journal, error);
    if (status == SB_OK)
        status = sb_database_open(database, &store->database, error);
    if (status == SB_OK && fsync(store->folder) != 0)
        status = sb_fail(error, SB_IO, "cannot sync %s: %s", folder, strerror(errno));
    free(journal);
    free(database);
    return status;
}

static sb_status recover(sb_store *store, sb_ledger *ledger, sb_error *error) {
    SB_TRY(open_files(store, error));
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

sb_status sb_store_open(sb_store *store, const char *folder, sb_ledger *ledger, sb_error *error) {
    *store = (sb_store){folder};
    SB_TRY(sb_folder_lock(folder, &store->folder, error));
    sb_status status = recover(store, ledger, error);
    if (status != SB_OK)
        sb_store_close(store);
    return status;
}

void sb_store_close(sb_store *store) {
    sqlite3_close(store->database);
    sb_journal_close(&store->journal);
    close(store->folder);
}
