/* `sibyl status`: a target's rules and the team's latest attempt. */
#include "client/arguments/attempts.h"
#include "client/cli/hosting/describe.h"
#include "client/cli/output.h"
#include "common/model/notation.h"
#include "common/rules/json.h"

static void print_status(const sb_args *args, const sb_remote *remote,
                         const sb_task_report *report) {
    const sb_signature *signature = &report->task.signature;
    json_t *facts = json_pack("{ss ss}", "target", args->words[0], "team", sb_remote_team(remote));
    sb_describe_attempt(facts, &report->attempt);
    sb_task_write(facts, &report->task);
    if (sb_kind_is_automaton(signature->kind))
        json_object_set_new(facts, "alphabet", sb_names_to_json(&signature->input_names));
    sb_print_object(args, facts);
}

static sb_status run(const sb_args *args, sb_error *error) {
    sb_remote_task task;
    sb_status status = sb_args_remote_task(args, NULL, &task, error);
    if (status == SB_OK)
        print_status(args, task.remote, &task.status);
    sb_remote_task_free(&task);
    return status;
}

const sb_command sb_command_status = {
    .name = "status",
    .arguments = "NAME",
    .summary = "Show a target's rules, and the server's counts for the team's latest attempt",
    .examples = "sibyl status lock\n"
                "sibyl status lock --json",
    .options = {sb_server_options},
    .run = run,
};
