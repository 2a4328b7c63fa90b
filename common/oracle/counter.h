/* A filter that counts what reaches the teacher. */
#pragma once

#include "common/oracle/oracle.h"

#include <signal.h>

typedef struct {
    sb_counts counts;
    uint64_t round_trips;
    double equivalence_seconds;
} sb_tally;

/* Lets a caller follow a run and stop it. Every member may be NULL. */
typedef struct {
    /* Once this is set, queries fail with SB_INTERRUPTED. A signal handler may set it. */
    const volatile sig_atomic_t *stop;
    /* Called after each round trip; anything but SB_OK ends the run with that status. */
    sb_status (*progress)(void *context, const sb_tally *tally);
    void *context;
} sb_watch;

/* Borrows `below`, and adds to `*tally`. */
sb_oracle *sb_counter_new(sb_oracle *below, sb_tally *tally, const sb_watch *watch);
