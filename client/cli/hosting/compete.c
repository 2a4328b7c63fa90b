/* `sibyl compete`: picks the open tasks and plays each in turn. */
#include "client/arguments/connect.h"
#include "client/cli/hosting/competitor.h"
#include "client/cli/output.h"

#include <fnmatch.h>

static const sb_option options[] = {
    {"again", NULL, "also play finished tasks that have an attempt left"},
    {"logs", "FOLDER", "where each task's query log goes (sibyl-logs)"},
    {"no-log", NULL, "log nothing"},
    {0},
};

static bool matches(const char *pattern, const char *task) {
    return !strcmp(pattern, task) || !fnmatch(pattern, task, FNM_LEADING_DIR);
}

/* A hosted target with no attempts left is not open, but a rerun should still report on it. */
static bool is_current(const json_t *task) {
    return sb_json_flag(task, "open") || !json_object_get(task, "phase");
}

/* Adds the open tasks that fit the pattern to an object that serves as an ordered set. */
static sb_status pick(const json_t *tasks, const char *pattern, json_t *picked, sb_error *error) {
    size_t open = 0, shut = 0;
    for (size_t i = 0; i < json_array_size(tasks); i++) {
        const json_t *task = json_array_get(tasks, i);
        const char *name = sb_json_text(task, "name");
        if (!name || !matches(pattern, name))
            continue;
        if (is_current(task))
            open += !json_object_set_new(picked, name, json_null());
        else
            shut++;
    }
    if (open)
        return SB_OK;
    if (!strcmp(pattern, "*"))
        return sb_fail(error, SB_UNAVAILABLE, "no task is open now; `sibyl tasks` lists them all");
    return sb_fail(error, SB_NOT_FOUND, "%s `%s`; `sibyl tasks` lists them all",
                   shut ? "no task is open now under" : "there is no task", pattern);
}

static bool is_paused(sb_remote *remote) {
    json_t *contest;
    sb_error unused;
    if (sb_remote_look_up(remote, "contest", &contest, &unused) != SB_OK)
        return false;
    bool paused = sb_json_flag(contest, "paused");
    json_decref(contest);
    return paused;
}

static sb_status choose_tasks(const sb_args *args, sb_remote *remote, json_t *picked,
                              sb_error *error) {
    json_t *tasks;
    SB_TRY(sb_remote_look_up(remote, "tasks", &tasks, error));
    sb_status status = args->count ? SB_OK : pick(tasks, "*", picked, error);
    for (size_t i = 0; i < args->count && status == SB_OK; i++)
        status = pick(tasks, args->words[i], picked, error);
    json_decref(tasks);
    if (status != SB_OK && is_paused(remote))
        sb_error_locate(error, "the contest is paused");
    return status;
}

/* One task's trouble does not keep the others from being played. */
static sb_status play_all(sb_competitor *competitor, json_t *picked, json_t *rows,
                          sb_error *error) {
    size_t failures = 0, count = json_object_size(picked);
    const char *name;
    json_t *unused;
    json_object_foreach(picked, name, unused) {
        json_t *row = json_pack("{ss}", "task", name);
        json_array_append_new(rows, row);
        sb_status status = sb_compete_in(competitor, name, row, error);
        if (status != SB_OK)
            json_object_set_new(row, "error", json_string(error->message));
        if (status == SB_INTERRUPTED || sb_remote_is_lost(competitor->remote)) {
            sb_error_locate(error, "the same command will go on from %s", name);
            return status;
        }
        failures += status != SB_OK;
        sb_note("[%zu/%zu] %s: %s%s", json_array_size(rows), count, name,
                status == SB_OK ? sb_json_text(row, "state") : error->message,
                status == SB_OK && !json_object_get(row, "algorithm") ? " earlier" : "");
    }
    return failures
               ? sb_fail(error, SB_CONFLICT, "%zu of %zu tasks are unfinished", failures, count)
               : SB_OK;
}

static sb_status compete(const sb_args *args, sb_competitor *competitor, sb_error *error) {
    static const char *const columns[] = {"task",        "attempt", "state",   "membership", "cost",
                                          "equivalence", "score",   "correct", "algorithm",  NULL};
    json_t *picked = json_object(), *rows = json_array();
    sb_status status = choose_tasks(args, competitor->remote, picked, error);
    if (status == SB_OK) {
        status = play_all(competitor, picked, rows, error);
        if (sb_args_flag(args, "json"))
            sb_print_json(json_incref(rows));
        else
            sb_print_table(rows, columns);
    }
    json_decref(rows);
    json_decref(picked);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    const char *folder = sb_args_text(args, "logs");
    if (folder && sb_args_flag(args, "no-log"))
        return sb_fail(error, SB_USAGE, "give --logs or --no-log, not both");
    sb_competitor competitor = {.again = sb_args_flag(args, "again")};
    if (!sb_args_flag(args, "no-log"))
        competitor.log_folder = folder ? folder : "sibyl-logs";
    SB_TRY(sb_run_parse(args, &competitor.run, error));
    SB_TRY(sb_args_connect(args, competitor.run.plan.watch.stop, &competitor.remote, error));
    sb_status status = compete(args, &competitor, error);
    sb_remote_free(competitor.remote);
    return status;
}

const sb_command sb_command_compete = {
    .name = "compete",
    .arguments = "[TASK...]",
    .summary = "Play every open task, or those named, and submit the results",
    .details = "A TASK may be the start of a name, up to a slash, or a pattern with * and ?.\n"
               "After a crash or Ctrl-C, run it again: no answer is paid for twice. A task that\n"
               "the learner does not suit is passed over, and costs no attempt.",
    .examples = "sibyl compete\n"
                "sibyl compete practice --algorithm balle2\n"
                "sibyl compete 'final/dfa-*' --program 'python3 my_learner.py'",
    .options = {options, sb_learner_options, sb_server_options},
    .run = run,
};
