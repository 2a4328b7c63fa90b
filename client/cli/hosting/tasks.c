#include "client/cli/hosting/connect.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const columns[] = {"name",          "kind",  "inputs",     "budget", "open",
                                          "attempts_left", "state", "membership", "score",  NULL};
    return sb_args_list(args, "tasks", columns, "The server has no tasks yet.", error);
}

const sb_command sb_command_tasks = {
    .name = "tasks",
    .arguments = "",
    .summary = "List the team's tasks, and how its latest attempt at each stands",
    .details = "A calibrated budget shows once an attempt is open. `sibyl status NAME` tells more.",
    .examples = "sibyl tasks\n"
                "sibyl tasks --json",
    .options = {sb_server_options},
    .run = run,
};
