/* A SQLite file with a versioned schema. One thread at a time may use it. */
#pragma once

#include "common/base/status.h"

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

/* The checkpoint's own checksum, which also shows a lost row. It is part of schema version 2. */
#define SB_SEAL                                                                                    \
    "digest(position, (SELECT count(*) FROM teams), (SELECT count(*) FROM targets),"               \
    "  (SELECT count(*) FROM listings), (SELECT count(*) FROM notes),"                             \
    "  (SELECT count(*) FROM attempts))"

/* Opens any SQLite file. To write, it is made if need be, for its owner alone. */
sb_status sb_database_connect(const char *path, bool write, sqlite3 **database, sb_error *error);

/* Opens or makes the server's own, and brings its schema up to date. A newer schema is refused.
 * Its SQL has digest(VALUE, ...), a checksum. */
sb_status sb_database_open(const char *path, sqlite3 **database, sb_error *error);

/* Makes the one file hold all of the database, so that it can be copied. */
sb_status sb_database_settle(sqlite3 *database, sb_error *error);

/* SB_OK if `code` is SQLite's for success, and otherwise its latest message. */
sb_status sb_database_check(sqlite3 *database, int code, sb_error *error);

sb_status sb_database_run(sqlite3 *database, const char *sql, sb_error *error);

/* Commits the open transaction if `status` is SB_OK, and otherwise rolls it back. */
sb_status sb_database_end(sqlite3 *database, sb_status status, sb_error *error);

/* Calls `visit` on each row, until it fails. */
sb_status sb_database_each(sqlite3 *database, const char *sql,
                           sb_status (*visit)(void *context, sqlite3_stmt *row, sb_error *error),
                           void *context, sb_error *error);

/* The first column of the query's last row. */
sb_status sb_database_number(sqlite3 *database, const char *sql, uint64_t *number, sb_error *error);
