/* A lab as `lab.start` takes it: the lab file (docs/reference/labs.md), with a `model` or a `shape`
 * in place of each source. */
#pragma once

#include "common/contest/edition.h"
#include "common/generate/generate.h"
#include "common/rules/rules.h"

enum {
    /* Limit (labs): exercises in a lab. */
    SB_MAX_EXERCISES = 12,
    /* Limit (labs): the states or nodes of an exercise's target. */
    SB_MAX_EXERCISE_SIZE = 1000,
    /* Limit (labs): the symbols or variables of an exercise's target. */
    SB_MAX_EXERCISE_INPUTS = 32,
    /* Limit (labs): an exercise's `budget`, its `equivalence`, and the queries of one `lab
     * extend`. */
    SB_MAX_EXERCISE_QUERIES = 100000,
    /* Limit (labs): bytes in a title, hint, solution or paragraph. */
    SB_MAX_LAB_TEXT = 2000,
    /* Limit (labs): a lab's `minutes`, and those of one `lab extend`: a year. */
    SB_MAX_LAB_MINUTES = 366 * 24 * 60
};

/* Strings are lent by the JSON; `hint` and `solution` may be NULL. */
typedef struct {
    const char *name, *title, *hint, *solution;
    uint64_t points;
    sb_rules rules;
    sb_shape shape; /* `family` is NULL where everyone meets the same model */
    sb_model model; /* only its signature, where each student's is drawn */
} sb_exercise;

typedef struct {
    json_t *json;
    sb_edition edition;
    const char *name, *title;
    uint64_t minutes; /* 0 for no limit */
    bool marked;
    SB_VEC(sb_exercise) exercises;
} sb_lab_definition;

/* Keeps a reference to `json`. On failure there is nothing to free. */
sb_status sb_lab_definition_parse(json_t *json, sb_edition edition, sb_lab_definition *definition,
                                  sb_error *error);
void sb_lab_definition_free(sb_lab_definition *definition);

/* SB_NONE if there is none of that name. */
uint32_t sb_exercise_find(const sb_lab_definition *definition, const char *name);
