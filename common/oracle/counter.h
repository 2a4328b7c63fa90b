/* A filter that counts what reaches the teacher. */
#pragma once

#include "common/base/stop.h"
#include "common/oracle/oracle.h"

typedef struct {
    sb_counts counts;
    uint64_t round_trips;
    double equivalence_seconds;
    uint64_t finds; /* counterexamples handed to the learner, which the driver counts */
} sb_tally;

/* Lets a caller follow a run and stop it. Every member may be NULL. */
typedef struct {
    /* Once a signal handler or another thread sets this, queries fail with SB_INTERRUPTED. */
    sb_stop *stop;
    /* Called after each round trip; anything but SB_OK ends the run with that status. */
    sb_status (*progress)(void *context, const sb_tally *tally);
    void *context;
} sb_watch;

/* Borrows `below`, and adds to `*tally`. */
sb_oracle *sb_counter_new(sb_oracle *below, sb_tally *tally, const sb_watch *watch);
