/* L1 and L2 of Balle, "Implementing Kearns-Vazirani algorithm for learning DFA only with membership
 * queries" (2010): Learn-Automaton behind a cache, with equivalence queries simulated in two
 * layers. The first confronts the hypothesis with every cached answer; the second samples words,
 * uniformly in L1 and by the tree's heights in L2 (test/sampling.c).
 *
 * They ask no equivalence queries, so the result is likely right but not certainly so.
 *
 * Where the paper leaves a choice: the first layer takes the earliest cached word that refutes the
 * hypothesis. The second gives up after the testers' usual number of tests (test/tester.h). A
 * counterexample gives one state. Every hypothesis meets the whole cache, so the time is at least
 * quadratic. */
#include "common/learn/explain/automata.h"
#include "common/learn/published/automata/kv_classic.h"
#include "common/learn/test/tester.h"

#include <assert.h>

typedef struct {
    sb_sifter sifter;
    sb_tester *tester;
} balle;

static void *create(const sb_learner_setup *setup, const char *sampler) {
    sb_tester_choice choice;
    sb_status status = sb_tester_parse(sampler, &choice, setup->oracle->error);
    assert(status == SB_OK);
    (void)status;
    balle *self = sb_alloc(1, sizeof *self);
    self->tester = sb_tester_new(&choice, setup->oracle, setup->key);
    self->sifter = sb_sifter_new(sb_tester_oracle(self->tester));
    sb_tester_show_tree(self->tester, &self->sifter.tree);
    return self;
}

static void *create_l1(const sb_learner_setup *setup) {
    return create(setup, "balle1");
}

static void *create_l2(const sb_learner_setup *setup) {
    return create(setup, "balle2");
}

/* Behind a cache, sifting every transition again would ask nothing that this does not. */
static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    (void)answer;
    SB_TRY(sb_classic_update_tree(learner, counterexample));
    return sb_sifter_close(learner);
}

static sb_status search(void *learner, sb_verdict *verdict) {
    balle *self = learner;
    return sb_tester_search(self->tester, &self->sifter.conjecture.hypothesis.machine, verdict);
}

static void destroy(void *learner) {
    sb_tester_free(((balle *)learner)->tester);
    sb_sifter_destroy(learner);
}

#define BALLE_LEARNER                                                                              \
    .bounds = "no equivalence queries; kv-classic's membership queries, and the samples",          \
    .kinds = SB_FOR(SB_DFA), .tests_itself = true, .start = sb_sifter_start_bare,                  \
    .refine = refine, .search = search, .hypothesis = sb_conjecture_hypothesis,                    \
    .show = sb_sifter_show, .free = destroy

const sb_learner sb_learner_balle1 = {
    .name = "balle1",
    .summary = "kv-classic, with counterexamples from its cache and from uniform samples",
    .source = "Balle 2010, L1",
    .create = create_l1,
    BALLE_LEARNER,
};

const sb_learner sb_learner_balle2 = {
    .name = "balle2",
    .summary = "kv-classic, with counterexamples from its cache and from weighted random walks",
    .source = "Balle 2010, L2",
    .create = create_l2,
    BALLE_LEARNER,
};
