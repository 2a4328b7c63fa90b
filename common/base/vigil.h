/* Whether to poll for a peer's next message, rather than sleep until it comes. On one machine,
 * waking a core takes several times as long as answering a query. Polling for a peer that is far
 * away, or that needs this very core, is waste, so each vigil that fails doubles the waits that go
 * without. A zeroed one is ready. */
#pragma once

#include <stdbool.h>

typedef struct {
    double until; /* 0 while there is none */
    unsigned polls, rest, resting;
} sb_vigil;

/* A message has gone, and the wait for the next begins. */
void sb_vigil_begin(sb_vigil *vigil);

/* Whether to poll once more. */
bool sb_vigil_lasts(sb_vigil *vigil);
