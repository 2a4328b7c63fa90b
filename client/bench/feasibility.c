/* Checks that a suite's learners can handle its targets under its rules. */
#include "client/bench/feasibility.h"

#include "client/log/result.h"
#include "client/program/program.h"
#include "common/learn/registry.h"
#include "common/teacher/teacher.h"

sb_status sb_suite_learner_plan(const sb_suite_learner *learner, const sb_task *task, sb_plan *plan,
                                sb_error *error) {
    plan->tester = learner->tester_text ? &learner->tester : NULL;
    plan->effort = learner->effort;
    plan->no_cache = learner->no_cache;
    if (learner->program)
        plan->learner = &sb_learner_program;
    else
        SB_TRY(sb_learner_choose(learner->algorithm, task, &plan->learner, error));
    return sb_check_tester(plan, task, error);
}

sb_status sb_experiment_check_task(const sb_experiment *experiment, const sb_task *task,
                                   sb_error *error) {
    for (size_t i = 0; i < experiment->learners.count; i++)
        if (sb_suite_learner_plan(&experiment->learners.items[i], task, &(sb_plan){0}, error) !=
            SB_OK)
            return sb_fail(error, SB_INVALID,
                           "%s. Every learner meets every target, unless `experiments` part them",
                           error->message);
    return SB_OK;
}

/* All that the checks read of a target: its kind, its inputs and its size. Nothing is to be freed.
 */
static sb_target outline(const sb_suite_target *target) {
    if (target->origin == SB_FIXED)
        return (sb_target){.task.signature = target->loaded.model.signature,
                           .machine = target->loaded.model.machine};
    const sb_shape *shape = &target->shape;
    return (sb_target){
        .task.signature = {shape->kind, shape->inputs},
        .machine = {shape->kind, shape->inputs, .size = shape->size, .start = shape->size - 1}};
}

static sb_status check_run(const sb_experiment *experiment, const sb_suite_target *from,
                           const sb_suite_rules *rules, const sb_suite_learner *learner,
                           sb_error *error) {
    if (from->origin == SB_HOSTED)
        return SB_OK;
    if (from->origin == SB_GENERATED)
        SB_TRY(sb_shape_check(&from->shape, error));
    sb_target target = outline(from);
    if (rules->budget_multiple > 0 && !sb_kind_is_automaton(target.machine.kind))
        return sb_fail(error, SB_INVALID,
                       "the baseline does not learn OBDDs, so `budget` must be a number");
    target.task.rules = rules->rules;
    SB_TRY(sb_target_check(&target, error));
    sb_plan plan = {0};
    if (experiment->until_correct)
        sb_plan_until_correct(&plan, &target);
    return sb_suite_learner_plan(learner, &target.task, &plan, error);
}

static bool can_run(const sb_experiment *experiment, const sb_suite_target *target,
                    sb_error *error) {
    for (size_t i = 0; i < experiment->rules.count; i++)
        for (size_t j = 0; j < experiment->learners.count; j++)
            if (check_run(experiment, target, &experiment->rules.items[i],
                          &experiment->learners.items[j], error) == SB_OK)
                return true;
    sb_error_locate(error, "%s", target->name);
    return false;
}

static sb_status check_until_correct(const sb_experiment *experiment, sb_error *error) {
    for (size_t i = 0; i < experiment->targets.count; i++)
        if (experiment->targets.items[i].origin == SB_HOSTED)
            return sb_fail(error, SB_INVALID,
                           "`until_correct` needs the target, and %s is a server's",
                           experiment->targets.items[i].name);
    for (size_t i = 0; i < experiment->learners.count; i++)
        if (experiment->learners.items[i].effort > 0)
            return sb_fail(error, SB_INVALID, "give `until_correct` or `effort`, not both");
    return SB_OK;
}

sb_status sb_experiment_check(const sb_experiment *experiment, sb_error *error) {
    if (experiment->until_correct)
        SB_TRY(check_until_correct(experiment, error));
    for (size_t i = 0; i < experiment->targets.count; i++)
        if (can_run(experiment, &experiment->targets.items[i], error))
            return SB_OK;
    sb_error_locate(error, "no run is possible");
    return SB_INVALID;
}
