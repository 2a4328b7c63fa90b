/* Checks on the members of JSON objects that people write by hand. */
#include "common/base/fields.h"

#include <inttypes.h>

static sb_status refuse_key(const char *key, const char *const *keys, sb_error *error) {
    sb_error_set(error, "unknown key `%s`; the keys are %s", key, keys[0]);
    while (*++keys)
        sb_error_set(error, "%s, %s", error->message, *keys);
    return SB_INVALID;
}

sb_status sb_fields_check(const json_t *object, const char *const *keys, sb_error *error) {
    if (!json_is_object(object))
        return sb_fail(error, SB_INVALID, "expected an object, as in {\"%s\": ...}", keys[0]);
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object, key, value) {
        if (sb_find_string(keys, key) < 0)
            return refuse_key(key, keys, error);
    }
    return SB_OK;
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
    int found = json_is_string(value) ? sb_find_string(choices, json_string_value(value)) : -1;
    if (found >= 0) {
        *choice = (unsigned)found;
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

sb_status sb_field_optional_text(const json_t *object, const char *key, const char **text,
                                 sb_error *error) {
    return json_object_get(object, key) ? sb_field_text(object, key, text, error) : SB_OK;
}

sb_status sb_field_short_text(const json_t *object, const char *key, size_t most, const char **text,
                              sb_error *error) {
    if (json_string_length(json_object_get(object, key)) > most)
        return sb_fail(error, SB_LIMIT, "`%s` is over the limit of %zu bytes", key, most);
    return sb_field_optional_text(object, key, text, error);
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
