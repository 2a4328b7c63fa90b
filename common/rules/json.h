/* Rules and counts in JSON: the one writer and the one reader of each. */
#pragma once

#include "common/base/fields.h"
#include "common/rules/counts.h"

/* Sets a member for each rule that the place holds. A report has null for a limit that is not set.
 * A file or a greeting leaves out every rule that is not set, so a new rule changes none of them.
 */
void sb_rules_write(json_t *object, const sb_rules *rules, sb_rule_place place);

/* Reads the rules that a file may give; an absent one stays as it is. A `budget` that is to be
 * calibrated sets the multiple, and is refused if that is NULL. */
sb_status sb_rules_read(const json_t *object, sb_rule_place place, sb_rules *rules,
                        double *baseline_multiple, sb_error *error);

/* As sb_fields_check, for an object that may hold the place's rules beside its own keys. */
sb_status sb_rules_check_keys(const json_t *object, sb_rule_place place,
                              const char *const *own_keys, sb_error *error);

/* Sets `kind`, `inputs`, the rules and `hidden_test`. */
void sb_task_write(json_t *object, const sb_task *task);

/* Sets each count, and `cost`. Gives the object. */
json_t *sb_counts_write(json_t *object, const sb_counts *counts);

/* A count that is absent is 0. */
sb_counts sb_counts_read(const json_t *object);
