#include "common/base/vigil.h"

#include "common/base/clock.h"
#include "common/base/memory.h"

enum {
    LONGEST_REST = 1023 /* waits */
};

static const double vigil_seconds = 100e-6;

void sb_vigil_begin(sb_vigil *vigil) {
    /* A message that was there at the first poll says nothing: its sender may share this core. */
    if (vigil->until && vigil->polls > 1)
        vigil->rest /= 2;
    vigil->polls = 0;
    vigil->until = vigil->resting ? 0 : sb_seconds() + vigil_seconds;
    vigil->resting -= vigil->resting > 0;
}

bool sb_vigil_lasts(sb_vigil *vigil) {
    if (vigil->until && sb_seconds() >= vigil->until) {
        vigil->until = 0;
        vigil->resting = vigil->rest = SB_MIN(2 * vigil->rest + 1, LONGEST_REST);
    }
    vigil->polls++;
    return vigil->until != 0;
}
