/* A filter that counts what reaches the teacher. */
#pragma once

#include "common/oracle/oracle.h"

#include <signal.h>

typedef struct {
    sb_counts counts;
    uint64_t round_trips;
    double equivalence_seconds;
    uint64_t finds; /* counterexamples handed to the learner, which the driver counts */
} sb_tally;

/* Lets a caller follow a run and stop it. Every member may be NULL. */
typedef struct {
    /* Once a signal handler or another thread sets this, queries fail with SB_INTERRUPTED. */
    const volatile sig_atomic_t *stop;
    /* Called after each round trip; anything but SB_OK ends the run with that status. */
    sb_status (*progress)(void *context, const sb_tally *tally);
    void *context;
} sb_watch;

static inline bool sb_watch_is_stopped(const sb_watch *watch) {
    return watch->stop && __atomic_load_n(watch->stop, __ATOMIC_RELAXED);
}

/* Borrows `below`, and adds to `*tally`. */
sb_oracle *sb_counter_new(sb_oracle *below, sb_tally *tally, const sb_watch *watch);
