#include "common/contest/fields.h"

#include <inttypes.h>
#include <math.h>

#define SB_MAX_BUDGET (1ULL << 53) /* exact in a browser */
#define SB_MAX_BASELINE_MULTIPLE 1000

sb_status sb_fields_check(const json_t *object, const char *const *keys, sb_error *error) {
    if (!json_is_object(object))
        return sb_fail(error, SB_INVALID, "expected an object, as in {\"%s\": ...}", keys[0]);
    return sb_json_check_keys(object, keys, error);
}

sb_status sb_field_flag(const json_t *object, const char *key, bool *flag, sb_error *error) {
    const json_t *value = json_object_get(object, key);
    if (value && !json_is_boolean(value))
        return sb_fail(error, SB_INVALID, "`%s` must be true or false, without quotes", key);
    if (value)
        *flag = json_is_true(value);
    return SB_OK;
}

sb_status sb_field_count(const json_t *object, const char *key, uint64_t least, uint64_t most,
                         uint64_t *count, sb_error *error) {
    const json_t *value = json_object_get(object, key);
    if (!value)
        return SB_OK;
    json_int_t number = json_is_integer(value) ? json_integer_value(value) : -1;
    if (number < 0 || (uint64_t)number < least || (uint64_t)number > most)
        return sb_fail(error, SB_INVALID,
                       "`%s` must be a whole number from %" PRIu64 " to %" PRIu64, key, least,
                       most);
    *count = (uint64_t)number;
    return SB_OK;
}

sb_status sb_choice_parse(const json_t *value, const char *key, const char *const *choices,
                          unsigned *choice, sb_error *error) {
    if (!value)
        return SB_OK;
    for (unsigned i = 0; choices[i]; i++)
        if (json_is_string(value) && !strcmp(json_string_value(value), choices[i])) {
            *choice = i;
            return SB_OK;
        }
    sb_error_set(error, "`%s` takes \"%s\"", key, choices[0]);
    for (unsigned i = 1; choices[i]; i++)
        sb_error_set(error, "%s%s\"%s\"", error->message, choices[i + 1] ? ", " : " or ",
                     choices[i]);
    return SB_INVALID;
}

sb_status sb_field_text(const json_t *object, const char *key, const char **text, sb_error *error) {
    const json_t *value = json_object_get(object, key);
    if (!value)
        return sb_fail(error, SB_INVALID, "`%s` is missing", key);
    *text = json_string_value(value);
    if (!*text || !(*text)[strspn(*text, " \t\r\n")])
        return sb_fail(error, SB_INVALID, "`%s` must be some text", key);
    return SB_OK;
}

sb_status sb_label_check(const char *label, sb_error *error) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    size_t length = strspn(label, allowed);
    if (!length || label[length] || length > SB_MAX_PART_NAME || label[0] == '-')
        return sb_fail(error, SB_INVALID,
                       "the name `%s` must be up to %d letters, digits, `_` and inner `-`", label,
                       SB_MAX_PART_NAME);
    return SB_OK;
}

sb_status sb_field_name(const json_t *object, const char **name, sb_error *error) {
    SB_TRY(sb_field_text(object, "name", name, error));
    return sb_label_check(*name, error);
}

static sb_status parse_budget(const json_t *object, sb_rules *rules, double *multiple,
                              sb_error *error) {
    const json_t *budget = json_object_get(object, "budget");
    if (!budget)
        return SB_OK;
    *multiple = 0;
    rules->budget = SB_UNLIMITED;
    if (json_is_null(budget))
        return SB_OK;
    if (json_is_integer(budget))
        return sb_field_count(object, "budget", 0, SB_MAX_BUDGET, &rules->budget, error);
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

static sb_status parse_equivalence(const json_t *object, uint64_t *budget, sb_error *error) {
    const json_t *given = json_object_get(object, "equivalence");
    if (json_is_boolean(given))
        *budget = json_is_true(given) ? SB_UNLIMITED : 0;
    else if (sb_field_count(object, "equivalence", 0, SB_MAX_BUDGET, budget, error) != SB_OK)
        return sb_fail(error, SB_INVALID,
                       "`equivalence` takes true, false or a number of queries up to %llu",
                       SB_MAX_BUDGET);
    return SB_OK;
}

sb_status sb_field_cost_budget(const json_t *object, sb_rules *rules, sb_error *error) {
    if (!json_is_null(json_object_get(object, "cost_budget")))
        return sb_field_count(object, "cost_budget", 0, SB_MAX_BUDGET, &rules->cost_budget, error);
    rules->cost_budget = SB_UNLIMITED;
    return SB_OK;
}

bool sb_budget_bounds_cost(const json_t *object, sb_edition edition, const sb_task *task) {
    return edition >= SB_EDITION_2 && sb_task_answers_prefixes(task) &&
           !json_object_get(object, "cost_budget");
}

sb_status sb_field_rules(const json_t *object, sb_rules *rules, double *baseline_multiple,
                         sb_error *error) {
    const json_t *policy = json_object_get(object, "counterexamples");
    if (policy && !(json_is_string(policy) &&
                    sb_policy_parse(json_string_value(policy), &rules->counterexamples)))
        return sb_fail(error, SB_INVALID,
                       "`counterexamples` takes \"random\", \"shortest\" or \"long\"");
    SB_TRY(sb_field_flag(object, "prefix_labels", &rules->prefix_labels, error));
    SB_TRY(parse_budget(object, rules, baseline_multiple, error));
    SB_TRY(sb_field_cost_budget(object, rules, error));
    return parse_equivalence(object, &rules->equivalence_budget, error);
}
