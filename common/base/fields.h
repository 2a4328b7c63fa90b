/* Typed members of a JSON object. An absent member leaves the value as it is, and an error names
 * the key and what it takes. */
#pragma once

#include "common/base/json.h"

enum {
    /* Limit (contests): bytes in the name of a contest, phase, category, axis, lab or exercise. */
    SB_MAX_PART_NAME = 40
};

/* Refuses what is not an object, or has a key outside the NULL-terminated list. */
sb_status sb_fields_check(const json_t *object, const char *const *keys, sb_error *error);

sb_status sb_field_flag(const json_t *object, const char *key, bool *flag, sb_error *error);
sb_status sb_field_count(const json_t *object, const char *key, uint64_t least, uint64_t most,
                         uint64_t *count, sb_error *error);

/* The place of a string in the NULL-terminated `choices`. */
sb_status sb_choice_parse(const json_t *value, const char *key, const char *const *choices,
                          unsigned *choice, sb_error *error);

/* Lends a string that must be there and must not be blank. */
sb_status sb_field_text(const json_t *object, const char *key, const char **text, sb_error *error);

/* The same, but it may be absent. */
sb_status sb_field_optional_text(const json_t *object, const char *key, const char **text,
                                 sb_error *error);
/* The same, and it has `most` bytes at most. */
sb_status sb_field_short_text(const json_t *object, const char *key, size_t most, const char **text,
                              sb_error *error);

/* Refuses a name that could not stand in a task's name or in a file's. */
sb_status sb_label_check(const char *label, sb_error *error);
/* Lends the object's `name`, which must be a label. */
sb_status sb_field_name(const json_t *object, const char **name, sb_error *error);
