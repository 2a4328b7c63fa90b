/* The flag by which a signal handler, or another thread, asks long work to stop. */
#pragma once

#include "common/base/status.h"

#include <signal.h>
#include <stdbool.h>

/* As the work sees it. Work that cannot be stopped has NULL for its flag. */
typedef const volatile sig_atomic_t sb_stop;

static inline bool sb_stop_is_set(sb_stop *stop) {
    return stop && __atomic_load_n(stop, __ATOMIC_RELAXED);
}

static inline sb_status sb_interrupted(sb_error *error) {
    return sb_fail(error, SB_INTERRUPTED, "interrupted");
}

static inline sb_status sb_stop_check(sb_stop *stop, sb_error *error) {
    return sb_stop_is_set(stop) ? sb_interrupted(error) : SB_OK;
}
