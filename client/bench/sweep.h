/* Does a suite's runs in worker processes, so that a crash or a cap costs one row and no more. */
#pragma once

#include "client/bench/rows.h"
#include "client/program/process_pool.h"
#include "client/program/program.h"
#include "client/remote/remote.h"

typedef struct {
    const sb_suite *suite;
    const char *folder;
    uint64_t part, parts; /* `part` counts from 1 */
    uint64_t workers;
    bool fresh;                  /* first discard the rows of earlier sweeps */
    bool retry;                  /* do again the runs that failed */
    bool logs;                   /* keep each run's queries in DIR/logs */
    bool new_attempt;            /* a run may close an attempt that has been paid for */
    sb_remote *remote;           /* for hosted targets; each worker connects as this did */
    const sb_launcher *launcher; /* of the programs; NULL for the shell */
    /* Rows hold what a program's author is told, in place of programs.log and failed runs' logs,
     * and a program that exits cleanly has its last model marked. */
    bool feedback;
    /* No program counts against another: each worker keeps to cores of its own, and makes way for a
     * new one once a program has made it allocate much. */
    bool apart;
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
