/* Shared by the ledger's own files. */
#pragma once

#include "server/ledger/ledger.h"

/* A record and its place in the journal. */
typedef struct {
    sb_record *record;
    uint64_t position, size;
} sb_entry;

/* Dates the record and appends it to the journal, without applying it. */
sb_status sb_ledger_write(sb_ledger *ledger, sb_record *record, sb_entry *entry, sb_error *error);

/* Writes the record, then applies it as a restart would. */
sb_status sb_ledger_commit(sb_ledger *ledger, sb_record *record, sb_error *error);

/* Refuses what cannot be the name of a team or target; `what` is "team" or "target". */
sb_status sb_ledger_check_label(const char *what, const char *name, sb_error *error);

/* These give false, and change nothing, if the record does not fit the ledger. */
bool sb_apply_team(sb_ledger *ledger, const sb_record *record);
bool sb_apply_target(sb_ledger *ledger, sb_record *record);
bool sb_apply_listing(sb_ledger *ledger, const sb_record *record);
bool sb_apply_note(sb_ledger *ledger, const sb_record *record);
bool sb_apply_to_attempt(sb_ledger *ledger, const sb_entry *entry);

void sb_team_free(sb_team *team);
void sb_hosted_free(sb_hosted *hosted);
void sb_note_free(sb_note *note);
void sb_attempt_free(sb_attempt *attempt);
