/* Redraws the line of live counts. */
#include "client/cli/learning/progress.h"

#include "common/base/clock.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const double interval = 0.1; /* seconds */

sb_progress sb_progress_new(const char *name) {
    double now = sb_seconds();
    return (sb_progress){
        .enabled = isatty(STDERR_FILENO), .name = name, .start = now, .next = now + interval};
}

void sb_progress_show(sb_progress *progress, const sb_tally *tally) {
    double now = progress->enabled ? sb_seconds() : 0;
    if (now < progress->next)
        return;
    progress->next = now + interval;
    progress->visible = true;
    fprintf(stderr, "\r\033[K%s: size %u, %" PRIu64 " membership, %" PRIu64 " equivalence, %.1f s",
            progress->name, progress->size, tally->counts.membership, tally->counts.equivalence,
            now - progress->start);
}

void sb_progress_clear(sb_progress *progress) {
    if (progress->visible)
        fputs("\r\033[K", stderr);
    progress->visible = false;
}
