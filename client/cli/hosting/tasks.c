/* `sibyl tasks`: what a team can play. */
#include "client/arguments/connect.h"
#include "client/cli/hosting/describe.h"
#include "client/cli/output.h"

/* In the table, a budget that is not yet known must not pass for no budget. */
static void complete(json_t *task, bool as_json) {
    json_t *away = json_string("away");
    json_object_set_new(
        task, "score",
        sb_score_json(sb_json_integer(task, "correct"), sb_json_integer(task, "total")));
    if (!as_json && json_equal(json_object_get(task, "system"), away))
        json_object_set(task, "open", away);
    json_decref(away);
    if (!as_json && sb_json_flag(task, "calibrated") &&
        json_is_null(json_object_get(task, "budget")))
        json_object_set_new(task, "budget", json_string("baseline"));
}

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const columns[] = {"name",        "kind", "inputs",        "budget",
                                          "cost_budget", "open", "attempts_left", "state",
                                          "membership",  "cost", "score",         NULL};
    json_t *tasks;
    SB_TRY(sb_args_call(args, "tasks", NULL, &tasks, error));
    for (size_t i = 0; i < json_array_size(tasks); i++)
        complete(json_array_get(tasks, i), sb_args_flag(args, "json"));
    sb_print_rows(args, tasks, columns, "The server has no tasks yet.");
    return SB_OK;
}

const sb_command sb_command_tasks = {
    .name = "tasks",
    .summary = "List the team's tasks, and how its latest attempt at each stands",
    .details = "A `baseline` budget shows as a number once an attempt is open.\n"
               "`sibyl status NAME` tells more.",
    .examples = "sibyl tasks\n"
                "sibyl tasks --json",
    .options = {sb_server_options},
    .run = run,
};
