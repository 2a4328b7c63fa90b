/* `sibyl compete`: picks the open tasks and plays them. */
#include "client/arguments/connect.h"
#include "client/cli/hosting/players.h"
#include "client/cli/output.h"

#include <fnmatch.h>

enum {
    BUILT_IN_JOBS = 64 /* our learners are small, so a whole Zulu grid can be played at once */
};

static const sb_option options[] = {
    {"jobs", "N", "tasks to play at a time (64; with --program, 16)"},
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

/* Adds the open tasks that fit the pattern. */
static sb_status pick(const json_t *tasks, const char *pattern, sb_names *picked, sb_error *error) {
    bool open = false, shut = false;
    for (size_t i = 0; i < json_array_size(tasks); i++) {
        const json_t *task = json_array_get(tasks, i);
        const char *name = sb_json_text(task, "name");
        if (!name || !matches(pattern, name))
            continue;
        if (is_current(task)) {
            sb_names_add(picked, name);
            open = true;
        } else {
            shut = true;
        }
    }
    if (open)
        return SB_OK;
    if (!strcmp(pattern, "*"))
        return sb_fail(error, SB_UNAVAILABLE, "no task is open now; `sibyl tasks` lists them all");
    return sb_fail(error, SB_NOT_FOUND, "%s `%s`; `sibyl tasks` lists them all",
                   shut ? "no task is open now under" : "there is no task", pattern);
}

static sb_status choose_tasks(const sb_args *args, sb_remote *remote, sb_names *picked,
                              sb_error *error) {
    json_t *tasks;
    SB_TRY(sb_remote_look_up(remote, "tasks", &tasks, error));
    sb_status status = args->count ? SB_OK : pick(tasks, "*", picked, error);
    for (size_t i = 0; i < args->count && status == SB_OK; i++)
        status = pick(tasks, args->words[i], picked, error);
    json_decref(tasks);
    if (status != SB_OK && sb_compete_is_paused(remote))
        sb_error_locate(error, "the contest is paused");
    return status;
}

/* A row has an algorithm only if its task was played just now. */
static void hint_at_again(const json_t *rows) {
    bool passed_over = false;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        passed_over |= sb_json_flag(row, "can_repeat") && !json_object_get(row, "algorithm");
    }
    if (passed_over)
        sb_note("A finished task is not played twice; `--again` uses another attempt.");
}

static sb_status compete(const sb_args *args, sb_competitor *competitor, sb_error *error) {
    static const char *const columns[] = {"task",        "attempt", "state",   "membership", "cost",
                                          "equivalence", "score",   "correct", "algorithm",  NULL};
    uint64_t jobs = competitor->run.program.command ? SB_REMOTE_JOBS : BUILT_IN_JOBS;
    SB_TRY(sb_args_number(args, "jobs", 1, SB_MAX_JOBS, &jobs, error));
    sb_names picked = {0};
    json_t *rows = json_array();
    sb_status status = choose_tasks(args, competitor->remote, &picked, error);
    if (status == SB_OK) {
        status = sb_compete_in_all(competitor, &picked, jobs, rows, error);
        if (sb_args_flag(args, "json"))
            sb_print_json(json_incref(rows));
        else
            sb_print_table(rows, columns);
        if (!competitor->again)
            hint_at_again(rows);
    }
    json_decref(rows);
    sb_names_free(&picked);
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
               "the learner does not suit is passed over, and costs no attempt.\n"
               "A --program is first tried on a stand-in target, and gets SIGTERM at its first\n"
               "query. A task that another client has locked, or mostly spent on other words, is\n"
               "left to that client.",
    .examples = "sibyl compete\n"
                "sibyl compete practice --algorithm balle2\n"
                "sibyl compete 'final/dfa-*' --program 'python3 my_learner.py'",
    .options = {options, sb_learner_options, sb_server_options},
    .run = run,
};
