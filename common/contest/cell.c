/* Reads, checks and describes the settings of one cell. */
#include "common/contest/cell.h"

#include "common/model/model_json.h"
#include "common/rules/json.h"
#include "common/teacher/teacher.h"

static const char *const scorings[] = {"accuracy", "queries", NULL};

const char *sb_scoring_name(sb_scoring scoring) {
    return scorings[scoring];
}

const char *sb_hosted_name(const char *source) {
    return sb_after_prefix(source, "hosted:");
}

static sb_status parse_rules(const json_t *category, sb_cell *cell, sb_error *error) {
    sb_rules *rules = &cell->recipe.rules;
    *rules = sb_rules_default();
    rules->attempts = 1;
    if (cell->scoring == SB_BY_ACCURACY)
        rules->equivalence_budget = 0;
    SB_TRY(sb_field_count(category, "attempts", 1, SB_MAX_CELL_ATTEMPTS, &rules->attempts, error));
    SB_TRY(sb_rules_read(category, SB_IN_CONTEST, rules, &cell->recipe.baseline_multiple, error));
    if (cell->scoring == SB_BY_QUERIES && !rules->equivalence_budget)
        return sb_fail(error, SB_INVALID,
                       "scoring by queries needs equivalence queries, since one that succeeds is "
                       "what shows a result to be exact");
    return SB_OK;
}

static sb_status parse_scoring(const json_t *category, sb_cell *cell, sb_error *error) {
    unsigned scoring = SB_BY_ACCURACY;
    uint64_t targets = 1;
    cell->weight = cell->equivalence_cost = 1;
    SB_TRY(sb_choice_parse(json_object_get(category, "scoring"), "scoring", scorings, &scoring,
                           error));
    SB_TRY(sb_field_count(category, "targets", 1, SB_MAX_CELL_TARGETS, &targets, error));
    cell->scoring = scoring;
    cell->targets = (uint32_t)targets;
    if (scoring != SB_BY_QUERIES && json_object_get(category, "equivalence_cost"))
        return sb_fail(error, SB_INVALID, "`equivalence_cost` needs \"scoring\": \"queries\"");
    SB_TRY(sb_field_count(category, "weight", 1, SB_MAX_WEIGHT, &cell->weight, error));
    return sb_field_count(category, "equivalence_cost", 0, SB_MAX_EQUIVALENCE_COST,
                          &cell->equivalence_cost, error);
}

static sb_status parse_drawn(const json_t *category, sb_cell *cell, sb_error *error) {
    sb_recipe *recipe = &cell->recipe;
    uint64_t spread = SB_DEFAULT_SPREAD;
    SB_TRY(sb_shape_parse(cell->source, &recipe->shape, error));
    if (recipe->shape.seeded)
        return sb_fail(error, SB_INVALID,
                       "`%s` has a seed, from which anyone could make the target; remove it, and "
                       "say \"shared\": true if every team is to meet the same targets",
                       cell->source);
    SB_TRY(sb_field_count(category, "spread", 0, SB_MAX_SPREAD, &spread, error));
    recipe->spread = (uint32_t)spread;
    if (!json_object_get(category, "size_bound"))
        recipe->rules.size_bound = recipe->shape.size;
    return sb_field_flag(category, "shared", &recipe->shared, error);
}

static sb_status find_model(const sb_model_finder *finder, sb_cell *cell, sb_error *error) {
    json_t *json = json_object_get(finder->known, cell->source);
    if (!json && !finder->find)
        return sb_fail(error, SB_INVALID, "`%s` is not a random source such as dfa:n=100,k=5",
                       cell->source);
    if (!json) {
        SB_TRY(finder->find(finder->context, cell->source, &json, error));
        if (!json)
            return SB_OK;
        json_object_set_new(finder->known, cell->source, json);
    }
    sb_model model;
    SB_TRY(sb_model_from_json(json, &model, error));
    sb_model_normalise(&model);
    cell->model = sb_duplicate(&model, 1, sizeof model);
    cell->recipe.shape.kind = model.signature.kind;
    cell->recipe.shape.inputs = model.signature.inputs;
    cell->recipe.shape.size = sb_machine_count(&model.machine);
    return SB_OK;
}

static sb_status parse_fixed(const json_t *category, const sb_model_finder *finder, sb_cell *cell,
                             sb_error *error) {
    SB_TRY(find_model(finder, cell, error));
    cell->recipe.shared = true;
    if (cell->targets > 1 || cell->recipe.rules.attempts > 1)
        return sb_fail(error, SB_INVALID,
                       "`%s` is one fixed model, which a team could learn once and then replay; "
                       "`targets` and `attempts` must be 1",
                       cell->source);
    if (json_object_get(category, "spread") || json_is_false(json_object_get(category, "shared")))
        return sb_fail(error, SB_INVALID,
                       "`%s` is one fixed model, so it is always shared and has no `spread`",
                       cell->source);
    return SB_OK;
}

static sb_task task_of(const sb_recipe *recipe) {
    return (sb_task){{.kind = recipe->shape.kind}, recipe->rules};
}

bool sb_recipe_counts_cost(const sb_recipe *recipe) {
    sb_task task = task_of(recipe);
    return recipe->edition >= SB_EDITION_2 && sb_task_answers_prefixes(&task);
}

static void bound_cost(const json_t *category, sb_cell *cell) {
    sb_recipe *recipe = &cell->recipe;
    sb_task task = task_of(recipe);
    recipe->budget_bounds_cost = sb_budget_bounds_cost(category, recipe->edition, &task);
    if (recipe->budget_bounds_cost)
        recipe->rules.cost_budget = recipe->rules.budget;
    /* A counterexample comes with its answers, so it must not be the cheap way to ask a word. */
    if (sb_recipe_counts_cost(recipe) && !json_object_get(category, "equivalence_cost"))
        cell->equivalence_cost = SB_TYPICAL_QUERY_COST;
}

static sb_status check_rules(const sb_recipe *recipe, sb_error *error) {
    uint32_t bound = recipe->rules.size_bound;
    if (bound && bound < recipe->shape.size)
        return sb_fail(error, SB_INVALID, "`size_bound` is below the target's size, %u",
                       recipe->shape.size);
    if (recipe->baseline_multiple > 0 && !sb_kind_is_automaton(recipe->shape.kind))
        return sb_fail(error, SB_INVALID,
                       "the baseline learns automata, so an OBDD's `budget` must be a number");
    if (recipe->rules.prefix_labels && !sb_kind_is_acceptor(recipe->shape.kind))
        return sb_fail(error, SB_INVALID, "`prefix_labels` is a rule for DFAs only");
    return SB_OK;
}

static sb_test test_of(const sb_cell *cell) {
    if (cell->recipe.edition < SB_EDITION_2)
        return SB_TEST_ZULU;
    if (cell->recipe.shape.family)
        return sb_test_of_random(cell->recipe.shape.kind);
    return cell->model ? sb_test_choose(&cell->model->machine) : SB_TEST_AUTO;
}

sb_status sb_cell_parse(const json_t *category, const char *source, sb_edition edition,
                        const sb_model_finder *finder, sb_cell *cell, sb_error *error) {
    static const char *const keys[] = {"name",   "source",           "grid",   "targets", "scoring",
                                       "weight", "equivalence_cost", "shared", "spread",  NULL};
    cell->source = sb_strdup(source);
    cell->recipe.edition = edition;
    SB_TRY(sb_rules_check_keys(category, SB_IN_CONTEST, keys, error));
    SB_TRY(parse_scoring(category, cell, error));
    SB_TRY(parse_rules(category, cell, error));
    SB_TRY(sb_shape_recognised(source) ? parse_drawn(category, cell, error)
                                       : parse_fixed(category, finder, cell, error));
    bound_cost(category, cell);
    cell->recipe.rules.test = test_of(cell);
    return check_rules(&cell->recipe, error);
}

sb_status sb_cell_check(const sb_cell *cell, sb_error *error) {
    sb_shape shape = cell->recipe.shape;
    if (!shape.family)
        return SB_OK;
    sb_status status = sb_shape_check(&shape, error);
    shape.size -= sb_recipe_slack(&cell->recipe);
    if (status == SB_OK && (status = sb_shape_check(&shape, error)) != SB_OK)
        sb_error_locate(error, "its `spread` allows a size of %u", shape.size);
    if (status != SB_OK)
        sb_error_locate(error, "category `%s`: %s", cell->category, cell->source);
    return status;
}

uint32_t sb_recipe_slack(const sb_recipe *recipe) {
    return (uint32_t)((uint64_t)recipe->shape.size * recipe->spread / 100);
}

void sb_cell_free(sb_cell *cell) {
    if (cell->model)
        sb_model_free(cell->model);
    free(cell->model);
    free(cell->name);
    free(cell->source);
    json_decref(cell->axes);
}

uint64_t sb_cell_transitions(const sb_cell *cell) {
    const sb_shape *shape = &cell->recipe.shape;
    return (uint64_t)shape->size * sb_kind_width(shape->kind, shape->inputs);
}

bool sb_cell_plays_alike(const sb_cell *a, const sb_cell *b) {
    if (a->model && b->model && !sb_machine_identical(&a->model->machine, &b->model->machine))
        return false;
    return !strcmp(a->source, b->source) && a->targets == b->targets && a->scoring == b->scoring &&
           a->recipe.spread == b->recipe.spread && a->recipe.shared == b->recipe.shared &&
           a->recipe.baseline_multiple == b->recipe.baseline_multiple &&
           (a->recipe.baseline_multiple == 0 ||
            a->recipe.budget_bounds_cost == b->recipe.budget_bounds_cost) &&
           sb_rules_equal(&a->recipe.rules, &b->recipe.rules);
}

static json_t *describe_calibration(double multiple) {
    if (multiple == 0)
        return json_null();
    return multiple == 1 ? json_string("baseline") : json_pack("{sf}", "baseline", multiple);
}

/* These members are always there. The rules that are set then replace them, or follow. */
json_t *sb_cell_describe(const sb_cell *cell) {
    const sb_recipe *recipe = &cell->recipe;
    bool known = recipe->shape.family || cell->model;
    json_t *json = json_pack(
        "{ss ss sO? ss? so? sn si sn so so sb ss sI sI sb}", "name", cell->name, "category",
        cell->category, "axes", cell->axes, "kind", known ? sb_kind_name(recipe->shape.kind) : NULL,
        "inputs", known ? json_integer(recipe->shape.inputs) : NULL, "size_bound", "targets",
        (int)cell->targets, "attempts", "budget", describe_calibration(recipe->baseline_multiple),
        "cost_budget",
        describe_calibration(recipe->budget_bounds_cost ? recipe->baseline_multiple : 0),
        "equivalence", true, "scoring", sb_scoring_name(cell->scoring), "equivalence_cost",
        (json_int_t)cell->equivalence_cost, "weight", (json_int_t)cell->weight, "shared",
        recipe->shared);
    sb_rules_write(json, &recipe->rules, SB_IN_CONTEST);
    return json;
}
