/* A data folder: its lock, its journal and its checkpoint (docs/reference/server.md).
 *
 *   journal          every change, query and answer, with a contest's secret and signing key
 *   sibyl.db         the checkpoint; without it, a start replays the journal, unless that is pruned
 *   organiser.token  the only token that is kept whole; of the others there are only hashes
 *   server.json      `listen` and `http`, and under TLS `fingerprint` and `https`, while it runs
 *   identity         a random name, by which clients know the server at any address
 *   certificate.pem, key.pem, pinned.pem
 *                    see net/identity.h
 *   exports/         backups and archives that have not been fetched yet
 *
 * A torn last record is dropped at the next start. Damage before it stops the start, unless it lies
 * in old records that upkeep checks later, and then `server.health` reports it. After a failed
 * sync, no waiting answer is sent and nothing more is recorded until a restart. */
#pragma once

#include "server/store/database.h"
#include "server/store/journal.h"

#include <limits.h>

#define SB_JOURNAL_FILE "journal"
#define SB_DATABASE_FILE "sibyl.db"
#define SB_TOKEN_FILE "organiser.token"
#define SB_CERTIFICATE_FILE "certificate.pem"
#define SB_KEY_FILE "key.pem"
#define SB_PINNED_FILE "pinned.pem"
#define SB_RESTORED_FILE "restored" /* from a restore until a server has started on the folder */

typedef struct sb_store {
    const char *path; /* of the folder; borrowed */
    int folder;       /* open and locked */
    sb_journal journal;
    sqlite3 *database; /* for one job at a time */
    uint64_t saved;    /* the position of the checkpoint */
    uint64_t torn;     /* bytes cut off the journal's end by recovery */
    /* Records in [unread, unread_end) were too many to check at the start. */
    uint64_t unread, unread_end;
} sb_store;

typedef struct {
    char text[PATH_MAX + NAME_MAX];
} sb_pathname;

/* Of a file in the folder. */
sb_pathname sb_store_path(const sb_store *store, const char *name);

/* Makes the folder if need be, and locks it until `*file` is closed. */
sb_status sb_folder_lock(const char *folder, int *file, sb_error *error);

/* Locks the folder and opens its files. On failure there is nothing to close. */
sb_status sb_store_open(sb_store *store, const char *folder, sb_error *error);
void sb_store_close(sb_store *store);

/* Checks the records from `*position` until it reaches `until`. Safe on any thread. */
sb_status sb_store_verify(const sb_store *store, uint64_t *position, uint64_t until, uint64_t end,
                          sb_error *error);
