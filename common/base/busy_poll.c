/* Busy polling for a short spell, with exponential back-off. */
#include "common/base/busy_poll.h"

#include "common/base/clock.h"
#include "common/base/memory.h"

enum {
    LONGEST_REST = 1023 /* waits: polling in vain then costs a thousandth of what it would */
};

/* Several round trips on one machine, and less than one over any network. */
static const double poll_seconds = 100e-6;

void sb_busy_poll_begin(sb_busy_poll *busy_poll) {
    /* A message that was there at the first poll says nothing: its sender may share this core. */
    if (busy_poll->until && busy_poll->polls > 1)
        busy_poll->rest /= 2;
    busy_poll->polls = 0;
    busy_poll->until = busy_poll->resting ? 0 : sb_seconds() + poll_seconds;
    busy_poll->resting -= busy_poll->resting > 0;
}

bool sb_busy_poll_lasts(sb_busy_poll *busy_poll) {
    if (busy_poll->until && sb_seconds() >= busy_poll->until) {
        busy_poll->until = 0;
        busy_poll->resting = busy_poll->rest = SB_MIN(2 * busy_poll->rest + 1, LONGEST_REST);
    }
    busy_poll->polls++;
    return busy_poll->until != 0;
}
