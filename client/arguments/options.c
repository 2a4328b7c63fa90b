#include "client/arguments/options.h"

#include "client/arguments/print.h"
#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/generate/generate.h"

const sb_option sb_rule_options[] = {
    {"budget", "N", "allow N membership queries an attempt"},
    {"cost-budget", "N", "allow N resets and input symbols, together, an attempt"},
    {"no-equivalence", NULL, "allow no equivalence queries"},
    {"equivalence-budget", "N", "allow N equivalence queries an attempt"},
    {"counterexamples", "POLICY", "random (the default), shortest or long"},
    {"attempts", "N", "allow each team N attempts"},
    {"prefix-labels", NULL, "answer a DFA's word with the label of every prefix"},
    {"size-bound", "N", "tell learners that the target has at most N states or nodes"},
    {0},
};

sb_status sb_args_rules(const sb_args *args, sb_rules *rules, sb_error *error) {
    *rules = sb_rules_default();
    uint64_t bound = 0;
    SB_TRY(sb_args_number(args, "budget", 0, INT64_MAX, &rules->budget, error));
    SB_TRY(sb_args_number(args, "cost-budget", 0, INT64_MAX, &rules->cost_budget, error));
    SB_TRY(sb_args_number(args, "equivalence-budget", 0, INT64_MAX, &rules->equivalence_budget,
                          error));
    SB_TRY(sb_args_number(args, "attempts", 1, UINT32_MAX, &rules->attempts, error));
    SB_TRY(sb_args_number(args, "size-bound", 1, SB_MAX_STATES, &bound, error));
    rules->size_bound = (uint32_t)bound;
    rules->prefix_labels = sb_args_flag(args, "prefix-labels");
    if (sb_args_flag(args, "no-equivalence")) {
        if (sb_args_flag(args, "equivalence-budget"))
            return sb_fail(error, SB_USAGE, "give --no-equivalence or --equivalence-budget");
        rules->equivalence_budget = 0;
    }
    const char *policy = sb_args_text(args, "counterexamples");
    if (policy && !sb_policy_parse(policy, &rules->counterexamples))
        return sb_fail(error, SB_USAGE, "--counterexamples is random, shortest or long, not `%s`",
                       policy);
    return SB_OK;
}

const sb_option sb_source_option_list[] = {
    {"output", "NAME", "the circuit's output to take; #k is the k-th, from 0"},
    {"order", "ORDER", "an OBDD's variables in order, or reverse, or sift (find a good order)"},
    {0},
};

void sb_print_notes(const char *about, const sb_source *source) {
    for (size_t at = 0; at < source->notes.count;) {
        const char *line = source->notes.items + at;
        int length = (int)strcspn(line, "\n");
        sb_note("note: %s%s%.*s", about ? about : "", about ? ": " : "", length, line);
        at += (size_t)length + 1;
    }
}

sb_status sb_args_source(const sb_args *args, const char *source, sb_key key, sb_source *loaded,
                         sb_error *error) {
    sb_source_options options = {key, sb_args_text(args, "output"), sb_args_text(args, "order")};
    SB_TRY(sb_source_load(source, &options, loaded, error));
    sb_print_notes(NULL, loaded);
    return SB_OK;
}

sb_status sb_args_target(const sb_args *args, const char *source, sb_key key, sb_target **target,
                         sb_key *target_key, sb_error *error) {
    sb_rules rules;
    sb_source loaded;
    SB_TRY(sb_args_rules(args, &rules, error));
    SB_TRY(sb_args_source(args, source, key, &loaded, error));
    rules = sb_source_rules(&loaded, rules);
    *target = sb_target_new(&loaded.model, &rules);
    *target_key = loaded.key;
    sb_source_free(&loaded);
    sb_status status = sb_target_check(*target, error);
    if (status != SB_OK)
        sb_target_free(*target);
    return status;
}

static sb_status refuse_given(const sb_args *args, const sb_option *list, sb_error *error) {
    for (; list->name; list++)
        if (sb_args_flag(args, list->name))
            return sb_fail(error, SB_USAGE,
                           "--%s goes with --local; on a server, `target add` has set it",
                           list->name);
    return SB_OK;
}

sb_status sb_args_refuse_local(const sb_args *args, sb_error *error) {
    if (sb_shape_recognised(args->words[0]))
        return sb_fail(error, SB_USAGE, "`%s` is a SOURCE, which goes with --local",
                       args->words[0]);
    SB_TRY(refuse_given(args, sb_rule_options, error));
    return refuse_given(args, sb_source_option_list, error);
}

sb_status sb_check_source_kept(const char *source, const char *output, sb_error *error) {
    if (sb_file_is_same(source, output))
        return sb_fail(error, SB_USAGE, "this would write over its own source, %s", source);
    return SB_OK;
}
