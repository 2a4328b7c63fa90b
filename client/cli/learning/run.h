/* Running a learner from the command line: what `learn` and `compete` share. */
#pragma once

#include "client/cli/command.h"
#include "client/program/program.h"
#include "client/system/live.h"
#include "common/learn/driver.h"

/* --algorithm, --program, --seed, --tester and the rest that pick a learner. */
extern const sb_option sb_learner_options[];

enum {
    /* Limit (commands): `--jobs` of `bench`, `compete` and `grade`. */
    SB_MAX_JOBS = 1024,
    /* Runs against a server mostly wait, so many go at once; but each may be a large program. */
    SB_REMOTE_JOBS = 16
};

/* `plan` points into the rest, so a run stays where sb_run_parse put it. */
typedef struct {
    sb_plan plan;
    const char *algorithm;
    sb_tester_choice tester;
    sb_program_settings program;
    sb_live *live; /* a live system, which then takes the place of the teacher */
    bool quiet;    /* shows no progress, as other runs share the terminal */
} sb_run;

/* The flag that the first SIGINT or SIGTERM will set; a second ends the process. */
sb_stop *sb_catch_signals(void);

/* Also points plan.watch.stop at that flag. */
sb_status sb_run_parse(const sb_args *args, sb_run *run, sb_error *error);

/* Sets plan.learner for a task, or says why the chosen one does not suit it. Asks nothing. */
sb_status sb_run_choose(sb_run *run, const sb_task *task, sb_error *error);

/* Runs the chosen learner, showing progress and logging to `log_path` unless that is NULL. If
 * memory runs out, a file named after `target` gets a recent hypothesis. Failures are explained in
 * teacher->error. Whatever the status, the caller frees outcome->hypothesis, which has size 0 if
 * the run could not begin. */
sb_status sb_run_learn(const sb_run *run, const char *target, sb_oracle *teacher,
                       const char *log_path, sb_outcome *outcome);

/* Creates an empty file here, named after the target and the time, that no other run has. The
 * caller frees `*path`. */
sb_status sb_run_new_file(const char *target, const char *extension, char **path, sb_error *error);
