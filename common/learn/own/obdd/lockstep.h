/* The repairs and scans under way, which each take one step in every round trip.
 *
 * The steps of one binary search wait on each other, and two in one round trip would take three
 * queries. Searches for different faults do not. Their cost is that two counterexamples may lead to
 * the same edge, so that one repair overtakes the other. That waste is counted, and further work is
 * taken on only while it stays a small share of all queries. */
#pragma once

#include "common/learn/own/obdd/repair.h"

typedef struct {
    sb_lazy_obddas *lazy;
    sb_analysis analysis;
    sb_scan scan;
    SB_VEC(sb_repair *) repairs; /* the oldest first */
    size_t repaired, bisected;   /* the repairs that are done, and the steps of their analyses */
    size_t wasted, most_wasted;  /* queries */
    size_t replayed;             /* the recent answers that have been looked at since S changed */
    sb_ids claimed;              /* the edges that a repair suspects */
    sb_ids path;                 /* of the answer being replayed */
} sb_lockstep;

/* Borrows `lazy`. */
void sb_lockstep_init(sb_lockstep *self, sb_lazy_obddas *lazy);
void sb_lockstep_free(sb_lockstep *self);

/* Starts to repair what a string refutes. */
sb_status sb_lockstep_add(sb_lockstep *self, sb_string e);

/* Whether a repair for this very string is under way. */
bool sb_lockstep_has(const sb_lockstep *self, sb_string e);

/* Takes all the work as far as the known answers allow. */
sb_status sb_lockstep_advance(sb_lockstep *self);

/* Looks through the recent answers, as far back as following about `steps` edges reaches. Starts a
 * repair from the first that refutes D(S) in a new place, unless too many are under way. */
sb_status sb_lockstep_replay(sb_lockstep *self, size_t steps, bool *found);

/* Makes the next replay start from the newest answer. */
static inline void sb_lockstep_rewind(sb_lockstep *self) {
    self->replayed = 0;
}

static inline bool sb_lockstep_is_idle(const sb_lockstep *self) {
    return !self->repairs.count && !self->scan.steps.count;
}

/* Whether it could use another counterexample now. */
bool sb_lockstep_has_room(const sb_lockstep *self);

/* Queues the next step of each. */
void sb_lockstep_ask(sb_lockstep *self);
