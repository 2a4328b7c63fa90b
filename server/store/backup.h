/* A whole data folder in one file: a SQLite database of its files, in checksummed pieces. */
#pragma once

#include "server/store/store.h"

/* Copies the folder with its journal as far as `end`, checking every record. Any thread may do it
 * while the server runs, but not during a checkpoint or a pruning. A failure leaves no file. */
sb_status sb_backup_write(const sb_store *store, uint64_t end, const char *path, sb_error *error);

/* Fills a data folder that holds no data yet. */
sb_status sb_backup_restore(const char *path, const char *folder, sb_error *error);
