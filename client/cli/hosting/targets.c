/* `sibyl target add`, `list` and `remove`. A source is loaded here, and uploaded as a machine. */
#include "client/arguments/connect.h"
#include "client/arguments/options.h"
#include "client/cli/output.h"

static void report(const sb_args *args, const sb_machine *machine, json_t *result) {
    if (sb_args_flag(args, "json")) {
        sb_print_json(result);
        return;
    }
    sb_print("Hosting %s: %s, size %u, over %u %s%s", args->words[0], sb_kind_title(machine->kind),
             sb_machine_count(machine), machine->inputs, sb_kinds[machine->kind].input,
             sb_plural(machine->inputs));
    json_decref(result);
}

/* A source with no seed is drawn from the system's randomness, so that nobody can redraw it. */
static sb_status upload(const sb_args *args, sb_remote *remote, const sb_rules *rules,
                        sb_error *error) {
    sb_source source;
    SB_TRY(sb_args_source(args, args->words[1], sb_key_fresh(), &source, error));
    sb_task task = {source.model.signature, sb_source_rules(&source, *rules)};
    json_t *result;
    sb_status status = sb_remote_add_target(remote, args->words[0], &task, &source.model.machine,
                                            &source.key, &result, error);
    if (status == SB_OK)
        report(args, &source.model.machine, result);
    sb_source_free(&source);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    sb_rules rules;
    sb_remote *remote;
    SB_TRY(sb_args_rules(args, &rules, error));
    SB_TRY(sb_args_connect(args, NULL, &remote, error));
    sb_status status = upload(args, remote, &rules, error);
    sb_remote_free(remote);
    return status;
}

const sb_command sb_command_target_add = {
    .name = "target add",
    .arguments = "NAME SOURCE",
    .summary = "Host a hidden target, for every team (organiser)",
    .details = "A generated target with no seed= is secret: nobody can draw it again.",
    .examples = "sibyl target add lock dfa:n=100,k=5 --token-file data/organiser.token\n"
                "sibyl target add tcp tcp.dot --budget 5000 --no-equivalence --attempts 1",
    .options = {sb_rule_options, sb_source_option_list, sb_server_options},
    .run = run,
};

const sb_command sb_command_target_list = {
    .name = "target list",
    .summary = "List a server's targets and their rules",
    .details = "Only the organiser is told their sizes.",
    .examples = "sibyl target list",
    .options = {sb_server_options},
    .call = {"target.list",
             .columns = {"name", "kind", "inputs", "size", "budget", "cost_budget",
                         "equivalence_budget", "attempts"},
             .note =
                 "The server hosts no targets; the organiser adds one with `sibyl target add`."},
};

static sb_status run_remove(const sb_args *args, sb_error *error) {
    json_t *arguments, *result;
    SB_TRY(sb_args_pack(args, (const char *[]){"name", NULL}, NULL, &arguments, error));
    SB_TRY(sb_args_call(args, "target.remove", arguments, &result, error));
    if (sb_args_flag(args, "json"))
        sb_print_json(json_incref(result));
    else
        sb_print("Removed %s", args->words[0]);
    json_decref(result);
    return SB_OK;
}

const sb_command sb_command_target_remove = {
    .name = "target remove",
    .arguments = "NAME",
    .summary = "Stop hosting a target (organiser)",
    .details = "Its attempts take no more queries. Their record is kept.",
    .examples = "sibyl target remove lock",
    .options = {sb_server_options},
    .run = run_remove,
};
