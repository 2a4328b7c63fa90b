/* One run of a sweep, from its description to its row. */
#pragma once

#include "client/bench/sweep.h"
#include "common/oracle/counter.h"

/* Kept up to date during a run, so that one that is killed still has a row worth reading. */
typedef struct {
    double started; /* moved on once the target is made */
    sb_tally tally;
    sb_tail errors;        /* of its program, for feedback */
    char difference[1024]; /* likewise, of its last model from the target, if it fits */
    bool silent;           /* its program has been slow to send a line */
    const char *generator; /* a constant, and so valid in the parent too */
    uint64_t target_hash;
    uint32_t target_size; /* 0 until the target is made */
    struct {
        const sb_suite_target *target;
        uint32_t number;
    } opened; /* the latest attempt on a server; it is kept from run to run */
} sb_run_progress;

/* What one worker keeps from run to run: the latest target, and its connection. */
typedef struct sb_runner sb_runner;

/* In a sweep with programs and no feedback, it sends this process's standard error to
 * DIR/programs.log. */
sb_runner *sb_runner_new(const sb_sweep *sweep);
void sb_runner_free(sb_runner *runner);

/* The row, which has an `error` if the run failed. NULL, with `*hindrance` saying why, if a server
 * kept the run from being done. */
json_t *sb_runner_run(sb_runner *runner, const sb_suite_run *spec, sb_run_progress *progress,
                      sb_error *hindrance);

/* The row of a run that was ended from outside. */
json_t *sb_runner_failure_row(const sb_suite_run *spec, const sb_run_progress *progress,
                              const char *status, const char *why);
