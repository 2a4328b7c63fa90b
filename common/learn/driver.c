/* The loop that runs a learner, and the ways in which a run can end. */
#include "common/learn/driver.h"

#include "common/base/clock.h"
#include "common/learn/explain/narrator.h"
#include "common/learn/parts/counterexample.h"
#include "common/model/compare.h"
#include "common/oracle/cache.h"

enum {
    MOST_IDLE_SEARCHES = 6
};

typedef struct {
    const sb_plan *plan;
    sb_outcome *outcome;
    sb_oracle *oracle;
    sb_key key;
    void *learner;
    bool asks_equivalence;
    sb_tester *tester;
    sb_verdict verdict;
    bool has_counterexample;
    double effort;
    unsigned idle_searches; /* in a row, that asked the teacher nothing */
} run;

const char *sb_ending_name(sb_ending ending) {
    static const char *const names[] = {
        [SB_END_EXACT] = "exact",     [SB_END_TESTED] = "tested", [SB_END_BUDGET] = "budget",
        [SB_END_STOPPED] = "stopped", [SB_END_FAILED] = "failed", [SB_END_CORRECT] = "correct",
    };
    return names[ending];
}

static sb_hypothesis *hypothesis_of(const run *r) {
    return r->plan->learner->hypothesis(r->learner);
}

static bool has_concluded(const run *r) {
    return r->plan->learner->concluded && r->plan->learner->concluded(r->learner);
}

static sb_status ask_equivalence(run *r) {
    if (r->outcome->tally.counts.equivalence >= r->oracle->task->rules.equivalence_budget)
        return SB_BUDGET;
    sb_hypothesis *hypothesis = hypothesis_of(r);
    SB_TRY(sb_oracle_compare(r->oracle, hypothesis, &r->verdict));
    sb_hypothesis_settle(hypothesis);
    return SB_OK;
}

static bool has_own_search(const sb_plan *plan) {
    return plan->learner->search && !plan->tester;
}

static sb_status test(run *r) {
    if (has_own_search(r->plan))
        return r->plan->learner->search(r->learner, &r->verdict);
    if (!sb_kind_is_automaton(r->oracle->task->signature.kind))
        return SB_BUDGET;
    return sb_tester_search(r->tester, &hypothesis_of(r)->machine, &r->verdict);
}

/* By equivalence queries while they last, and then by tests. */
static sb_status seek_counterexample(run *r) {
    if (r->asks_equivalence) {
        sb_status status = ask_equivalence(r);
        if (status != SB_BUDGET)
            return status;
        r->asks_equivalence = false;
    }
    const sb_counts *counts = &r->outcome->tally.counts, before = *counts;
    sb_status status = test(r);
    uint64_t asked = counts->membership - before.membership;
    r->outcome->testing += asked;
    r->outcome->testing_cost += sb_counts_cost(counts) - sb_counts_cost(&before);
    r->idle_searches = asked ? 0 : r->idle_searches + 1;
    if (status == SB_OK && r->verdict.equal) {
        r->outcome->passed = asked;
        r->outcome->covered = sb_tester_covered(r->tester, &hypothesis_of(r)->machine);
    } else if (status == SB_BUDGET && !has_own_search(r->plan)) {
        r->outcome->passed = asked; /* a tester that finds a mistake gives SB_OK */
    }
    return status;
}

/* A word that the hypothesis gets right would send a learner round for ever. */
static sb_status refine(run *r) {
    const sb_machine *machine = &hypothesis_of(r)->machine;
    sb_word word = sb_word_of(&r->verdict.counterexample), answer = sb_word_of(&r->verdict.answer);
    if (!sb_refutes(machine, &word, &answer))
        return sb_fail(r->oracle->error, SB_INVALID,
                       "the teacher's counterexample is a word that the hypothesis gets right");
    r->has_counterexample = true;
    r->outcome->tally.finds++;
    return r->plan->learner->refine(r->learner, word, answer);
}

static bool has_stopped(const run *r) {
    return r->outcome->ending == SB_END_STOPPED || r->outcome->ending == SB_END_CORRECT;
}

static sb_status check_in(const run *r) {
    const sb_plan *plan = r->plan;
    SB_TRY(sb_stop_check(plan->watch.stop, r->oracle->error));
    if (plan->on_hypothesis &&
        !plan->on_hypothesis(plan->watch.context, &hypothesis_of(r)->machine, &r->outcome->tally))
        r->outcome->ending = SB_END_STOPPED;
    if (plan->until_correct && plan->until_correct(plan->target, &hypothesis_of(r)->machine))
        r->outcome->ending = SB_END_CORRECT;
    return SB_OK;
}

/* A stop has to unwind the learner's step; `drive` then takes it for the normal end that it is. */
static sb_status checkpoint(void *context) {
    const run *r = context;
    SB_TRY(check_in(r));
    return has_stopped(r) ? SB_INTERRUPTED : SB_OK;
}

/* A last word from the learner must not pass for the hypothesis that the teacher accepted. */
static sb_status finish(run *r) {
    r->outcome->ending = r->asks_equivalence ? SB_END_EXACT : SB_END_TESTED;
    if (!r->plan->learner->finish)
        return SB_OK;
    sb_machine accepted = sb_machine_copy(&hypothesis_of(r)->machine);
    sb_status status = r->plan->learner->finish(r->learner);
    if (r->asks_equivalence &&
        sb_machines_differ(&accepted, &hypothesis_of(r)->machine, &r->verdict.counterexample)) {
        r->outcome->ending = SB_END_TESTED;
        r->outcome->refuted = true;
    }
    sb_machine_free(&accepted);
    return status;
}

/* After a search that found nothing. A run that goes on until it is correct doubles its effort,
 * unless the tester has run out of new words. */
static bool tries_harder(run *r) {
    if (!r->plan->until_correct || r->asks_equivalence || r->idle_searches >= MOST_IDLE_SEARCHES)
        return false;
    r->outcome->passed = r->outcome->covered = 0;
    sb_tester_set_effort(r->tester, r->effort *= 2);
    return true;
}

static sb_status iterate(run *r) {
    SB_TRY(r->plan->learner->start(r->learner));
    for (;;) {
        SB_TRY(check_in(r));
        if (has_stopped(r))
            return SB_OK;
        if (has_concluded(r)) {
            r->outcome->ending = SB_END_TESTED;
            return SB_OK;
        }
        r->has_counterexample = false;
        SB_TRY(seek_counterexample(r));
        if (r->plan->narrator)
            sb_explain_verdict(r->plan->narrator, &r->verdict, r->asks_equivalence);
        if (!r->verdict.equal)
            SB_TRY(refine(r));
        else if (!tries_harder(r))
            return finish(r);
    }
}

static bool is_refuted(const run *r) {
    return r->has_counterexample &&
           !sb_machine_agrees(&hypothesis_of(r)->machine, sb_word_of(&r->verdict.counterexample),
                              sb_word_of(&r->verdict.answer));
}

/* With the membership queries spent, one equivalence query can still say how the run ended. */
static sb_status end_on_budget(run *r) {
    if (r->outcome->ending == SB_END_EXACT)
        return SB_OK;
    r->outcome->ending = SB_END_BUDGET;
    if (!r->asks_equivalence || has_concluded(r) || is_refuted(r))
        return SB_OK;
    r->has_counterexample = false;
    sb_status status = ask_equivalence(r);
    if (status == SB_OK && r->verdict.equal)
        r->outcome->ending = SB_END_EXACT;
    r->has_counterexample = status == SB_OK && !r->verdict.equal;
    return status == SB_BUDGET ? SB_OK : status;
}

static bool may_run_tester(const sb_plan *plan, const sb_task *task) {
    return sb_kind_is_automaton(task->signature.kind) && !plan->learner->tests_itself &&
           (plan->tester || task->rules.equivalence_budget != SB_UNLIMITED);
}

static void create_learner(run *r, sb_oracle *counter) {
    sb_oracle *oracle = sb_tester_oracle(r->tester);
    r->learner = r->plan->learner->create(&(sb_learner_setup){
        .oracle = oracle,
        .uncached = may_run_tester(r->plan, oracle->task) ? oracle : counter,
        .key = sb_key_derive(&r->key, "learner", 0),
        .equivalence = r->asks_equivalence,
        .tester = r->tester,
        .settings = r->plan->settings,
        .checkpoint = checkpoint,
        .context = r,
    });
    if (r->plan->narrator)
        sb_narrator_watch(r->plan->narrator, r->plan->learner, r->learner);
}

/* States that only the counterexample in hand tells apart would all merge, as a lock's do. So the
 * model of an interrupted run is then made to agree with it. */
static sb_machine final_model(run *r, sb_status status) {
    sb_machine last = sb_machine_copy(&hypothesis_of(r)->machine);
    r->plan->learner->free(r->learner);
    sb_machine minimal = sb_machine_minimal(&last);
    if (status == SB_INTERRUPTED && r->outcome->refuted && sb_kind_is_automaton(last.kind) &&
        minimal.size < last.size) {
        sb_graft(&last, sb_word_of(&r->verdict.counterexample), sb_word_of(&r->verdict.answer));
        r->outcome->refuted = false;
        sb_machine_free(&minimal);
        minimal = sb_machine_minimal(&last);
    }
    sb_machine_free(&last);
    return minimal;
}

static sb_status drive(run *r, sb_oracle *counter) {
    sb_outcome *outcome = r->outcome;
    double start = sb_seconds();
    create_learner(r, counter);
    sb_status status = iterate(r);
    if (status == SB_BUDGET)
        status = end_on_budget(r);
    else if (has_stopped(r))
        status = SB_OK;
    outcome->seconds = sb_seconds() - start;
    if (status != SB_OK)
        outcome->ending = status == SB_INTERRUPTED ? SB_END_STOPPED : SB_END_FAILED;
    outcome->refuted |= is_refuted(r);
    outcome->hypothesis = final_model(r, status);
    return status;
}

sb_status sb_check_tester(const sb_plan *plan, const sb_task *task, sb_error *error) {
    if (plan->tester && !sb_kind_is_automaton(task->signature.kind))
        return sb_fail(error, SB_INVALID, "a tester is for automata, and this target is %s %s",
                       sb_kinds[task->signature.kind].article, sb_kind_title(task->signature.kind));
    if (plan->tester && plan->learner->tests_itself)
        return sb_fail(error, SB_INVALID, "`%s` has its own tests, and takes no tester",
                       plan->learner->name);
    return SB_OK;
}

sb_status sb_learn(const sb_plan *plan, sb_oracle *teacher, sb_outcome *outcome) {
    *outcome = (sb_outcome){.ending = SB_END_FAILED};
    sb_oracle *counter = sb_counter_new(teacher, &outcome->tally, &plan->watch);
    sb_oracle *paid = plan->narrator ? sb_narrator_meter(plan->narrator, counter) : counter;
    sb_oracle *cache = plan->no_cache ? NULL : sb_cache_new(paid);
    sb_oracle *top = cache ? cache : paid;
    run r = {.plan = plan,
             .outcome = outcome,
             .oracle =
                 plan->narrator ? sb_narrator_listen(plan->narrator, top, &outcome->tally) : top,
             .key = sb_key_from_seed(plan->seed),
             .asks_equivalence = teacher->task->rules.equivalence_budget && !plan->tester &&
                                 !plan->learner->tests_itself};
    r.tester = sb_tester_new(plan->tester, r.oracle, sb_key_derive(&r.key, "tester", 0));
    r.effort = plan->effort ? plan->effort : 1;
    sb_tester_set_effort(r.tester, r.effort);
    sb_tester_set_watch(r.tester, &plan->watch);
    sb_tester_set_jobs(r.tester, plan->jobs);
    sb_status status = drive(&r, counter);
    sb_tester_free(r.tester);
    sb_verdict_free(&r.verdict);
    if (cache)
        cache->free(cache);
    counter->free(counter);
    return status;
}
