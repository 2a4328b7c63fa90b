/* Runs a learner with a narrator against a local target, within the limits of a replay. */
#include "common/learn/explain/replay.h"

#include "common/learn/driver.h"
#include "common/learn/explain/narrator.h"
#include "common/learn/registry.h"
#include "common/oracle/local.h"

sb_status sb_explain_check(const sb_learner *learner, sb_error *error) {
    if (learner->show)
        return SB_OK;
    sb_text names = {0};
    for (const sb_learner *const *each = sb_learners(); *each; each++)
        if ((*each)->show)
            sb_text_printf(&names, "%s%s", names.count ? ", " : "", (*each)->name);
    sb_error_set(error, "`%s` does not explain its steps; these do: %s", learner->name,
                 sb_text_string(&names));
    sb_vec_free(&names);
    return SB_INVALID;
}

sb_status sb_explain_check_size(uint32_t size, uint32_t inputs, sb_error *error) {
    if (size > SB_MAX_REPLAY_SIZE || inputs > SB_MAX_REPLAY_INPUTS)
        return sb_fail(error, SB_LIMIT,
                       "a replay's target is limited to %d states or nodes, and %d inputs",
                       SB_MAX_REPLAY_SIZE, SB_MAX_REPLAY_INPUTS);
    return SB_OK;
}

typedef struct {
    sb_step_keeper *keep;
    void *context;
    sb_error *error;
    sb_status status; /* the keeper's */
} recording;

static void keep_step(void *context, json_t *step) {
    recording *r = context;
    if (r->status == SB_OK)
        r->status = r->keep(r->context, step, r->error);
    else
        json_decref(step);
}

static sb_status check_length(void *context, const sb_tally *tally) {
    const recording *r = context;
    SB_TRY(r->status);
    if (tally->counts.membership > SB_MAX_REPLAY_QUERIES)
        return sb_fail(r->error, SB_LIMIT,
                       "the run is over the limit of %d queries for a replay; try a smaller target",
                       SB_MAX_REPLAY_QUERIES);
    return SB_OK;
}

static sb_status record(const sb_target *target, sb_plan plan, recording *r) {
    sb_key key = sb_key_from_seed(plan.seed);
    sb_oracle *teacher = sb_local_oracle_new(target, &key, plan.seed, r->error);
    sb_outcome outcome;
    plan.narrator = sb_narrator_new(&target->machine, keep_step, r);
    plan.watch = (sb_watch){.progress = check_length, .context = r};
    sb_status status = sb_learn(&plan, teacher, &outcome);
    sb_narrator_free(plan.narrator);
    sb_machine_free(&outcome.hypothesis);
    teacher->free(teacher);
    return status == SB_OK ? r->status : status;
}

sb_status sb_explain_run(const sb_target *target, const char *algorithm, uint64_t seed,
                         sb_step_keeper *keep, void *context, sb_error *error) {
    sb_plan plan = {.seed = seed};
    SB_TRY(sb_learner_choose(algorithm, &target->task, &plan.learner, error));
    SB_TRY(sb_explain_check(plan.learner, error));
    SB_TRY(sb_explain_check_size(target->machine.size, target->machine.inputs, error));
    return record(target, plan, &(recording){keep, context, error});
}
