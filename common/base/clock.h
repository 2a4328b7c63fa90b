/* Clocks for measuring how long something takes. */
#pragma once

#include <time.h>

static inline double sb_seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Seconds on a clock that never jumps; only differences mean anything. */
static inline double sb_seconds(void) {
    return sb_seconds_on(CLOCK_MONOTONIC);
}

/* The processor time that this thread has had. It costs a system call. */
static inline double sb_thread_seconds(void) {
    return sb_seconds_on(CLOCK_THREAD_CPUTIME_ID);
}
