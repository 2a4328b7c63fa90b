/* Reading and checking a lab's definition. */
#include "server/classroom/definition.h"

#include "common/model/model_json.h"
#include "common/rules/json.h"
#include "common/teacher/teacher.h"

enum {
    /* More than anyone asks by hand, so that they stop only a runaway program. */
    DEFAULT_BUDGET = 1000,
    DEFAULT_HYPOTHESES = 100,
    /* Limit (labs): an exercise's `points`. */
    SB_MAX_POINTS = 1000,
    /* Limit (labs): paragraphs in a handout. */
    SB_MAX_PARAGRAPHS = 40
};

static sb_status read_shape(const json_t *json, sb_exercise *exercise, sb_error *error) {
    const char *shape;
    SB_TRY(sb_field_text(json, "shape", &shape, error));
    SB_TRY(sb_shape_parse(shape, &exercise->shape, error));
    if (exercise->shape.seeded)
        return sb_fail(error, SB_INVALID, "`%s` has a seed, so students would share it", shape);
    exercise->model.signature = sb_shape_signature(&exercise->shape);
    return SB_OK;
}

static sb_status read_model(const json_t *json, sb_exercise *exercise, sb_error *error) {
    sb_model model;
    SB_TRY(sb_model_from_json(json_object_get(json, "model"), &model, error));
    if (model.machine.size <= SB_MAX_EXERCISE_SIZE)
        sb_model_normalise(&model);
    exercise->model = model;
    return SB_OK;
}

static sb_status read_target(const json_t *json, bool marked, sb_exercise *exercise,
                             sb_error *error) {
    SB_TRY(marked ? read_shape(json, exercise, error) : read_model(json, exercise, error));
    uint32_t size = marked ? exercise->shape.size : sb_machine_count(&exercise->model.machine);
    uint32_t inputs = exercise->model.signature.inputs;
    if (size > SB_MAX_EXERCISE_SIZE || inputs > SB_MAX_EXERCISE_INPUTS)
        return sb_fail(error, SB_LIMIT,
                       "the target has size %u and %u inputs, and a lab's limits are %d and %d",
                       size, inputs, SB_MAX_EXERCISE_SIZE, SB_MAX_EXERCISE_INPUTS);
    exercise->rules.test =
        marked ? sb_test_of_random(exercise->shape.kind) : sb_test_choose(&exercise->model.machine);
    bool show_size = true;
    SB_TRY(sb_field_flag(json, "show_size", &show_size, error));
    exercise->rules.size_bound = show_size ? size : 0;
    return SB_OK;
}

static sb_status read_rules(const json_t *json, sb_rules *rules, sb_error *error) {
    *rules = sb_rules_default();
    rules->budget = DEFAULT_BUDGET;
    rules->equivalence_budget = DEFAULT_HYPOTHESES;
    rules->counterexamples = SB_POLICY_SHORTEST;
    /* A lab's budgets are always numbers, and small ones. */
    SB_TRY(sb_field_count(json, "budget", 0, SB_MAX_EXERCISE_QUERIES, &rules->budget, error));
    SB_TRY(sb_field_count(json, "equivalence", 1, SB_MAX_EXERCISE_QUERIES,
                          &rules->equivalence_budget, error));
    return sb_rules_read(json, SB_IN_LAB, rules, NULL, error);
}

static void bound_cost(const json_t *json, sb_edition edition, sb_exercise *exercise) {
    sb_rules *rules = &exercise->rules;
    if (!sb_budget_bounds_cost(json, edition, &(sb_task){exercise->model.signature, *rules}))
        return;
    if (!json_object_get(json, "budget"))
        rules->budget *= SB_TYPICAL_QUERY_COST;
    rules->cost_budget = rules->budget;
}

static sb_status read_exercise(const json_t *json, sb_lab_definition *lab, sb_error *error) {
    const char *const keys[] = {"name",
                                "title",
                                "hint",
                                "points",
                                "solution",
                                "show_size",

                                lab->marked ? "shape" : "model",
                                NULL};
    const char *name;
    SB_TRY(sb_rules_check_keys(json, SB_IN_LAB, keys, error));
    SB_TRY(sb_field_name(json, &name, error));
    if (sb_exercise_find(lab, name) != SB_NONE)
        return sb_fail(error, SB_INVALID, "an earlier exercise is also called `%s`", name);
    sb_vec_push(&lab->exercises, (sb_exercise){.name = name, .title = name, .points = 1});
    sb_exercise *exercise = &sb_vec_last(&lab->exercises);
    SB_TRY(sb_field_short_text(json, "title", SB_MAX_LAB_TEXT, &exercise->title, error));
    SB_TRY(sb_field_short_text(json, "hint", SB_MAX_LAB_TEXT, &exercise->hint, error));
    SB_TRY(sb_field_short_text(json, "solution", SB_MAX_LAB_TEXT, &exercise->solution, error));
    SB_TRY(sb_field_count(json, "points", 0, SB_MAX_POINTS, &exercise->points, error));
    SB_TRY(read_rules(json, &exercise->rules, error));
    SB_TRY(read_target(json, lab->marked, exercise, error));
    bound_cost(json, lab->edition, exercise);
    return SB_OK;
}

static sb_status read_exercises(const json_t *list, sb_lab_definition *lab, sb_error *error) {
    if (!json_array_size(list) || json_array_size(list) > SB_MAX_EXERCISES)
        return sb_fail(error, SB_INVALID, "`exercises` takes a list of 1 to %d", SB_MAX_EXERCISES);
    for (size_t i = 0; i < json_array_size(list); i++) {
        sb_status status = read_exercise(json_array_get(list, i), lab, error);
        if (status != SB_OK) {
            sb_error_locate(error, "exercise %zu", i + 1);
            return status;
        }
    }
    return SB_OK;
}

static sb_status check_handout(const json_t *handout, sb_error *error) {
    bool fits =
        !handout || (json_is_array(handout) && json_array_size(handout) <= SB_MAX_PARAGRAPHS);
    for (size_t i = 0; fits && i < json_array_size(handout); i++) {
        const json_t *paragraph = json_array_get(handout, i);
        fits = json_is_string(paragraph) && json_string_length(paragraph) <= SB_MAX_LAB_TEXT;
    }
    if (!fits)
        return sb_fail(error, SB_INVALID,
                       "`handout` takes a list of up to %d strings, each of up to %d bytes",
                       SB_MAX_PARAGRAPHS, SB_MAX_LAB_TEXT);
    return SB_OK;
}

static sb_status read_lab(const json_t *json, sb_lab_definition *lab, sb_error *error) {
    static const char *const keys[] = {"name",    "title",     "minutes", "marked",
                                       "handout", "exercises", NULL};
    SB_TRY(sb_fields_check(json, keys, error));
    SB_TRY(sb_field_name(json, &lab->name, error));
    lab->title = lab->name;
    SB_TRY(sb_field_short_text(json, "title", SB_MAX_LAB_TEXT, &lab->title, error));
    SB_TRY(sb_field_count(json, "minutes", 0, SB_MAX_LAB_MINUTES, &lab->minutes, error));
    SB_TRY(sb_field_flag(json, "marked", &lab->marked, error));
    SB_TRY(check_handout(json_object_get(json, "handout"), error));
    return read_exercises(json_object_get(json, "exercises"), lab, error);
}

sb_status sb_lab_definition_parse(json_t *json, sb_edition edition, sb_lab_definition *definition,
                                  sb_error *error) {
    *definition = (sb_lab_definition){.json = json_incref(json), .edition = edition};
    sb_status status = read_lab(json, definition, error);
    if (status != SB_OK)
        sb_lab_definition_free(definition);
    return status;
}

void sb_lab_definition_free(sb_lab_definition *definition) {
    for (size_t i = 0; i < definition->exercises.count; i++)
        sb_model_free(&definition->exercises.items[i].model);
    sb_vec_free(&definition->exercises);
    json_decref(definition->json);
}

uint32_t sb_exercise_find(const sb_lab_definition *definition, const char *name) {
    for (uint32_t i = 0; i < definition->exercises.count; i++)
        if (!strcmp(definition->exercises.items[i].name, name))
            return i;
    return SB_NONE;
}
