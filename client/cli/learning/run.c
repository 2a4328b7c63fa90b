/* Turns the learner's options into a plan, and runs it. */
#include "client/cli/learning/run.h"

#include "client/arguments/options.h"
#include "client/arguments/print.h"
#include "client/cli/learning/oom_backup.h"
#include "client/cli/learning/progress.h"
#include "client/log/result.h"
#include "common/learn/registry.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <time.h>
#include <unistd.h>

const sb_option sb_learner_options[] = {
    {"algorithm", "NAME", "one of `sibyl algorithms`; the default, auto, is the best for the task"},
    {"program", "COMMAND", "a learner in another process, which speaks JSON Lines"},
    {"program-timeout", "SECONDS", "how long to wait for each of its lines (60)"},
    {"tester", "NAME", "find counterexamples by testing, with no equivalence queries"},
    {"effort", "X", "test X times as long as usual before taking a model for right (1)"},
    {"seed", "S", "for the learner's and the teacher's random choices (1)"},
    {"no-cache", NULL, "pay again for a word that the learner repeats"},
    {0},
};

/* A signal handler can reach nothing but a global. */
static volatile sig_atomic_t stop_requested;

static void request_stop(int number) {
    (void)number;
    stop_requested = 1;
}

sb_stop *sb_catch_signals(void) {
    struct sigaction action = {.sa_handler = request_stop, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &stop_requested;
}

static void note_silence(void *unused) {
    (void)unused;
    sb_progress_line_clear(&(sb_progress_line){.visible = isatty(STDERR_FILENO)});
    sb_note("note: the program is silent. " SB_SILENCE_HINT ".");
}

static sb_status parse_program(const sb_args *args, sb_run *run, sb_error *error) {
    if (run->algorithm)
        return sb_fail(error, SB_USAGE, "--program takes the place of --algorithm");
    run->program.stop = run->plan.watch.stop;
    run->program.on_silence = note_silence;
    run->plan.settings = &run->program;
    return sb_args_number(args, "program-timeout", 1, INT32_MAX / 1000, &run->program.timeout,
                          error);
}

static sb_status parse_effort(const sb_args *args, double *effort, sb_error *error) {
    const char *text = sb_args_text(args, "effort");
    if (!text)
        return SB_OK;
    char *end;
    *effort = strtod(text, &end);
    if (*end || !isfinite(*effort) || *effort <= 0)
        return sb_fail(error, SB_USAGE, "--effort needs a number above 0, such as 0.5 or 10");
    return SB_OK;
}

sb_status sb_run_parse(const sb_args *args, sb_run *run, sb_error *error) {
    *run = (sb_run){.plan = {.seed = SB_DEFAULT_SEED,
                             .no_cache = sb_args_flag(args, "no-cache"),
                             .watch.stop = sb_catch_signals()},
                    .algorithm = sb_args_text(args, "algorithm"),
                    .program.command = sb_args_text(args, "program")};
    SB_TRY(sb_args_number(args, "seed", 0, UINT64_MAX, &run->plan.seed, error));
    const char *tester = sb_args_text(args, "tester");
    if (tester && sb_tester_parse(tester, &run->tester, error) != SB_OK)
        return SB_USAGE;
    run->plan.tester = tester ? &run->tester : NULL;
    SB_TRY(parse_effort(args, &run->plan.effort, error));
    if (run->program.command)
        return parse_program(args, run, error);
    run->algorithm = run->algorithm ? run->algorithm : "auto";
    return sb_learner_check_name(run->algorithm, error);
}

sb_status sb_run_choose(sb_run *run, const sb_task *task, sb_error *error) {
    if (run->program.command)
        run->plan.learner = &sb_learner_program;
    else
        SB_TRY(sb_learner_choose(run->algorithm, task, &run->plan.learner, error));
    return sb_check_tester(&run->plan, task, error);
}

typedef struct {
    sb_progress_line progress;
    sb_oom_backup backup;
} observer;

static sb_status show_counts(void *context, const sb_tally *tally) {
    sb_progress_line_show(&((observer *)context)->progress, tally);
    return SB_OK;
}

static bool note_hypothesis(void *context, const sb_machine *hypothesis, const sb_tally *tally) {
    observer *self = context;
    sb_progress_line_note(&self->progress, hypothesis, tally);
    sb_oom_backup_offer(&self->backup, hypothesis);
    return true;
}

sb_status sb_run_learn(const sb_run *run, const char *target, sb_oracle *teacher,
                       const char *log_path, sb_outcome *outcome) {
    sb_plan plan = run->plan;
    observer self = {sb_progress_line_new(&plan, teacher->task),
                     {target, &teacher->task->signature}};
    self.progress.enabled &= !run->quiet && !plan.narrator; /* the steps show it */
    plan.watch.progress = show_counts;
    plan.watch.context = &self;
    plan.on_hypothesis = note_hypothesis;
    sb_oom_backup_arm(&self.backup);
    sb_status status = run->live  ? sb_live_learn(run->live, &plan, log_path, outcome)
                       : log_path ? sb_learn_logged(&plan, teacher, log_path, outcome)
                                  : sb_learn(&plan, teacher, outcome);
    sb_oom_backup_free(&self.backup);
    sb_progress_line_clear(&self.progress);
    return status;
}

/* The caller frees the result. */
static char *file_stem(const char *target) {
    char moment[sizeof "20270102-235959"];
    struct tm local;
    time_t now = time(NULL);
    strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", localtime_r(&now, &local));
    char *stem = sb_format("sibyl-%.60s-%s", target, moment);
    for (char *c = stem; *c; c++)
        if (!isalnum((unsigned char)*c) && *c != '-')
            *c = '_';
    return stem;
}

sb_status sb_run_new_file(const char *target, const char *extension, char **path, sb_error *error) {
    char *stem = file_stem(target);
    int file = -1, cause = EEXIST;
    *path = NULL;
    for (unsigned copy = 1; file < 0 && cause == EEXIST; copy++) {
        free(*path);
        *path = copy == 1 ? sb_format("%s.%s", stem, extension)
                          : sb_format("%s-%u.%s", stem, copy, extension);
        file = open(*path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        cause = errno;
    }
    free(stem);
    if (file >= 0) {
        close(file);
        return SB_OK;
    }
    sb_error_set(error, "cannot create %s in this folder: %s", *path, strerror(cause));
    free(*path);
    *path = NULL;
    return SB_IO;
}
