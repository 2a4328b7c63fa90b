/* Passes the first counterexample to the guess, and any later one to `kv`. */
#include "common/learn/own/mealy/locksmith.h"

extern const sb_learner sb_learner_kv;

sb_locksmith sb_locksmith_new(const sb_learner_setup *setup) {
    const sb_signature *signature = &setup->oracle->task->signature;
    sb_locksmith smith = {*setup, sb_hypothesis_new(signature->kind, signature->inputs)};
    smith.setup.oracle = setup->uncached; /* a cache of a lock's long words would take n^3 */
    return smith;
}

void sb_locksmith_free(sb_locksmith *smith) {
    if (smith->kv)
        sb_learner_kv.free(smith->kv);
    sb_vec_free(&smith->code);
    sb_vec_free(&smith->outputs);
    sb_hypothesis_free(&smith->guess);
}

static sb_status run_kv(sb_locksmith *smith, sb_word counterexample, sb_word answer) {
    if (!smith->kv) {
        smith->kv = sb_learner_kv.create(&smith->setup);
        SB_TRY(sb_learner_kv.start(smith->kv));
        SB_TRY(
            sb_learner_kv.refine(smith->kv, sb_word_of(&smith->code), sb_word_of(&smith->outputs)));
    }
    return sb_learner_kv.refine(smith->kv, counterexample, answer);
}

sb_status sb_locksmith_refine(sb_locksmith *smith, sb_word counterexample, sb_word answer) {
    if (sb_locksmith_has_taken_over(smith))
        return run_kv(smith, counterexample, answer);
    sb_symbols_set(&smith->code, counterexample);
    sb_symbols_set(&smith->outputs, answer);
    sb_machine guess;
    sb_lock_finding finding;
    sb_status status = sb_lock_guess(smith->setup.oracle, counterexample, answer, &guess, &finding);
    if (finding != SB_LOCK_NONE)
        sb_hypothesis_replace(&smith->guess, sb_machine_minimal(&guess));
    sb_machine_free(&guess);
    if (status != SB_OK || finding == SB_LOCK_NONE ||
        (finding == SB_LOCK_GUESSED &&
         sb_machine_agrees(&smith->guess.machine, counterexample, answer)))
        return status;
    return run_kv(smith, counterexample, answer);
}

sb_hypothesis *sb_locksmith_hypothesis(sb_locksmith *smith) {
    return smith->kv ? sb_learner_kv.hypothesis(smith->kv) : &smith->guess;
}
