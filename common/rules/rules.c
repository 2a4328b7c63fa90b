/* The table of rules, and each rule's value as a number. */
#include "common/rules/rules.h"

const char *const sb_policy_names[] = {"random", "shortest", "long", NULL};
const char *const sb_test_names[] = {"auto", "zulu", "covering", NULL};
const char *const sb_liveness_names[] = {"no", "unmodelled", "modelled", NULL};

const sb_rule sb_rule_table[] = {
#define X(type, field, flag, value, help, ...)                                                     \
    {#field, flag, .is_flag = _Generic((type)0, bool : true, default : false), __VA_ARGS__},
    SB_RULES(X)
#undef X
};
const size_t sb_rule_count = SB_COUNT(sb_rule_table);

uint64_t sb_rule_get(const sb_rule *rule, const sb_rules *rules) {
    const uint64_t values[] = {
#define X(type, name, ...) rules->name,
        SB_RULES(X)
#undef X
    };
    return values[rule - sb_rule_table];
}

void sb_rule_set(const sb_rule *rule, sb_rules *rules, uint64_t value) {
    const sb_rule *row = sb_rule_table;
#define X(type, name, ...) rules->name = rule == row++ ? (type)value : rules->name;
    SB_RULES(X)
#undef X
}

bool sb_rule_load(const sb_rule *rule, sb_rules *rules, uint64_t value) {
    sb_rule_set(rule, rules, value);
    return sb_rule_get(rule, rules) == value && (!rule->choices || value <= rule->most);
}

sb_rules sb_rules_default(void) {
    sb_rules rules = {0};
    SB_FOR_EACH_RULE (rule)
        sb_rule_set(rule, &rules, rule->unset);
    return rules;
}

bool sb_rules_equal(const sb_rules *a, const sb_rules *b) {
    SB_FOR_EACH_RULE (rule)
        if (sb_rule_get(rule, a) != sb_rule_get(rule, b))
            return false;
    return true;
}
