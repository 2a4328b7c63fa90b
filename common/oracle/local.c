/* Answers from a target through the teacher, within the budgets of its rules. */
#include "common/oracle/local.h"

typedef struct {
    sb_oracle oracle;
    const sb_target *target;
    sb_cursor cursor;
    sb_equivalence_state equivalence;
    sb_counts counts;
} local;

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    local *self = (local *)oracle;
    sb_words_clear(answers);
    SB_TRY(sb_teacher_check(oracle->task, &self->cursor, words, oracle->error));
    size_t afforded = sb_counts_afford(&self->counts, oracle->task, words);
    sb_teacher_answer(self->target, &self->cursor, words, afforded, answers);
    sb_counts_charge(&self->counts, oracle->task, words, afforded);
    if (afforded < sb_words_count(words))
        return sb_rules_refuse(&oracle->task->rules, oracle->error);
    return SB_OK;
}

static sb_status equivalence(sb_oracle *oracle, const sb_hypothesis *hypothesis,
                             sb_verdict *verdict) {
    local *self = (local *)oracle;
    if (self->counts.equivalence >= oracle->task->rules.equivalence_budget)
        return sb_fail(oracle->error, SB_BUDGET, "the rules allow no more equivalence queries");
    sb_teacher_compare(self->target, &self->equivalence, &hypothesis->machine,
                       hypothesis->whole ? NULL : &hypothesis->changed, UINT64_MAX);
    self->counts.equivalence++;
    const sb_verdict *last = &self->equivalence.last;
    verdict->equal = last->equal;
    sb_symbols_set(&verdict->counterexample, sb_word_of(&last->counterexample));
    sb_symbols_set(&verdict->answer, sb_word_of(&last->answer));
    return SB_OK;
}

static void release(sb_oracle *oracle) {
    sb_equivalence_state_free(&((local *)oracle)->equivalence);
    free(oracle);
}

sb_oracle *sb_local_oracle_new(const sb_target *target, const sb_key *target_key, uint64_t seed,
                               sb_error *error) {
    local *self = sb_alloc(1, sizeof *self);
    self->oracle = (sb_oracle){&target->task, error, NULL, membership, equivalence, release};
    self->target = target;
    self->equivalence = sb_equivalence_state_new(target_key, seed);
    return &self->oracle;
}
