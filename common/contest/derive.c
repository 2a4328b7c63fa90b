/* Derives each attempt's keys from the secret, and makes its target from them. */
#include "common/contest/derive.h"

#include "common/contest/calibrate.h"

/* The size is hidden, yet the same for every team, so that none has the luck of a small target. */
static uint32_t draw_size(const sb_recipe *recipe, const sb_key *task_key) {
    sb_random random = sb_random_from(sb_key_derive(task_key, "size", 0));
    uint64_t slack = sb_recipe_slack(recipe);
    return recipe->shape.size - (uint32_t)sb_random_below(&random, slack + 1);
}

sb_target_spec sb_target_spec_new(const sb_key *secret, const sb_cell *cell, const char *task,
                                  const char *team, uint64_t attempt) {
    sb_key task_key = sb_key_derive(secret, task, 0);
    sb_key teams_key = sb_key_derive(&task_key, "teams", attempt);
    sb_key own_key = sb_key_derive(&teams_key, team, 0);
    sb_target_spec spec = {
        .recipe = cell->recipe,
        .key = sb_key_derive(&own_key, "attempt", 0),
        .drawing = sb_key_derive(cell->recipe.shared ? &task_key : &own_key, "target", attempt),
    };
    spec.recipe.shape.size = draw_size(&cell->recipe, &task_key);
    if (cell->model)
        spec.model = sb_model_copy(cell->model);
    return spec;
}

sb_status sb_target_spec_make(sb_target_spec *spec, sb_stop *stop, sb_target **target,
                              sb_error *error) {
    const sb_recipe *recipe = &spec->recipe;
    if (recipe->shape.family)
        SB_TRY(sb_generate(&recipe->shape, &spec->drawing, &spec->model, NULL, error));
    *target = sb_target_new(&spec->model, &recipe->rules);
    if (recipe->baseline_multiple == 0)
        return SB_OK;
    uint64_t spent;
    sb_spending unit = recipe->budget_bounds_cost ? SB_IN_COST : SB_IN_QUERIES;
    sb_status status = sb_calibrate(*target, &spec->drawing, unit, stop, &spent, error);
    if (status != SB_OK) {
        sb_target_free(*target);
        *target = NULL;
        return status;
    }
    sb_rules *rules = &(*target)->task.rules;
    rules->budget = sb_budget_times(spent, recipe->baseline_multiple);
    if (recipe->budget_bounds_cost)
        rules->cost_budget = rules->budget;
    return SB_OK;
}

void sb_target_spec_free(sb_target_spec *spec) {
    sb_model_free(&spec->model);
}
