#include "tests/contract/spy.h"

#include "common/base/hash.h"
#include "tests/support/test.h"

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    spy *self = (spy *)oracle;
    for (size_t i = 0; i < sb_words_count(words); i++) {
        sb_word word = sb_words_at(words, i);
        self->digest = XXH3_64bits_withSeed(word.symbols, word.length * sizeof *word.symbols,
                                            self->digest + sb_words_continues(words, i));
    }
    return sb_oracle_ask(oracle->below, words, answers);
}

static void follow_changes(sb_machine *shadow, const sb_hypothesis *hypothesis) {
    const sb_machine *machine = &hypothesis->machine;
    if (hypothesis->whole) {
        sb_machine_free(shadow);
        *shadow = sb_machine_copy(machine);
        return;
    }
    assert_true(machine->size >= shadow->size); /* a server refuses changes that shrink it */
    sb_machine_resize(shadow, machine->size);
    shadow->start = machine->start;
    for (size_t i = 0; i < hypothesis->changed.count; i++) {
        uint32_t row = hypothesis->changed.items[i];
        memcpy(sb_machine_next(shadow, row), sb_machine_next(machine, row),
               machine->width * sizeof(uint32_t));
        memcpy(sb_machine_labels(shadow, row), sb_machine_labels(machine, row),
               machine->label_width * sizeof(uint32_t));
    }
}

static sb_status equivalence(sb_oracle *oracle, const sb_hypothesis *hypothesis,
                             sb_verdict *verdict) {
    spy *self = (spy *)oracle;
    const sb_signature *signature = &oracle->task->signature;
    assert_ok(sb_signature_check_machine(signature, &hypothesis->machine, oracle->error),
              oracle->error);
    follow_changes(&self->shadow, hypothesis);
    assert_true(sb_machine_identical(&self->shadow, &hypothesis->machine));
    SB_TRY(sb_oracle_compare(oracle->below, hypothesis, verdict));
    self->longest = SB_MAX(self->longest,
                           sb_signature_word_cost(signature, sb_word_of(&verdict->counterexample)));
    return SB_OK;
}

static void release(sb_oracle *oracle) {
    sb_machine_free(&((spy *)oracle)->shadow);
}

spy spy_over(sb_oracle *below) {
    return (spy){sb_oracle_filter(below, membership, equivalence, release), .longest = 1};
}
