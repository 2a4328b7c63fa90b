/* The time of day, and clocks for measuring how long something takes. */
#pragma once

#include <stdint.h>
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

/* Unix milliseconds, on the wall clock. */
static inline uint64_t sb_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}
