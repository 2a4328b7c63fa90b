/* Adds each round trip to the tally, and gives the caller's watch its turn. */
#include "common/oracle/counter.h"

#include "common/base/clock.h"

typedef struct {
    sb_oracle oracle;
    sb_tally *tally;
    sb_watch watch;
} counter;

static sb_status check_stop(const counter *self) {
    SB_TRY(sb_stop_check(self->watch.stop, self->oracle.error));
    return SB_OK;
}

static sb_status end_round_trip(counter *self, sb_status status) {
    self->tally->round_trips++;
    if (status != SB_OK || !self->watch.progress)
        return status;
    return self->watch.progress(self->watch.context, self->tally);
}

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    counter *self = (counter *)oracle;
    sb_words_clear(answers);
    SB_TRY(check_stop(self));
    if (!sb_words_count(words))
        return SB_OK;
    sb_status status = sb_oracle_ask(oracle->below, words, answers);
    sb_counts_charge(&self->tally->counts, oracle->task, words, sb_words_count(answers));
    return end_round_trip(self, status);
}

static sb_status equivalence(sb_oracle *oracle, const sb_hypothesis *hypothesis,
                             sb_verdict *verdict) {
    counter *self = (counter *)oracle;
    SB_TRY(check_stop(self));
    double start = sb_seconds();
    sb_status status = sb_oracle_compare(oracle->below, hypothesis, verdict);
    self->tally->equivalence_seconds += sb_seconds() - start;
    self->tally->counts.equivalence += status == SB_OK;
    return end_round_trip(self, status);
}

static void release(sb_oracle *oracle) {
    free(oracle);
}

sb_oracle *sb_counter_new(sb_oracle *below, sb_tally *tally, const sb_watch *watch) {
    counter *self = sb_alloc(1, sizeof *self);
    self->oracle = sb_oracle_filter(below, membership, equivalence, release);
    self->tally = tally;
    self->watch = watch ? *watch : (sb_watch){0};
    return &self->oracle;
}
