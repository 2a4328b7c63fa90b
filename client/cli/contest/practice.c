/* `sibyl practice`: a team's own practice target. */
#include "client/arguments/options.h"
#include "client/cli/contest/ruling.h"
#include "client/cli/output.h"
#include "common/generate/generate.h"
#include "common/rules/json.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"source", NULL};
    sb_rules rules;
    sb_shape shape;
    json_t *arguments, *task;
    SB_TRY(sb_shape_parse(args->words[0], &shape, error));
    SB_TRY(sb_args_rules(args, &rules, error));
    SB_TRY(sb_args_pack(args, keys, NULL, &arguments, error));
    json_object_update_new(arguments, json_pack("{ss si}", "scoring",
                                                rules.equivalence_budget ? "queries" : "accuracy",
                                                "spread", 0));
    sb_rules_write(arguments, &rules, SB_IN_CONTEST);
    if (!rules.equivalence_budget && !sb_rules_have_budget(&rules) &&
        sb_kind_is_automaton(shape.kind))
        json_object_set_new(arguments, "budget", json_string("baseline"));
    SB_TRY(sb_args_call(args, "contest.practice", arguments, &task, error));
    if (sb_args_flag(args, "json")) {
        sb_print_json(json_incref(task));
    } else {
        sb_print("%s", sb_json_text_or_empty(task, "name"));
        sb_note("Play it with `sibyl compete %s`.", sb_json_text_or_empty(task, "name"));
    }
    json_decref(task);
    return SB_OK;
}

const sb_command sb_command_practice = {
    .name = "practice",
    .arguments = "SOURCE",
    .summary = "Create a hidden target for your own team, in a practice phase",
    .details =
        "SOURCE is a random one, with no seed. With --no-equivalence the task is a Zulu round:\n"
        "it is scored on test words, and the baseline sets an automaton's budget unless\n"
        "--budget or --cost-budget does. It counts in no standings.\n\n"
        "As in a contest, --budget also limits cost where one query can give many answers.",
    .examples = "sibyl practice dfa:n=100,k=5 --no-equivalence\n"
                "sibyl practice obdd:n=50,m=200",
    .options = {sb_rule_options, sb_server_options},
    .run = run,
};
