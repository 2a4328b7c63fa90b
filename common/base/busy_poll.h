/* Whether to poll for a peer's next message, rather than sleep until it comes. On one machine,
 * waking a core takes several times as long as answering a query. Polling for a peer that is far
 * away, or that needs this very core, is waste, so each spell of polling that fails doubles the
 * waits that go without. A zeroed one is ready. */
#pragma once

#include <stdbool.h>

typedef struct {
    double until; /* 0 while there is none */
    unsigned polls, rest, resting;
} sb_busy_poll;

/* A message has gone, and the wait for the next begins. */
void sb_busy_poll_begin(sb_busy_poll *busy_poll);

/* Ends this wait's polling, with no bearing on later waits. */
static inline void sb_busy_poll_cancel(sb_busy_poll *busy_poll) {
    busy_poll->until = 0;
}

/* Whether to poll once more. */
bool sb_busy_poll_lasts(sb_busy_poll *busy_poll);
