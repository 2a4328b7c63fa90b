/* `sibyl learn`: one run of a learner, its log, its model and its result. */
#include "client/arguments/attempts.h"
#include "client/arguments/options.h"
#include "client/cli/learning/explain.h"
#include "client/cli/learning/run.h"
#include "client/cli/learning/summary.h"
#include "client/cli/output.h"
#include "client/log/result.h"
#include "common/base/file.h"
#include "common/learn/explain/narrator.h"
#include "common/learn/explain/replay.h"
#include "common/oracle/local.h"
#include "common/rules/json.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

static const sb_option options[] = {
    {"local", NULL, "learn a SOURCE in this process, with no server"},
    {"until-correct", NULL, "with --local: test without end, and stop once the model is right"},
    {"out", "FILE", "write the last hypothesis; the extension picks the format"},
    {"log", "FILE", "log each query; without --local, a name is made up if none is given"},
    {"no-log", NULL, "log nothing"},
    {"answers", "FILE", "keep a system's answers here, and not in the state folder"},
    {"explain", NULL, "tell each step, with its queries and the table or trees"},
    {0},
};

typedef struct {
    const sb_args *args;
    const char *name;
    sb_error *error;
    const sb_machine *target; /* NULL if it is a server's */
    sb_run run;
    char *log_path;
    sb_outcome outcome;
    bool owed;     /* the attempt scores only if the hypothesis is submitted */
    bool lesser;   /* part of its budget had gone on answers that this learner did not want */
    size_t told;   /* steps of an explained run */
    json_t *steps; /* all of them for --json, and otherwise the last */
} job;

static void take_step(void *context, json_t *step) {
    job *j = context;
    if (!sb_args_flag(j->args, "json")) {
        sb_print_step(++j->told, step, json_array_get(j->steps, 0));
        json_array_clear(j->steps);
    }
    json_array_append_new(j->steps, step);
}

/* An explained run is for reading beside the papers, so its `auto` is their learner. */
static sb_status choose_learner(job *j, const sb_task *task) {
    if (!sb_args_flag(j->args, "explain"))
        return sb_run_choose(&j->run, task, j->error);
    if (j->run.algorithm && !strcmp(j->run.algorithm, "auto"))
        j->run.algorithm = sb_kind_is_automaton(task->signature.kind) ? "kv" : "qlearn";
    j->steps = json_array();
    j->run.plan.narrator = sb_narrator_new(j->target, take_step, j);
    SB_TRY(sb_run_choose(&j->run, task, j->error));
    return sb_explain_check(j->run.plan.learner, j->error);
}

static sb_status check_apart(const job *j, const char *out, const char *log) {
    const char *source = sb_args_flag(j->args, "local") ? j->name : NULL;
    SB_TRY(sb_check_source_kept(source, out, j->error));
    SB_TRY(sb_check_source_kept(source, log, j->error));
    const char *answers = sb_args_text(j->args, "answers");
    if (sb_file_is_same(answers, out) || sb_file_is_same(answers, log))
        return sb_fail(j->error, SB_USAGE, "this would write over the answers, %s", answers);
    if (sb_file_is_same(out, log))
        return sb_fail(j->error, SB_USAGE, "--out would write over the log, %s", log);
    return SB_OK;
}

/* Everything that could go wrong at the end is checked before a query is spent. */
static sb_status prepare(job *j, const sb_task *task) {
    const char *out = sb_args_text(j->args, "out"), *log = sb_args_text(j->args, "log");
    SB_TRY(choose_learner(j, task));
    SB_TRY(check_apart(j, out, log));
    if (out) {
        SB_TRY(sb_export_check(out, task->signature.kind, j->error));
        SB_TRY(sb_file_check_writable(out, j->error));
    }
    if (log) {
        j->log_path = sb_strdup(log);
        return sb_file_check_writable(log, j->error);
    }
    if (sb_args_flag(j->args, "local") || sb_args_flag(j->args, "no-log"))
        return SB_OK;
    if (sb_run_new_file(j->name, "jsonl", &j->log_path, j->error) != SB_OK)
        return sb_fail(j->error, SB_IO, "%s; give --log FILE or --no-log", j->error->message);
    return SB_OK;
}

/* For a run that could not begin. */
static void drop_empty_log(const job *j) {
    struct stat info;
    if (j->log_path && !sb_args_flag(j->args, "log") && stat(j->log_path, &info) == 0 &&
        !info.st_size)
        unlink(j->log_path);
}

static sb_status save_as(const job *j, const char *path, const sb_signature *signature,
                         json_t *result, sb_error *error) {
    SB_TRY(sb_export(path, signature, &j->outcome.hypothesis, error));
    json_object_set_new(result, "out", sb_json_defused(path));
    return SB_OK;
}

/* Queries have been paid for this hypothesis, so it is kept even where no file was asked for. */
static void rescue(const job *j, const sb_signature *signature, json_t *result) {
    char *path;
    sb_error error;
    if (sb_run_new_file(j->name, "json", &path, &error) != SB_OK ||
        save_as(j, path, signature, result, &error) != SB_OK)
        sb_note("sibyl: the last hypothesis is lost: %s", error.message);
    free(path);
}

/* A run that failed leaves --out alone, and one that was stopped replaces no file. */
static const char *out_after(const job *j, sb_status status) {
    const char *out = sb_args_text(j->args, "out");
    struct stat info;
    bool is_taken = out && stat(out, &info) == 0 && S_ISREG(info.st_mode) && info.st_size;
    return status == SB_OK || (status == SB_INTERRUPTED && !is_taken) ? out : NULL;
}

static void keep_earlier(const char *path, const char *what) {
    char *kept = path ? sb_file_set_aside(path) : NULL;
    if (kept)
        sb_note("The earlier %s is kept as %s.", what, kept);
    free(kept);
}

static sb_status run_learner(job *j, sb_oracle *teacher) {
    keep_earlier(j->log_path, "log");
    return sb_run_learn(&j->run, j->name, teacher, j->log_path, &j->outcome);
}

static bool has_asked(const job *j) {
    const sb_counts *counts = &j->outcome.tally.counts;
    return counts->membership || counts->equivalence;
}

/* Saves and prints what the run has left, however it ended, and releases `result`. */
static sb_status report(job *j, sb_status status, const sb_signature *signature, json_t *result) {
    const char *out = out_after(j, status);
    if (j->lesser)
        keep_earlier(out, "model");
    sb_error cause;
    sb_status saved = out ? save_as(j, out, signature, result, &cause) : SB_OK;
    bool cut_short = status == SB_INTERRUPTED ||
                     (status != SB_OK && (j->run.live || j->outcome.hypothesis.size > 2));
    if (saved != SB_OK || (!out && (cut_short || j->owed)))
        rescue(j, signature, result);
    if (j->owed && json_object_get(result, "out"))
        sb_note("note: the attempt has no score until you run `sibyl submit %s %s`", j->name,
                sb_json_text(result, "out"));
    if (j->log_path)
        json_object_set_new(result, "log", sb_json_defused(j->log_path));
    sb_result_add_tests(result, &j->outcome);
    if (j->steps)
        json_object_set(result, "steps", j->steps);
    if (sb_args_flag(j->args, "json"))
        sb_print_json(json_incref(result));
    else if (status == SB_OK || has_asked(j))
        sb_print_summary(j->name, signature, result);
    json_decref(result);
    return status == SB_OK && saved != SB_OK ? sb_fail(j->error, saved, "%s", cause.message)
                                             : status;
}

static sb_status learn_target(job *j, const sb_target *target, const sb_key *key) {
    j->target = &target->machine;
    SB_TRY(prepare(j, &target->task));
    sb_oracle *teacher = sb_local_oracle_new(target, key, j->run.plan.seed, j->error);
    sb_status status = run_learner(j, teacher);
    teacher->free(teacher);
    if (!j->outcome.hypothesis.size)
        return status;
    json_t *result = sb_result_json(&j->run.plan, &target->task.rules, target, &j->outcome);
    sb_result_add_comparison(result, target, key, &j->outcome.hypothesis);
    return report(j, status, &target->task.signature, result);
}

static sb_status learn_locally(job *j) {
    sb_target *target;
    sb_key key;
    SB_TRY(sb_args_target(j->args, j->name, sb_key_from_seed(SB_DEFAULT_SEED), &target, &key,
                          j->error));
    if (sb_args_flag(j->args, "until-correct"))
        sb_plan_until_correct(&j->run.plan, target);
    sb_status status = learn_target(j, target, &key);
    sb_target_free(target);
    return status;
}

static sb_status read_system_rules(const job *j, sb_rules *rules) {
    static const sb_option unsuited[] = {{"local"},    {"equivalence-budget"}, {"counterexamples"},
                                         {"attempts"}, {"prefix-labels"},      {"new-attempt"},
                                         {0}};
    const char *why = "does not go with --system";
    SB_TRY(sb_args_refuse(j->args, unsuited, why, j->error));
    SB_TRY(sb_args_refuse(j->args, sb_source_option_list, why, j->error));
    return sb_args_rules(j->args, rules, j->error);
}

static sb_status learn_live(job *j) {
    sb_oracle *teacher = sb_live_oracle(j->run.live);
    SB_TRY(prepare(j, teacher->task));
    sb_status status = run_learner(j, teacher);
    if (!j->outcome.hypothesis.size) {
        drop_empty_log(j);
        return status;
    }
    json_t *result = sb_result_json(&j->run.plan, &teacher->task->rules, NULL, &j->outcome);
    sb_live_add_result(j->run.live, result);
    return report(j, status, &teacher->task->signature, result);
}

static void note_change(const char *text) {
    sb_note("note: %s", text);
}

static sb_status learn_system(job *j) {
    sb_live_options keeping = {sb_args_text(j->args, "answers"), j->run.plan.no_cache, note_change};
    sb_rules rules;
    SB_TRY(read_system_rules(j, &rules));
    sb_system_settings settings;
    sb_status status = sb_args_system(j->args, &settings, j->error);
    settings.stop = j->run.plan.watch.stop;
    if (status == SB_OK)
        status = sb_live_open(&settings, &rules, &keeping, &j->run.live, j->error);
    if (status == SB_OK)
        status = learn_live(j);
    sb_live_free(j->run.live);
    sb_signature_free(&settings.signature);
    return status;
}

static sb_status refuse_system_options(const sb_args *args, sb_error *error) {
    SB_TRY(sb_args_refuse(args, sb_system_options, "goes with --system", error));
    return sb_args_refuse(args, (sb_option[]){{"answers"}, {0}}, "goes with --system", error);
}

/* What it takes to square this run's counts with the server's. */
static void add_attempt(const sb_resumption *resumed, json_t *result) {
    const sb_remote_session *session = resumed->session;
    uint64_t reused = sb_disk_cache_reused(resumed->cache)->membership;
    const sb_attempt_report *attempt = &sb_remote_session_opened(session)->attempt;
    const sb_counts *before = &attempt->counts;
    json_object_set_new(result, "attempt", json_integer(attempt->number));
    if (before->membership || before->equivalence)
        json_object_set_new(result, "earlier", sb_counts_write(json_object(), before));
    if (reused)
        sb_json_set_count(result, "reused", reused);
    if (sb_remote_session_unanswered(session))
        sb_note("note: %" PRIu64 " queries got no answer, and the server may have counted them",
                sb_remote_session_unanswered(session));
}

static bool is_hosted(const job *j) {
    return !strchr(j->name, '/');
}

static bool has_verdict_to_ask(const job *j) {
    return is_hosted(j) &&
           (j->outcome.ending == SB_END_TESTED || j->outcome.ending == SB_END_BUDGET);
}

/* A hosted target has no score that closing an attempt could lose. */
static bool owes_submission(const job *j, const sb_task_report *task) {
    return task->tested ? j->outcome.ending != SB_END_EXACT
                        : j->outcome.ending == SB_END_TESTED && !is_hosted(j);
}

static sb_status learn_attempt(job *j, const sb_resumption *attempt) {
    sb_remote_session *session = attempt->session;
    sb_oracle *teacher = attempt->oracle;
    sb_status status = run_learner(j, teacher);
    if (!j->outcome.hypothesis.size)
        return status;
    j->lesser = j->outcome.ending != SB_END_EXACT &&
                sb_disk_cache_reused(attempt->cache)->membership <
                    sb_remote_session_opened(session)->attempt.counts.membership;
    j->owed = status == SB_OK && owes_submission(j, sb_remote_session_opened(session));
    sb_attempt_report ended = {0};
    if (status == SB_OK && !j->owed && has_verdict_to_ask(j))
        status = sb_remote_session_conclude(session, &j->outcome.hypothesis, &ended);
    json_t *result = sb_result_json(&j->run.plan, &teacher->task->rules, NULL, &j->outcome);
    sb_result_add_judgement(result, &ended);
    add_attempt(attempt, result);
    return report(j, status, &teacher->task->signature, result);
}

static sb_status take_attempt(job *j, sb_resumption *attempt, const sb_task_report *task) {
    const sb_run *run = &j->run;
    const char *tester = sb_args_text(j->args, "tester");
    sb_text learner = {0};
    sb_text_printf(&learner, "%s\n%s\n%" PRIu64 "\n%d",
                   run->program.command ? run->program.command : run->plan.learner->name,
                   tester ? tester : "", run->plan.seed, run->plan.no_cache);
    if (run->plan.effort > 0)
        sb_text_printf(&learner, "\n%g", run->plan.effort);
    sb_status status = sb_run_resume(j->args, attempt, task, learner.items, run->plan.seed);
    sb_vec_free(&learner);
    if (status != SB_OK)
        drop_empty_log(j);
    return status;
}

static sb_status learn_task(job *j, sb_remote *remote, const sb_task_report *task) {
    sb_resumption attempt = {remote, j->name, j->error};
    SB_TRY(prepare(j, &task->task));
    sb_status status = take_attempt(j, &attempt, task);
    if (status == SB_OK)
        status = learn_attempt(j, &attempt);
    /* A solved attempt is gone through again once, for the model that a crash kept from --out. */
    bool replayed =
        attempt.cache && sb_resumption_is_under_way(&attempt) && !sb_attempt_live(&task->attempt);
    sb_resumption_close(&attempt,
                        status == SB_OK ? !j->owed : replayed && status != SB_INTERRUPTED);
    return status;
}

static sb_status learn_remotely(job *j) {
    SB_TRY(sb_args_refuse_local(j->args, j->error));
    sb_remote_task task;
    sb_status status = sb_args_remote_task(j->args, j->run.plan.watch.stop, &task, j->error);
    if (status == SB_OK)
        status = learn_task(j, task.remote, &task.status);
    sb_remote_task_free(&task);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    bool is_live = sb_args_flag(args, "system");
    job j = {.args = args, .name = is_live ? "system" : args->words[0], .error = error};
    if (!is_live)
        SB_TRY(refuse_system_options(args, error));
    if (sb_args_flag(args, "log") && sb_args_flag(args, "no-log"))
        return sb_fail(error, SB_USAGE, "give --log or --no-log, not both");
    if (sb_args_flag(args, "until-correct") && !sb_args_flag(args, "local"))
        return sb_fail(error, SB_USAGE,
                       "--until-correct needs the target, and so goes with --local");
    if (sb_args_flag(args, "until-correct") && sb_args_flag(args, "effort"))
        return sb_fail(error, SB_USAGE, "give --until-correct or --effort, not both");
    SB_TRY(sb_run_parse(args, &j.run, error));
    sb_status status = is_live                       ? learn_system(&j)
                       : sb_args_flag(args, "local") ? learn_locally(&j)
                                                     : learn_remotely(&j);
    sb_machine_free(&j.outcome.hypothesis);
    free(j.log_path);
    sb_narrator_free(j.run.plan.narrator);
    json_decref(j.steps);
    return status;
}

const sb_command sb_command_learn = {
    .name = "learn",
    .arguments = "NAME | --local SOURCE | --system COMMAND",
    .summary = "Learn a server's target, a local one or a live system, counting every query",
    .details =
        "A spent budget is a normal end, with the best hypothesis so far. Ctrl-C leaves a\n"
        "whole log and the last hypothesis, and against a server or a system the same\n"
        "command then goes on from there. Rules, --output and --order go with --local;\n"
        "a system takes the budgets.\n"
        "On a hosted target, a finished run ends its attempt and hears whether its model is\n"
        "right. In a contest or a lab it submits nothing: `sibyl submit` does.\n"
        "With --system, the counts and the log are of what this run sent to it, repeats\n"
        "included, and --no-cache neither reads nor keeps answers. A DFA's empty word is an\n"
        "empty line.\n"
        "With --explain, * marks what is new in a step, and ? an edge still being sifted.",
    .examples = "sibyl learn maze --out maze.dot\n"
                "sibyl learn --local obdd:n=100,m=1000 --algorithm qlearn --log queries.jsonl\n"
                "sibyl learn --local dfa:n=100,k=5,seed=7 --no-equivalence --budget 3000\n"
                "sibyl learn --local catalogue:tomita-4 --algorithm lstar --explain\n"
                "sibyl learn maze --program 'python3 my_learner.py'\n"
                "sibyl learn --system 'python3 door.py' --alphabet lock,unlock,push --reset RESET",
    .options = {options, sb_learner_options, sb_server_options, sb_attempt_options, sb_rule_options,
                sb_source_option_list, sb_system_options},
    .run = run,
};
