/* `sibyl contest check`: explains a contest file, and warns of likely slips. */
#include "client/cli/contest/file.h"
#include "client/cli/contest/show.h"
#include "client/cli/output.h"
#include "common/base/clock.h"
#include "common/contest/derive.h"
#include "common/learn/registry.h"

static const sb_option options[] = {
    {"budgets", NULL, "show each cell's `baseline` budget, on one trial target"},
    {0},
};

static void advise_on(const sb_cell *cell) {
    const sb_recipe *recipe = &cell->recipe;
    sb_task task = {{.kind = recipe->shape.kind, .inputs = recipe->shape.inputs}, recipe->rules};
    const sb_learner *learner;
    sb_error why;
    if (cell->scoring == SB_BY_ACCURACY && !sb_rules_have_budget(&recipe->rules) &&
        recipe->baseline_multiple == 0)
        sb_note("note: `%s` has no budget, so every team can reach 100%%", cell->category);
    bool free_hints = cell->scoring == SB_BY_ACCURACY || !cell->equivalence_cost;
    if (free_hints && recipe->rules.equivalence_budget == SB_UNLIMITED)
        sb_note("note: equivalence queries in `%s` are free and unlimited, so counterexamples "
                "can stand in for membership queries",
                cell->category);
    if (recipe->shared)
        sb_note("note: all teams meet the same targets in `%s`, so they could pool their queries",
                cell->category);
    if (task.signature.inputs && sb_learner_choose("auto", &task, &learner, &why) != SB_OK)
        sb_note("note: teams will need learners of their own for `%s`: %s", cell->category,
                why.message);
}

static bool is_played(const sb_definition *definition, size_t cell) {
    for (size_t i = 0; i < definition->slots.count; i++)
        if (definition->slots.items[i].cell == cell)
            return true;
    return false;
}

/* What is allowed, but seldom meant. */
static void advise(const sb_definition *definition) {
    sb_moment now = (sb_moment)sb_now();
    for (size_t i = 0; i < definition->phases.count; i++)
        if (definition->phases.items[i].end <= now)
            sb_note("note: the phase `%s` has already ended", definition->phases.items[i].name);
    const sb_cell *cells = definition->cells.items;
    for (size_t i = 0; i < definition->cells.count; i++) {
        if (i && cells[i].category == cells[i - 1].category)
            continue;
        if (is_played(definition, i))
            advise_on(&cells[i]);
        else
            sb_note("note: no phase lists `%s`, so it is never played", cells[i].category);
    }
}

static sb_status try_budget(const sb_cell *cell, json_t *row, sb_error *error) {
    if (cell->recipe.baseline_multiple == 0 || !(cell->recipe.shape.family || cell->model))
        return SB_OK;
    sb_key secret = sb_key_fresh();
    sb_target_spec spec = sb_target_spec_new(&secret, cell, cell->name, "", 1);
    sb_target *target;
    sb_status status = sb_target_spec_make(&spec, NULL, &target, error);
    sb_target_spec_free(&spec);
    SB_TRY(status);
    sb_json_set_count(row, "budget", target->task.rules.budget);
    sb_json_set_count(row, "cost_budget", target->task.rules.cost_budget);
    sb_target_free(target);
    return SB_OK;
}

static sb_status run(const sb_args *args, sb_error *error) {
    sb_definition definition;
    SB_TRY(sb_contest_file_read(args->words[0], NULL, &definition, error));
    json_t *contest = sb_definition_describe(&definition);
    sb_status status = SB_OK;
    for (size_t i = 0; status == SB_OK && i < definition.cells.count; i++)
        status = sb_cell_check(&definition.cells.items[i], error);
    for (size_t i = 0; sb_args_flag(args, "budgets") && !status && i < definition.cells.count; i++)
        status = try_budget(&definition.cells.items[i],
                            json_array_get(json_object_get(contest, "cells"), i), error);
    if (status == SB_OK) {
        sb_show_contest(args, json_incref(contest));
        advise(&definition);
        sb_note("%s is sound: each team gets %zu task%s.", args->words[0], definition.slots.count,
                sb_plural(definition.slots.count));
    }
    json_decref(contest);
    sb_definition_free(&definition);
    return status;
}

const sb_command sb_command_contest_check = {
    .name = "contest check",
    .arguments = "FILE",
    .summary = "Check a contest file and show what it means, with no server",
    .examples = "sibyl contest check docs/examples/zulu.json --budgets",
    .options = {options},
    .run = run,
};
