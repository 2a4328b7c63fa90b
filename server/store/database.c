/* The database's schema and its migrations, and thin helpers for SQLite. */
#include "server/store/database.h"

#include "common/base/file.h"
#include "common/base/hash.h"
#include "common/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

enum {
    BUSY_MS = 2000 /* to wait for someone who is reading the file with `sqlite3` */
};

/* Migration i makes version i + 1. A `record` is as in the journal; the columns beside it repeat
 * parts of it for people who query the file. */
static const char *const migrations[] = {
    "CREATE TABLE checkpoint (position INTEGER NOT NULL);"
    "INSERT INTO checkpoint VALUES (0);"
    "CREATE TABLE teams (id INTEGER PRIMARY KEY, name TEXT NOT NULL, record BLOB NOT NULL);"
    "CREATE TABLE targets (id INTEGER PRIMARY KEY, name TEXT NOT NULL, record BLOB NOT NULL);"
    "CREATE TABLE listings (id INTEGER PRIMARY KEY, name TEXT NOT NULL, record BLOB NOT NULL);"
    "CREATE TABLE notes (id INTEGER PRIMARY KEY, name TEXT NOT NULL, record BLOB NOT NULL);"
    "CREATE TABLE attempts (id INTEGER PRIMARY KEY, name TEXT NOT NULL, record BLOB NOT NULL,"
    "  progress BLOB NOT NULL, results TEXT NOT NULL);"
    "PRAGMA user_version = 1;",

    "ALTER TABLE teams ADD checksum INTEGER; UPDATE teams SET checksum = digest(id, record);"
    "ALTER TABLE targets ADD checksum INTEGER; UPDATE targets SET checksum = digest(id, record);"
    "ALTER TABLE listings ADD checksum INTEGER; UPDATE listings SET checksum = digest(id, record);"
    "ALTER TABLE notes ADD checksum INTEGER; UPDATE notes SET checksum = digest(id, record);"
    "ALTER TABLE attempts ADD checksum INTEGER;"
    "UPDATE attempts SET checksum = digest(id, record, progress);"
    "ALTER TABLE checkpoint ADD checksum INTEGER; UPDATE checkpoint SET checksum = " SB_SEAL ";"
    "PRAGMA user_version = 2;",

    "PRAGMA user_version = 3;", /* `record` and `progress` may hold a cost budget */
};

/* SQLite has no checksums of its own. A number counts as its decimal digits. */
static void digest(sqlite3_context *context, int count, sqlite3_value **values) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++) {
        const void *bytes = sqlite3_value_blob(values[i]);
        if (bytes)
            sum = XXH3_64bits_withSeed(bytes, (size_t)sqlite3_value_bytes(values[i]), sum);
    }
    sqlite3_result_int64(context, (int64_t)(sum >> 1));
}

sb_status sb_database_check(sqlite3 *database, int code, sb_error *error) {
    if (code == SQLITE_OK || code == SQLITE_DONE)
        return SB_OK;
    return sb_fail(error, SB_IO, "%s: %s", sqlite3_db_filename(database, "main"),
                   sqlite3_errmsg(database));
}

sb_status sb_database_run(sqlite3 *database, const char *sql, sb_error *error) {
    return sb_database_check(database, sqlite3_exec(database, sql, NULL, NULL, NULL), error);
}

sb_status sb_database_end(sqlite3 *database, sb_status status, sb_error *error) {
    if (status == SB_OK)
        status = sb_database_run(database, "COMMIT", error);
    if (!sqlite3_get_autocommit(database))
        sqlite3_exec(database, "ROLLBACK", NULL, NULL, NULL);
    return status;
}

sb_status sb_database_each(sqlite3 *database, const char *sql,
                           sb_status (*visit)(void *context, sqlite3_stmt *row, sb_error *error),
                           void *context, sb_error *error) {
    sqlite3_stmt *row;
    SB_TRY(sb_database_check(database, sqlite3_prepare_v2(database, sql, -1, &row, NULL), error));
    sb_status status = SB_OK;
    int code = SQLITE_OK;
    while (status == SB_OK && (code = sqlite3_step(row)) == SQLITE_ROW)
        status = visit(context, row, error);
    if (status == SB_OK)
        status = sb_database_check(database, code, error);
    sqlite3_finalize(row);
    return status;
}

static sb_status take_number(void *number, sqlite3_stmt *row, sb_error *error) {
    (void)error;
    *(uint64_t *)number = (uint64_t)sqlite3_column_int64(row, 0);
    return SB_OK;
}

sb_status sb_database_number(sqlite3 *database, const char *sql, uint64_t *number,
                             sb_error *error) {
    *number = 0;
    return sb_database_each(database, sql, take_number, number, error);
}

/* Any read rolls back what a failed transaction left, and notices a tool's change to WAL mode. */
sb_status sb_database_settle(sqlite3 *database, sb_error *error) {
    return sb_database_run(database, "PRAGMA user_version; PRAGMA journal_mode = DELETE", error);
}

static sb_status migrate(sqlite3 *database, const char *path, sb_error *error) {
    uint64_t version;
    SB_TRY(sb_database_number(database, "PRAGMA user_version", &version, error));
    if (version > SB_COUNT(migrations))
        return sb_fail(error, SB_INVALID,
                       "%s has version %" PRIu64 ", newer than this release's %zu", path, version,
                       SB_COUNT(migrations));
    SB_TRY(sb_database_check(database,
                             sqlite3_create_function(database, "digest", -1,
                                                     SQLITE_UTF8 | SQLITE_DIRECTONLY, NULL, digest,
                                                     NULL, NULL),
                             error));
    SB_TRY(sb_database_settle(database, error));
    SB_TRY(sb_database_run(database, "PRAGMA synchronous = EXTRA", error));
    for (; version < SB_COUNT(migrations); version++) {
        SB_TRY(sb_database_run(database, "BEGIN", error));
        SB_TRY(sb_database_end(database, sb_database_run(database, migrations[version], error),
                               error));
    }
    return SB_OK;
}

sb_status sb_database_connect(const char *path, bool write, sqlite3 **database, sb_error *error) {
    int file = open(path, (write ? O_RDWR | O_CREAT : O_RDONLY) | O_CLOEXEC, 0600);
    if (file < 0)
        return sb_file_fail(error, "open", path);
    close(file);
    int flags = write ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
    char *name = sb_format("%s%s", *path == '/' ? "" : "./", path); /* `file:` would start a URI */
    int code = sqlite3_open_v2(name, database, flags, NULL);
    free(name);
    if (code == SQLITE_OK)
        return SB_OK;
    sb_error_set(error, "cannot open %s: %s", path, sqlite3_errmsg(*database));
    sqlite3_close(*database);
    *database = NULL;
    return SB_IO;
}

sb_status sb_database_open(const char *path, sqlite3 **database, sb_error *error) {
    SB_TRY(sb_database_connect(path, true, database, error));
    sqlite3_busy_timeout(*database, BUSY_MS);
    sb_status status = migrate(*database, path, error);
    if (status != SB_OK) {
        sqlite3_close(*database);
        *database = NULL;
    }
    return status;
}
