/* The ledger as it stood at one position of the journal, kept in SQLite, so that a restart replays
 * only what came later and earlier records can be pruned. */
#pragma once

#include "server/ledger/ledger.h"
#include "server/store/store.h"

/* What has changed since the last checkpoint. Zeroed is empty. */
typedef struct {
    uint64_t position;
    SB_VEC(struct sb_checkpoint_row) rows;
} sb_checkpoint;

/* On the loop. */
void sb_checkpoint_take(sb_checkpoint *checkpoint, sb_ledger *ledger);

/* On any thread, once the journal is synced to its position. All of it is saved, or none. */
sb_status sb_checkpoint_save(const sb_checkpoint *checkpoint, sqlite3 *database, sb_error *error);

/* On the loop. What was not saved is left for the next one. */
void sb_checkpoint_free(sb_checkpoint *checkpoint, bool saved);

/* Fills an empty ledger. `*position` is 0 if there has been no checkpoint. */
sb_status sb_checkpoint_load(sqlite3 *database, sb_ledger *ledger, uint64_t *position,
                             sb_error *error);

/* The same, and then replays the store's journal, to which the ledger writes from then on. */
sb_status sb_ledger_recover(sb_ledger *ledger, sb_store *store, sb_error *error);

/* An attempt's state beyond its opening, as a checkpoint stores it. */
void sb_progress_encode(const sb_attempt *attempt, sb_bytes *bytes);

/* Into an attempt that has only been opened; false if the bytes make no sense. */
bool sb_progress_decode(const uint8_t *bytes, size_t size, bool old_layout, sb_attempt *attempt);
