/* The contest's signing key, and the receipts that it signs. The key is a note of its own kind, so
 * that a backup has it and an archive does not. */
#pragma once

#include "server/contest/host.h"

/* Sets host->signer, if the ledger holds a key. */
void sb_contest_recall_key(sb_contest_host *host);

/* Makes and records one for a contest about to be loaded, unless a failed load has left one. */
sb_status sb_contest_make_key(sb_contest_host *host, sb_error *error);

bool sb_contest_gives_receipts(void *state, const sb_attempt *attempt);
sb_step sb_call_attempt_receipt;
