/* Does one run of a sweep, in this process or against a server, and makes its row. */
#include "client/bench/runner.h"

#include "client/bench/feasibility.h"
#include "client/bench/feedback.h"
#include "client/bench/hosted.h"
#include "client/log/result.h"
#include "client/program/program.h"
#include "client/remote/session.h"
#include "common/base/clock.h"
#include "common/base/file.h"
#include "common/contest/calibrate.h"
#include "common/oracle/local.h"
#include "common/rules/json.h"
#include "common/teacher/marker.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    CURVE_STEPS = 40 /* a curve keeps a point each time the queries grow by this fraction */
};

struct sb_runner {
    const sb_sweep *sweep;
    sb_remote *remote;
    struct {
        const sb_suite_target *from;
        uint64_t seed;
        sb_target *target;
        sb_key key;
        uint64_t hash;
        const char *generator;
        uint64_t calibrated[SB_IN_COST + 1]; /* by unit; 0 until a run needs it */
    } made;
};

typedef struct {
    sb_oracle noting; /* a filter that tells the marker what was asked */
    sb_runner *runner;
    const sb_suite_run *spec;
    sb_run_progress *progress;
    sb_program_settings program;
    sb_plan plan;
    sb_marker marker;
    struct {
        sb_text text;   /* "QUERIES:ACCURACY", with spaces between the points */
        size_t last;    /* where the last point starts */
        uint64_t next;  /* a point before this many queries replaces that one */
        double seconds; /* spent on it */
    } curve;
    char *difference; /* for feedback; NULL until the program has sent a model */
    sb_outcome outcome;
    json_t *row;
    bool hindered; /* by the server, and not through the learner's fault */
    sb_error error;
} run;

sb_runner *sb_runner_new(const sb_sweep *sweep) {
    sb_runner *runner = sb_alloc(1, sizeof *runner);
    runner->sweep = sweep;
    if (sweep->suite->has_programs && !sweep->feedback) {
        char *path = sb_format("%s/programs.log", sweep->folder);
        dup2(open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666), STDERR_FILENO);
        free(path);
    }
    return runner;
}

static void forget_target(sb_runner *runner) {
    if (runner->made.target)
        sb_target_free(runner->made.target);
    memset(&runner->made, 0, sizeof runner->made);
}

void sb_runner_free(sb_runner *runner) {
    forget_target(runner);
    sb_remote_free(runner->remote);
    free(runner);
}

static void set_text(json_t *row, sb_column column, const char *text) {
    if (text)
        json_object_set_new_nocheck(row, sb_column_name(column), json_string_nocheck(text));
}

static void set_count(json_t *row, sb_column column, uint64_t count) {
    json_object_set_new_nocheck(row, sb_column_name(column), json_integer((json_int_t)count));
}

static void set_real(json_t *row, sb_column column, double value) {
    json_object_set_new_nocheck(row, sb_column_name(column), json_real(value));
}

static void set_hash(json_t *row, sb_column column, uint64_t hash) {
    json_object_set_new_nocheck(row, sb_column_name(column), json_sprintf("%016" PRIx64, hash));
}

/* What `sibyl learn` takes to make the same target. The caller frees it. */
static char *seeded_source(const sb_suite_run *spec) {
    const sb_suite_target *target = spec->target;
    return sb_target_varies(target)
               ? sb_format("%s,seed=%" PRIu64, target->source, spec->target_seed)
               : sb_strdup(target->source);
}

/* Adds all that is known before a run ends. */
static json_t *identify(json_t *row, const sb_suite_run *spec, const sb_run_progress *progress) {
    char *source = seeded_source(spec);
    set_text(row, SB_C_SOURCE, source);
    free(source);
    set_text(row, SB_C_OUTPUT, spec->target->output);
    set_text(row, SB_C_ORDER, spec->target->order);
    set_text(row, SB_C_EXPERIMENT, spec->experiment->title);
    set_text(row, SB_C_TARGET, spec->target->name);
    set_count(row, SB_C_SEED, spec->seed);
    set_text(row, SB_C_LEARNER, spec->learner->name);
    if (!json_object_get(row, sb_column_name(SB_C_ALGORITHM)))
        set_text(row, SB_C_ALGORITHM,
                 spec->learner->program ? sb_learner_program.name : spec->learner->algorithm);
    set_text(row, SB_C_PROGRAM, spec->learner->program);
    set_text(row, SB_C_TESTER, spec->learner->tester_text);
    if (spec->learner->effort > 0)
        set_real(row, SB_C_EFFORT, spec->learner->effort);
    set_text(row, SB_C_UNTIL_CORRECT, spec->experiment->until_correct ? "true" : "false");
    set_text(row, SB_C_CACHE, spec->learner->no_cache ? "false" : "true");
    set_text(row, SB_C_RULES, spec->rules->text);
    set_text(row, SB_C_VERSION, SB_VERSION);
    set_hash(row, SB_C_ID, sb_suite_run_id(spec));
    if (spec->target->origin == SB_HOSTED)
        set_hash(row, SB_C_TARGET_HASH, spec->target->served);
    sb_feedback_add_errors(row, &progress->errors);
    if (progress->target_size) {
        set_text(row, SB_C_GENERATOR, progress->generator);
        set_count(row, SB_C_TARGET_SIZE, progress->target_size);
        set_hash(row, SB_C_TARGET_HASH, progress->target_hash);
    }
    return row;
}

json_t *sb_runner_failure_row(const sb_suite_run *spec, const sb_run_progress *progress,
                              const char *status, const char *why) {
    json_t *row = json_object();
    set_text(row, SB_C_STATUS, status);
    set_text(row, SB_C_ERROR, why);
    set_text(row, SB_C_DIFFERENCE, progress->difference);
    sb_counts_write(row, &progress->tally.counts);
    set_real(row, SB_C_SECONDS, sb_seconds() - progress->started);
    return identify(row, spec, progress);
}

static sb_status publish(void *context, const sb_tally *tally) {
    ((run *)context)->progress->tally = *tally;
    return SB_OK;
}

static sb_status note_words(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_status status = sb_oracle_ask(oracle->below, words, answers);
    sb_marker_note(&((run *)oracle)->marker, words, sb_words_count(answers));
    return status;
}

static bool add_point(void *context, const sb_machine *hypothesis, const sb_tally *tally) {
    run *self = context;
    uint64_t queries = tally->counts.membership;
    double start = sb_seconds();
    if (queries >= self->curve.next) {
        self->curve.last = self->curve.text.count;
        self->curve.next = queries + queries / CURVE_STEPS + 1;
    }
    self->curve.text.count = self->curve.last;
    sb_text_printf(&self->curve.text, "%s%" PRIu64 ":%.3f", self->curve.last ? " " : "", queries,
                   sb_marker_accuracy(&self->marker, hypothesis));
    self->curve.seconds += sb_seconds() - start;
    return true;
}

static void note_silence(void *context) {
    ((run *)context)->progress->silent = true;
}

/* Each model is explained as it comes, since the run may be killed before the next. */
static void note_model(void *context, const sb_machine *model) {
    run *self = context;
    free(self->difference);
    self->difference = sb_feedback_difference(self->runner->made.target, model);
    bool fits = strlen(self->difference) < sizeof self->progress->difference;
    snprintf(self->progress->difference, sizeof self->progress->difference, "%s",
             fits ? self->difference : "");
}

static sb_status choose_learner(run *self, const sb_task *task) {
    const sb_suite_learner *learner = self->spec->learner;
    if (learner->program) {
        /* The experiment's time limit is the one that counts. */
        self->program = (sb_program_settings){learner->program, learner->folder, UINT32_MAX,
                                              .on_silence = note_silence, .context = self};
        self->program.launcher = self->runner->sweep->launcher;
        if (self->runner->sweep->feedback) {
            self->program.errors = &self->progress->errors;
            self->program.on_model = note_model;
            self->program.may_exit = true;
        }
        self->plan.settings = &self->program;
    }
    return sb_suite_learner_plan(learner, task, &self->plan, &self->error);
}

/* A program's run is always logged, and unless logs are wanted, the log is kept if it fails. */
static sb_status learn_logged(run *self, sb_oracle *teacher) {
    const sb_sweep *sweep = self->runner->sweep;
    char *path =
        sb_format("%s/logs/%016" PRIx64 ".jsonl", sweep->folder, sb_suite_run_id(self->spec));
    unlink(path); /* it belongs to the row that this run replaces */
    sb_status status = sb_make_parents(path, 0777, &self->error);
    if (status == SB_OK)
        status = sb_learn_logged(&self->plan, teacher, path, &self->outcome);
    if (status == SB_OK && !sweep->logs)
        unlink(path);
    free(path);
    return status;
}

/* `target` is NULL if it is a server's. */
static sb_status learn(run *self, sb_oracle *teacher, const sb_target *target) {
    self->progress->started = sb_seconds();
    const sb_sweep *sweep = self->runner->sweep;
    sb_status status = sweep->logs || (self->plan.settings && !sweep->feedback)
                           ? learn_logged(self, teacher)
                           : sb_learn(&self->plan, teacher, &self->outcome);
    if (!self->outcome.hypothesis.size)
        return status;
    self->outcome.seconds -= self->curve.seconds;
    const sb_rules *rules = &teacher->task->rules;
    self->row = sb_result_json(&self->plan, rules, target, &self->outcome);
    sb_result_add_tests(self->row, &self->outcome);
    set_count(self->row, SB_C_LEARNING,
              self->outcome.tally.counts.membership - self->outcome.testing);
    if (rules->budget != SB_UNLIMITED)
        set_count(self->row, SB_C_BUDGET, rules->budget);
    if (rules->cost_budget != SB_UNLIMITED)
        set_count(self->row, SB_C_COST_BUDGET, rules->cost_budget);
    return status;
}

static sb_status make_target(sb_runner *runner, const sb_suite_run *spec, sb_error *error) {
    const sb_suite_target *from = spec->target;
    uint64_t seed = sb_target_varies(from) ? spec->target_seed : 0;
    if (runner->made.from == from && runner->made.seed == seed)
        return SB_OK;
    forget_target(runner);
    sb_source source = {.key = from->loaded.key};
    if (from->origin == SB_GENERATED)
        SB_TRY(sb_source_load(from->source, &(sb_source_options){sb_key_from_seed(seed)}, &source,
                              error));
    else
        source.model = sb_model_copy(&from->loaded.model);
    runner->made.hash = from->origin == SB_FIXED ? from->hash : sb_model_hash(&source.model);
    sb_rules rules = sb_source_rules(&source, spec->rules->rules);
    runner->made.target = sb_target_new(&source.model, &rules);
    runner->made.key = source.key;
    runner->made.generator = source.generator;
    runner->made.from = from;
    runner->made.seed = seed;
    sb_source_free(&source);
    return SB_OK;
}

static sb_status apply_rules(sb_runner *runner, const sb_suite_run *spec, sb_error *error) {
    sb_target *target = runner->made.target;
    sb_rules *rules = &target->task.rules;
    sb_test test = rules->test; /* settled when the target was made */
    *rules = spec->rules->rules;
    rules->test = test;
    /* As in a contest, or a learner could pack its questions into one query. */
    bool by_cost = sb_task_answers_prefixes(&target->task) && !spec->rules->has_cost_budget;
    sb_spending unit = by_cost ? SB_IN_COST : SB_IN_QUERIES;
    double multiple = spec->rules->budget_multiple;
    if (multiple > 0 && !runner->made.calibrated[unit]) {
        uint64_t budget;
        SB_TRY(sb_calibrate(target, &runner->made.key, unit, NULL, &budget, error));
        runner->made.calibrated[unit] = budget;
    }
    if (multiple > 0)
        rules->budget = sb_budget_times(runner->made.calibrated[unit], multiple);
    if (by_cost)
        rules->cost_budget = rules->budget;
    return sb_target_check(target, error);
}

static bool may_end_inexact(const run *self, const sb_rules *rules) {
    return sb_rules_have_budget(rules) || rules->equivalence_budget != SB_UNLIMITED ||
           self->plan.tester;
}

static void add_marks(run *self, bool followed) {
    const sb_machine *hypothesis = &self->outcome.hypothesis;
    set_real(self->row, SB_C_ACCURACY, sb_marker_accuracy(&self->marker, hypothesis));
    if (!followed)
        return;
    add_point(self, hypothesis, &self->outcome.tally);
    set_text(self->row, SB_C_CURVE, self->curve.text.items);
    set_real(self->row, SB_C_SCORE, sb_marker_score(&self->marker, hypothesis));
}

static sb_status run_locally(run *self) {
    sb_runner *runner = self->runner;
    SB_TRY(make_target(runner, self->spec, &self->error));
    const sb_target *target = runner->made.target;
    self->progress->generator = runner->made.generator;
    self->progress->target_hash = runner->made.hash;
    self->progress->target_size = sb_machine_count(&target->machine);
    SB_TRY(apply_rules(runner, self->spec, &self->error));
    const sb_experiment *experiment = self->spec->experiment;
    if (experiment->until_correct)
        sb_plan_until_correct(&self->plan, runner->made.target);
    SB_TRY(choose_learner(self, &target->task));
    bool followed = experiment->accuracy ||
                    (!experiment->until_correct && may_end_inexact(self, &target->task.rules));
    self->plan.on_hypothesis = followed ? add_point : NULL;
    sb_oracle *teacher =
        sb_local_oracle_new(target, &runner->made.key, self->plan.seed, &self->error);
    self->marker = sb_marker_new(target, &runner->made.key);
    self->noting = sb_oracle_filter(teacher, note_words, sb_oracle_pass_equivalence, NULL);
    sb_status status = learn(self, followed ? &self->noting : teacher, target);
    if (status == SB_OK)
        add_marks(self, followed);
    set_text(self->row, SB_C_DIFFERENCE, self->difference);
    free(self->difference);
    sb_marker_free(&self->marker);
    sb_vec_free(&self->curve.text);
    teacher->free(teacher);
    return status;
}

/* The server marks the last model, as far as its rules let it tell. */
static sb_status play_attempt(run *self, sb_remote_session *session) {
    SB_TRY(learn(self, sb_remote_session_oracle(session), NULL));
    bool tested = sb_remote_session_opened(session)->tested;
    bool scored = tested || may_end_inexact(self, &sb_remote_session_opened(session)->task.rules);
    if (self->outcome.ending == SB_END_EXACT) {
        if (scored)
            set_real(self->row, SB_C_SCORE, 1);
        return SB_OK;
    }
    sb_attempt_report attempt;
    SB_TRY(tested ? sb_remote_session_submit(session, &self->outcome.hypothesis, &attempt)
                  : sb_remote_session_conclude(session, &self->outcome.hypothesis, &attempt));
    sb_result_add_judgement(self->row, &attempt);
    if (scored && attempt.total)
        set_real(self->row, SB_C_SCORE, (double)attempt.correct / attempt.total);
    return SB_OK;
}

/* The attempt of a failed run of this sweep may be closed, unless a submission could still score.
 */
static bool may_close(const run *self, const sb_task_report *report) {
    return self->runner->sweep->new_attempt ||
           (!report->tested && self->progress->opened.target == self->spec->target &&
            self->progress->opened.number == report->attempt.number);
}

static sb_status open_attempt(run *self, sb_remote_session **session) {
    sb_runner *runner = self->runner;
    const sb_suite_target *target = self->spec->target;
    if (!runner->remote)
        SB_TRY(sb_remote_connect(sb_remote_options_of(runner->sweep->remote), &runner->remote,
                                 &self->error));
    sb_task_report report;
    SB_TRY(sb_hosted_status(target, runner->remote, &report, &self->error));
    sb_status status = choose_learner(self, &report.task);
    sb_signature_free(&report.task.signature);
    SB_TRY(status);
    SB_TRY(sb_hosted_check_attempts(target->source, &report, 1, may_close(self, &report),
                                    &self->error));
    bool unused = sb_hosted_has_unused_attempt(&report);
    sb_opening opening = {.target = target->source,
                          .alone = unused,
                          .mode = unused ? SIBYL__OPEN__MODE__CURRENT : SIBYL__OPEN__MODE__NEW,
                          .seed = self->plan.seed};
    SB_TRY(sb_remote_session_open(runner->remote, &opening, session, &self->error));
    self->progress->opened.target = target;
    self->progress->opened.number = sb_remote_session_opened(*session)->attempt.number;
    return sb_hosted_check_same(target, runner->remote, sb_remote_session_opened(*session),
                                &self->error);
}

static sb_status run_remotely(run *self) {
    sb_remote_session *session = NULL;
    sb_status status = open_attempt(self, &session);
    self->hindered = status != SB_OK;
    if (status == SB_OK) {
        status = play_attempt(self, session);
        self->hindered = status == SB_UNAVAILABLE ||
                         (status != SB_OK && sb_remote_is_lost(self->runner->remote));
    }
    sb_remote_session_free(session);
    return status;
}

json_t *sb_runner_run(sb_runner *runner, const sb_suite_run *spec, sb_run_progress *progress,
                      sb_error *hindrance) {
    run self = {.runner = runner, .spec = spec, .progress = progress};
    self.plan = (sb_plan){.seed = spec->seed, .watch = {.progress = publish, .context = &self}};
    sb_status status = spec->target->origin == SB_HOSTED ? run_remotely(&self) : run_locally(&self);
    sb_machine_free(&self.outcome.hypothesis);
    if (self.hindered) {
        *hindrance = self.error;
        json_decref(self.row);
        return NULL;
    }
    json_t *row = self.row ? self.row : json_object();
    set_text(row, SB_C_STATUS, status == SB_OK ? "ok" : "failed");
    if (status != SB_OK)
        set_text(row, SB_C_ERROR, self.error.message);
    return identify(row, spec, progress);
}
