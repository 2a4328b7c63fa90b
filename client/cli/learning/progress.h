/* One line of live counts, where standard error is a terminal. */
#pragma once

#include "common/oracle/counter.h"

typedef struct {
    bool enabled, visible;
    const char *name;
    uint32_t size; /* of the latest hypothesis */
    double start, next;
} sb_progress;

sb_progress sb_progress_new(const char *name);
void sb_progress_show(sb_progress *progress, const sb_tally *tally);
void sb_progress_clear(sb_progress *progress);
