#include "client/arguments/options.h"
#include "client/cli/contest/ruling.h"
#include "client/cli/output.h"
#include "common/generate/generate.h"

static json_t *count_or(uint64_t count, json_t *unlimited) {
    return count == SB_UNLIMITED ? unlimited : json_integer((json_int_t)count);
}

/* As a category of a contest file spells them. */
static json_t *settings_of(const sb_rules *rules) {
    bool tested = rules->equivalence_budget == 0;
    return json_pack("{ss so* so* so ss sb so* so* si}", "scoring", tested ? "accuracy" : "queries",
                     "budget", count_or(rules->budget, NULL), "cost_budget",
                     count_or(rules->cost_budget, NULL), "equivalence",
                     count_or(rules->equivalence_budget, json_true()), "counterexamples",
                     sb_policy_name(rules->counterexamples), "prefix_labels", rules->prefix_labels,
                     "attempts", count_or(rules->attempts, NULL), "size_bound",
                     rules->size_bound ? json_integer(rules->size_bound) : NULL, "spread", 0);
}

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"source", NULL};
    sb_rules rules;
    sb_shape shape;
    json_t *arguments, *task;
    SB_TRY(sb_shape_parse(args->words[0], &shape, error));
    SB_TRY(sb_args_rules(args, &rules, error));
    SB_TRY(sb_args_pack(args, keys, &arguments, error));
    json_object_update_new(arguments, settings_of(&rules));
    if (!rules.equivalence_budget && !sb_rules_have_budget(&rules) && shape.kind != SB_OBDD)
        json_object_set_new(arguments, "budget", json_string("baseline"));
    SB_TRY(sb_args_call(args, "contest.practice", arguments, &task, error));
    if (sb_args_flag(args, "json")) {
        sb_print_json(json_incref(task));
    } else {
        sb_print("%s", sb_member_text(task, "name"));
        sb_note("Play it with `sibyl compete %s`.", sb_member_text(task, "name"));
    }
    json_decref(task);
    return SB_OK;
}

const sb_command sb_command_practice = {
    .name = "practice",
    .arguments = "SOURCE",
    .least = 1,
    .most = 1,
    .summary = "Create a hidden target for your own team, in a practice phase",
    .details =
        "SOURCE is a random one, with no seed. With --no-equivalence the task is a Zulu round:\n"
        "it is scored on test words, and the baseline sets an automaton's budget unless\n"
        "--budget or --cost-budget does. It counts in no standings.",
    .examples = "sibyl practice dfa:n=100,k=5 --no-equivalence\n"
                "sibyl practice obdd:n=50,m=200",
    .options = {sb_rule_options, sb_server_options},
    .run = run,
};
