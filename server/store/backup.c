/* Packing a data folder into a backup, and checking and unpacking one. */
#include "server/store/backup.h"

#include "common/base/file.h"
#include "common/base/hash.h"
#include "common/record/framing.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    BACKUP_MARK = 0x53696279, /* SQLite's application id */
    BACKUP_VERSION = 2,
    PIECE = 1 << 20 /* bytes a row, so that a file of any size is copied in little memory */
};

/* The journal is last: a restored folder counts as holding data once that is in place. */
static const char *const files[] = {SB_DATABASE_FILE, SB_TOKEN_FILE,  SB_CERTIFICATE_FILE,
                                    SB_KEY_FILE,      SB_PINNED_FILE, SB_JOURNAL_FILE};

static int64_t checksum(const void *bytes, size_t size, uint64_t offset) {
    return (int64_t)(XXH3_64bits_withSeed(bytes, size, offset) >> 1);
}

typedef struct {
    sqlite3 *database;
    sqlite3_stmt *insert;
    uint8_t *piece;
    sb_error *error;
} packer;

/* Copies [offset, end) of a file, or as much of that as it has. */
static sb_status pack_range(packer *self, const char *name, int file, uint64_t offset,
                            uint64_t end) {
    while (offset < end) {
        ssize_t size = pread(file, self->piece, SB_MIN(PIECE, end - offset), (off_t)offset);
        if (size <= 0)
            return size ? sb_file_fail(self->error, "read", name) : SB_OK;
        sqlite3_reset(self->insert);
        sqlite3_bind_text(self->insert, 1, name, -1, SQLITE_STATIC);
        sqlite3_bind_int64(self->insert, 2, (int64_t)offset);
        sqlite3_bind_int64(self->insert, 3, checksum(self->piece, (size_t)size, offset));
        sqlite3_bind_blob(self->insert, 4, self->piece, (int)size, SQLITE_STATIC);
        SB_TRY(sb_database_check(self->database, sqlite3_step(self->insert), self->error));
        offset += (uint64_t)size;
    }
    return SB_OK;
}

static sb_status pack_file(packer *self, const sb_store *store, const char *name) {
    sb_pathname path = sb_store_path(store, name);
    int file = open(path.text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno == ENOENT ? SB_OK : sb_file_fail(self->error, "read", path.text);
    sb_status status = pack_range(self, name, file, 0, UINT64_MAX);
    close(file);
    return status;
}

static sb_status pack(packer *self, const sb_store *store, uint64_t end) {
    const sb_journal *journal = &store->journal;
    char *schema = sb_format("BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d;"
                             "CREATE TABLE pieces (file TEXT, offset INTEGER, checksum INTEGER,"
                             "  bytes BLOB)",
                             BACKUP_MARK, BACKUP_VERSION);
    sb_status status = sb_database_run(self->database, schema, self->error);
    free(schema);
    SB_TRY(status);
    SB_TRY(sb_database_check(self->database,
                             sqlite3_prepare_v2(self->database,
                                                "INSERT INTO pieces VALUES (?, ?, ?, ?)", -1,
                                                &self->insert, NULL),
                             self->error));
    for (size_t i = 0; i + 1 < SB_COUNT(files); i++)
        SB_TRY(pack_file(self, store, files[i]));
    SB_TRY(pack_range(self, SB_JOURNAL_FILE, journal->file, 0, SB_JOURNAL_HEADER));
    return pack_range(self, SB_JOURNAL_FILE, journal->file, journal->floor, end);
}

sb_status sb_backup_write(const sb_store *store, uint64_t end, const char *path, sb_error *error) {
    SB_TRY(sb_store_verify(store, &(uint64_t){0}, end, end, error));
    SB_TRY(sb_database_settle(store->database, error));
    packer self = {.error = error};
    SB_TRY(sb_database_connect(path, true, &self.database, error));
    self.piece = sb_alloc(PIECE, 1);
    sb_status status = pack(&self, store, end);
    sqlite3_finalize(self.insert);
    status = sb_database_end(self.database, status, error);
    sqlite3_close(self.database);
    free(self.piece);
    if (status != SB_OK)
        unlink(path);
    return status;
}

typedef struct {
    int file; /* -1 until the first piece */
    int folder;
    const char *name;
} unpacker;

static const char draft[] = "restoring.tmp";

static sb_status fail_restore(const unpacker *self, int cause, sb_error *error) {
    return sb_fail(error, SB_IO, "cannot restore %s: %s", self->name, strerror(cause));
}

static sb_status unpack_piece(void *context, sqlite3_stmt *row, sb_error *error) {
    unpacker *self = context;
    uint64_t offset = (uint64_t)sqlite3_column_int64(row, 0);
    const uint8_t *bytes = sqlite3_column_blob(row, 2);
    size_t size = (size_t)sqlite3_column_bytes(row, 2);
    if (!bytes || checksum(bytes, size, offset) != sqlite3_column_int64(row, 1))
        return sb_fail(error, SB_INVALID, "the backup is damaged in its copy of %s", self->name);
    if (self->file < 0)
        self->file = openat(self->folder, draft, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    int cause = self->file < 0 ? errno : sb_write_at(self->file, bytes, size, offset);
    return cause ? fail_restore(self, cause, error) : SB_OK;
}

/* A journal that was pruned to its end has no piece after its header to give it its length. */
static sb_status reach_floor(const unpacker *self, sb_error *error) {
    sb_reader reader;
    off_t size = lseek(self->file, 0, SEEK_END);
    SB_TRY(sb_reader_open(&reader, self->file, 0, (uint64_t)size, error));
    off_t floor = (off_t)reader.floor;
    sb_reader_free(&reader);
    if (size < floor && ftruncate(self->file, floor) != 0)
        return fail_restore(self, errno, error);
    return SB_OK;
}

static sb_status unpack_file(sqlite3 *database, int folder, const char *name, sb_error *error) {
    unpacker self = {-1, folder, name};
    char *sql = sb_format("SELECT offset, checksum, bytes FROM pieces WHERE file = '%s'", name);
    sb_status status = sb_database_each(database, sql, unpack_piece, &self, error);
    free(sql);
    if (self.file < 0)
        return status;
    if (status == SB_OK && !strcmp(name, SB_JOURNAL_FILE))
        status = reach_floor(&self, error);
    if (status == SB_OK && (fsync(self.file) != 0 || renameat(folder, draft, folder, name) != 0))
        status = fail_restore(&self, errno, error);
    close(self.file);
    unlinkat(folder, draft, 0);
    return status;
}

/* A piece's checksum cannot show that another is lost, or that its file's name is damaged. Every
 * backup has a database and a journal. */
static const char whole_sql[] =
    "SELECT (SELECT quick_check = 'ok' FROM pragma_quick_check)"
    "  AND sum(offset = 0 AND file IN ('" SB_JOURNAL_FILE "', '" SB_DATABASE_FILE "')) = 2"
    "  AND sum(file IN ('" SB_JOURNAL_FILE "', '" SB_DATABASE_FILE "', '" SB_TOKEN_FILE
    "', '" SB_CERTIFICATE_FILE "', '" SB_KEY_FILE "', '" SB_PINNED_FILE
    "')) = max(rowid) FROM pieces";

static sb_status check_backup(sqlite3 *database, const char *path, sb_error *error) {
    uint64_t mark, version, whole;
    if (sb_database_number(database, "PRAGMA application_id", &mark, error) != SB_OK ||
        mark != BACKUP_MARK)
        return sb_fail(error, SB_INVALID, "%s is not a backup of a Sibyl server, or is cut short",
                       path);
    SB_TRY(sb_database_number(database, "PRAGMA user_version", &version, error));
    if (version > BACKUP_VERSION)
        return sb_fail(error, SB_INVALID,
                       "%s has version %" PRIu64 ", newer than this release's %d", path, version,
                       BACKUP_VERSION);
    SB_TRY(sb_database_number(database, whole_sql, &whole, error));
    return whole ? SB_OK : sb_fail(error, SB_INVALID, "the backup %s is damaged", path);
}

/* Of an earlier database in the folder: SQLite would apply them to the restored one. */
static const char *const leftovers[] = {SB_DATABASE_FILE "-journal", SB_DATABASE_FILE "-wal"};

/* Before the journal, so that no crash leaves a restored folder that does not know it. */
static sb_status mark_restored(const char *folder, sb_error *error) {
    char *path = sb_format("%s/" SB_RESTORED_FILE, folder);
    sb_status status = sb_file_write(path, "", 0, 0600, error);
    free(path);
    return status;
}

static sb_status restore_into(sqlite3 *database, const char *folder, sb_error *error) {
    int locked;
    SB_TRY(sb_folder_lock(folder, &locked, error));
    sb_status status = SB_OK;
    if (faccessat(locked, SB_JOURNAL_FILE, F_OK, 0) == 0)
        status = sb_fail(error, SB_CONFLICT,
                         "%s already holds data; leave out --restore to serve that, or restore "
                         "into a new folder",
                         folder);
    if (status == SB_OK)
        status = mark_restored(folder, error);
    for (size_t i = 0; status == SB_OK && i < SB_COUNT(leftovers); i++)
        unlinkat(locked, leftovers[i], 0);
    for (size_t i = 0; status == SB_OK && i < SB_COUNT(files); i++)
        status = unpack_file(database, locked, files[i], error);
    close(locked);
    return status;
}

sb_status sb_backup_restore(const char *path, const char *folder, sb_error *error) {
    sqlite3 *database;
    SB_TRY(sb_database_connect(path, false, &database, error));
    sb_status status = check_backup(database, path, error);
    if (status == SB_OK)
        status = restore_into(database, folder, error);
    sqlite3_close(database);
    return status;
}
