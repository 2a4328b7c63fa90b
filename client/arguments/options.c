/* Reads the options that give rules and sources. */
#include "client/arguments/options.h"

#include "client/arguments/print.h"
#include "common/base/file.h"
#include "common/generate/generate.h"

const sb_option sb_rule_options[] = {
    {"no-equivalence", NULL, "allow no equivalence queries"},
#define X(type, name, option, value, help, ...) {option, value, help},
    SB_RULE_OPTIONS(X)
#undef X
        {0},
};

static sb_status read_rule(const sb_args *args, const sb_rule *rule, uint64_t *value,
                           sb_error *error) {
    const char *typed = sb_args_text(args, rule->option);
    if (!rule->choices && !rule->is_flag)
        return sb_args_number(args, rule->option, rule->least, rule->most, value, error);
    int choice = rule->is_flag ? 1 : sb_find_string(rule->choices, typed);
    if (choice >= 0) {
        *value = (uint64_t)choice;
        return SB_OK;
    }
    sb_error_set(error, "--%s is %s", rule->option, rule->choices[0]);
    for (const char *const *name = rule->choices + 1; *name; name++)
        sb_error_set(error, "%s%s%s", error->message, name[1] ? ", " : " or ", *name);
    return sb_fail(error, SB_USAGE, "%s, not `%s`", error->message, typed);
}

sb_status sb_args_rules(const sb_args *args, sb_rules *rules, sb_error *error) {
    *rules = sb_rules_default();
    SB_FOR_EACH_RULE (rule) {
        uint64_t value = rule->unset;
        if (rule->option && sb_args_flag(args, rule->option))
            SB_TRY(read_rule(args, rule, &value, error));
        sb_rule_set(rule, rules, value);
    }
    if (sb_args_flag(args, "no-equivalence")) {
        if (sb_args_flag(args, "equivalence-budget"))
            return sb_fail(error, SB_USAGE, "give --no-equivalence or --equivalence-budget");
        rules->equivalence_budget = 0;
    }
    return SB_OK;
}

const sb_option sb_source_option_list[] = {
    {"output", "NAME", "the circuit's output to take; #k is the k-th, from 0"},
    {"order", "ORDER", "an OBDD's variables in order, or reverse, or sift (find a good order)"},
    {"labels", "HOW", "how to read DOT labels: symbols, lists, first-slash or last-slash"},
    {"start-state", "NAME", "the state in which a DOT file starts"},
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

sb_source_options sb_args_source_options(const sb_args *args, sb_key key) {
    return (sb_source_options){key, sb_args_text(args, "output"), sb_args_text(args, "order"),
                               .labels = sb_args_text(args, "labels"),
                               .start = sb_args_text(args, "start-state")};
}

sb_status sb_args_source(const sb_args *args, const char *source, sb_key key, sb_source *loaded,
                         sb_error *error) {
    sb_source_options options = sb_args_source_options(args, key);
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

sb_status sb_args_refuse_local(const sb_args *args, sb_error *error) {
    if (sb_shape_recognised(args->words[0]))
        return sb_fail(error, SB_USAGE, "`%s` is a SOURCE, which goes with --local",
                       args->words[0]);
    const char *why = "goes with --local; on a server, `target add` has set it";
    SB_TRY(sb_args_refuse(args, sb_rule_options, why, error));
    return sb_args_refuse(args, sb_source_option_list, why, error);
}

sb_status sb_check_source_kept(const char *source, const char *output, sb_error *error) {
    if (sb_file_is_same(source, output))
        return sb_fail(error, SB_USAGE, "this would write over its own source, %s", source);
    return SB_OK;
}
