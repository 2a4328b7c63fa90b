/* Rules and counts to and from JSON, by their tables. */
#include "common/rules/json.h"

#include <math.h>

/* Limit (contests): a category's `budget`, `cost_budget` and `equivalence`, which a browser must
 * show exactly. */
#define SB_MAX_BUDGET (1ULL << 53)
/* Limit (contests): the multiple in a `budget` such as `{"baseline": 1.5}`. */
#define SB_MAX_BASELINE_MULTIPLE 1000

static bool is_report(sb_rule_place place) {
    return place == SB_IN_TASK || place == SB_IN_ATTEMPT;
}

static bool holds(sb_rule_place place, const sb_rule *rule) {
    return place == SB_IN_TASK ? rule->option != NULL : rule->places & place;
}

static const char *key_in(sb_rule_place place, const sb_rule *rule) {
    return rule->permission && !is_report(place) ? rule->permission : rule->name;
}

static json_t *write_value(const sb_rule *rule, uint64_t value, sb_rule_place place) {
    if (rule->choices)
        return json_string(rule->choices[value]);
    if (rule->is_flag || (rule->permission && !is_report(place) && !value))
        return json_boolean(value);
    return value == rule->unset ? json_null() : sb_limit_to_json(value);
}

void sb_rules_write(json_t *object, const sb_rules *rules, sb_rule_place place) {
    SB_FOR_EACH_RULE (rule) {
        uint64_t value = sb_rule_get(rule, rules);
        if (holds(place, rule) && (is_report(place) || value != rule->unset))
            json_object_set_new(object, key_in(place, rule), write_value(rule, value, place));
    }
}

/* A rule that is 0 where it is not set may be given as 0. */
static sb_status read_number(const json_t *object, const char *key, const sb_rule *rule,
                             uint64_t *value, sb_error *error) {
    return sb_field_count(object, key, SB_MIN(rule->least, rule->unset),
                          SB_MIN(rule->most, SB_MAX_BUDGET), value, error);
}

static sb_status read_permission(const json_t *object, const char *key, const sb_rule *rule,
                                 uint64_t *value, sb_error *error) {
    if (json_is_boolean(json_object_get(object, key)))
        *value = sb_json_flag(object, key) ? SB_UNLIMITED : 0;
    else if (read_number(object, key, rule, value, error) != SB_OK)
        return sb_fail(error, SB_INVALID,
                       "`%s` takes true, false or a number of queries up to %llu", key,
                       SB_MAX_BUDGET);
    return SB_OK;
}

/* `*value` comes unset, which is what null leaves it. */
static sb_status read_value(const json_t *object, const char *key, const sb_rule *rule,
                            uint64_t *value, sb_error *error) {
    const json_t *given = json_object_get(object, key);
    bool flag = false;
    unsigned choice = 0;
    if (rule->permission)
        return read_permission(object, key, rule, value, error);
    if (!rule->choices && !rule->is_flag)
        return json_is_null(given) ? SB_OK : read_number(object, key, rule, value, error);
    SB_TRY(rule->is_flag ? sb_field_flag(object, key, &flag, error)
                         : sb_choice_parse(given, key, rule->choices, &choice, error));
    *value = rule->is_flag ? flag : choice;
    return SB_OK;
}

/* Kept to hundredths, as sb_budget_times takes it. */
static sb_status read_baseline(const json_t *budget, double *multiple, sb_error *error) {
    *multiple = 0;
    if (json_is_string(budget) && !strcmp(json_string_value(budget), "baseline"))
        *multiple = 1;
    else if (json_object_size(budget) == 1)
        *multiple = round(100 * json_number_value(json_object_get(budget, "baseline"))) / 100;
    if (*multiple < 0.01 || *multiple > SB_MAX_BASELINE_MULTIPLE)
        return sb_fail(error, SB_INVALID,
                       "`budget` takes a whole number of queries, \"baseline\", or a multiple from "
                       "0.01 to %d such as {\"baseline\": 1.5}",
                       SB_MAX_BASELINE_MULTIPLE);
    return SB_OK;
}

sb_status sb_rules_read(const json_t *object, sb_rule_place place, sb_rules *rules,
                        double *baseline_multiple, sb_error *error) {
    SB_FOR_EACH_RULE (rule) {
        const char *key = key_in(place, rule);
        const json_t *given = json_object_get(object, key);
        if (!given || !holds(place, rule))
            continue;
        bool calibrated = baseline_multiple && !strcmp(key, "budget") && !json_is_integer(given) &&
                          !json_is_null(given);
        uint64_t value = rule->unset;
        SB_TRY(calibrated ? read_baseline(given, baseline_multiple, error)
                          : read_value(object, key, rule, &value, error));
        sb_rule_set(rule, rules, value);
    }
    return SB_OK;
}

sb_status sb_rules_check_keys(const json_t *object, sb_rule_place place,
                              const char *const *own_keys, sb_error *error) {
    SB_VEC(const char *) keys = {0};
    for (; *own_keys; own_keys++)
        sb_vec_push(&keys, *own_keys);
    SB_FOR_EACH_RULE (rule)
        if (holds(place, rule))
            sb_vec_push(&keys, key_in(place, rule));
    sb_vec_push(&keys, NULL);
    sb_status status = sb_fields_check(object, keys.items, error);
    sb_vec_free(&keys);
    return status;
}

void sb_task_write(json_t *object, const sb_task *task) {
    json_object_set_new(object, "kind", json_string(sb_kind_name(task->signature.kind)));
    sb_json_set_count(object, "inputs", task->signature.inputs);
    sb_rules_write(object, &task->rules, SB_IN_TASK);
    json_object_set_new(object, "hidden_test", json_boolean(task->rules.test == SB_TEST_COVERING));
}

json_t *sb_counts_write(json_t *object, const sb_counts *counts) {
#define X(name, ...) sb_json_set_count(object, #name, counts->name);
    SB_COUNTS(X)
#undef X
    sb_json_set_count(object, "cost", sb_counts_cost(counts));
    return object;
}

sb_counts sb_counts_read(const json_t *object) {
#define X(name, ...) .name = (uint64_t)sb_json_integer(object, #name),
    return (sb_counts){SB_COUNTS(X)};
#undef X
}
