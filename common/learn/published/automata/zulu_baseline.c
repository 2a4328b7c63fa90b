/* The baseline of the Zulu competition (Combe, de la Higuera and Janodet, 2009), by which budgets
 * are set: Angluin's L*, with a sample of words in place of each equivalence query. The table's
 * cells are cached and the samples are not. When the budget runs out, the last complete hypothesis
 * stands.
 *
 * It asks no equivalence queries, and at most 300 samples for each hypothesis.
 *
 * The samples are Zulu's words for the hypothesis's depth, asked one at a time. The table is
 * repaired by turns: one column for consistency, then one row for closure. */
#include "common/learn/parts/counterexample.h"
#include "common/learn/parts/table.h"
#include "common/model/zulu_word.h"
#include "common/oracle/cache.h"

enum {
    SAMPLES = 300 /* as in the competition's own program */
};

typedef struct {
    sb_table table;
    sb_oracle *cache;
    sb_random random;
    sb_words sample, answer;
} baseline;

static sb_status repair(sb_table *table) {
    for (bool consistent = false, closed = false; !consistent || !closed;) {
        SB_TRY(sb_table_repair_consistency(table, &consistent));
        SB_TRY(sb_table_close_once(table, &closed));
    }
    return SB_OK;
}

static void *create(const sb_learner_setup *setup) {
    sb_oracle *cache = sb_cache_new(setup->uncached);
    baseline *self = sb_table_create(sizeof *self, cache, repair);
    self->cache = cache;
    self->random = sb_random_from(setup->key);
    return self;
}

static void destroy(void *learner) {
    baseline *self = learner;
    self->cache->free(self->cache);
    sb_words_free(&self->sample);
    sb_words_free(&self->answer);
    sb_table_destroy(self);
}

static sb_status search(void *learner, sb_verdict *verdict) {
    baseline *self = learner;
    const sb_machine *machine = &self->table.conjecture.hypothesis.machine;
    uint32_t depth = sb_machine_depth(machine);
    verdict->equal = true;
    for (int drawn = 0; drawn < SAMPLES && verdict->equal; drawn++) {
        sb_words_clear(&self->sample);
        sb_zulu_word(&self->random, machine->inputs, depth, &self->sample.symbols);
        sb_words_end(&self->sample);
        SB_TRY(sb_oracle_ask(self->cache->below, &self->sample, &self->answer));
        sb_find_counterexample(machine, &self->sample, &self->answer, verdict);
    }
    return SB_OK;
}

const sb_learner sb_learner_zulu_baseline = {
    .name = "zulu-baseline",
    .summary = "lstar, with up to 300 sampled words in place of each equivalence query",
    .bounds = "no equivalence queries; lstar's membership queries, and 300 a hypothesis",
    .source = "the Zulu competition, 2010",
    .kinds = SB_FOR_AUTOMATA,
    .tests_itself = true,
    .create = create,
    .start = sb_table_start,
    .refine = sb_table_refine_by_rows,
    .search = search,
    .hypothesis = sb_conjecture_hypothesis,
    .free = destroy,
};
