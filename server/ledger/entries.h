/* Entries of the journal as the ledger writes and applies them; for this folder alone. */
#pragma once

#include "server/ledger/ledger.h"

/* A record and its place in the journal. */
typedef struct {
    sb_record *record;
    uint64_t position, size;
} sb_entry;

/* Gives false, and changes nothing, if the record does not fit the ledger. */
typedef bool sb_apply(sb_ledger *ledger, const sb_entry *entry);
sb_apply sb_apply_team, sb_apply_target, sb_apply_listing, sb_apply_note, sb_apply_to_attempt;

/* Dates the record and appends it to the journal, without applying it. */
sb_status sb_ledger_write(sb_ledger *ledger, sb_record *record, sb_entry *entry, sb_error *error);

/* Writes the record, then applies it as a restart would. */
sb_status sb_ledger_commit(sb_ledger *ledger, sb_record *record, sb_apply *apply, sb_error *error);

#define SB_OUTPUTS_NOTE "outputs"

/* Takes in a note, if it is one that sb_ledger_add_outputs wrote. */
void sb_apply_outputs(sb_ledger *ledger, const sb_note_record *note);

void sb_attempt_free(sb_attempt *attempt);
