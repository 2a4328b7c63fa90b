/* Does a suite's runs in worker processes, so that a crash or a cap costs one row and no more. */
#pragma once

#include "client/bench/rows.h"
#include "client/program/program.h"
#include "client/remote/remote.h"

/* The usual number of workers. */
uint64_t sb_usable_cores(void);

typedef struct {
    const sb_suite *suite;
    const char *folder;
    uint64_t part, parts; /* `part` counts from 1 */
    uint64_t workers;
    bool fresh;        /* first discard the rows of earlier sweeps */
    bool retry;        /* do again the runs that failed */
    bool logs;         /* keep each run's queries in DIR/logs */
    bool new_attempt;  /* a run may close an attempt that has been paid for */
    sb_remote *remote; /* for hosted targets; each worker connects as this did */
    /* If given, the programs are strangers': they start through it, their rows hold what their
     * authors are told, and they leave no logs. Each worker then keeps to cores of its own. */
    const sb_launcher *sandbox;
    sb_stop *stop;
} sb_sweep;

typedef struct {
    size_t kept;                 /* runs that had their rows already */
    size_t wanted, done, failed; /* of the rest */
    double seconds;
    bool silent; /* some program has been slow to send a line */
} sb_sweep_progress;

/* Calls `show` at the start, many times a second, and at the end. A failed run is a row, and no
 * failure of the sweep. Where a server fails or refuses, that target's runs are left with no rows,
 * and the sweep fails once the other targets are done. */
sb_status sb_sweep_run(const sb_sweep *sweep, void (*show)(void *, const sb_sweep_progress *),
                       void *context, sb_error *error);
