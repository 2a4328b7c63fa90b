/* An attempt's state beyond its opening, as a checkpoint stores it. */
#pragma once

#include "server/ledger/ledger.h"

void sb_progress_encode(const sb_attempt *attempt, sb_bytes *bytes);

/* Into an attempt that has only been opened; false if the bytes make no sense. */
bool sb_progress_decode(const uint8_t *bytes, size_t size, bool old_layout, sb_attempt *attempt);
