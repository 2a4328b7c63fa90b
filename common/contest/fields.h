/* Typed members of a JSON object. An absent member leaves the value as it is, and an error names
 * the key and what it takes. */
#pragma once

#include "common/contest/edition.h"
#include "common/teacher/rules.h"

enum {
    SB_MAX_PART_NAME = 40 /* bytes in the name of a contest, a phase, a category or an axis */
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

/* Refuses a name that could not stand in a task's name or in a file's. */
sb_status sb_label_check(const char *label, sb_error *error);
/* Lends the object's `name`, which must be a label. */
sb_status sb_field_name(const json_t *object, const char **name, sb_error *error);

/* Reads `cost_budget`, which is null for no limit. */
sb_status sb_field_cost_budget(const json_t *object, sb_rules *rules, sb_error *error);

/* Whether the `budget` of this category or exercise limits cost too. It does where one query can
 * hold many questions, unless `cost_budget` is given. */
bool sb_budget_bounds_cost(const json_t *object, sb_edition edition, const sb_task *task);

/* Reads `budget`, `cost_budget`, `equivalence`, `counterexamples` and `prefix_labels`. A budget
 * that is to be calibrated sets the multiple, and any other clears it. */
sb_status sb_field_rules(const json_t *object, sb_rules *rules, double *baseline_multiple,
                         sb_error *error);
