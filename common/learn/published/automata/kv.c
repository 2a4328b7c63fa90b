/* The modified Learn-Automaton: Kearns and Vazirani's learner with the two changes in section 3.1
 * of Nakamura, "An efficient query learning algorithm for ordered binary decision diagrams" (2005).
 * The hypothesis is updated in place, and counterexamples are analysed by binary search.
 *
 * For n states, k symbols and counterexamples of up to c symbols, it asks at most n equivalence
 * queries and O(kn^2 + n log c) membership queries.
 *
 * Each state has an access string, and is a leaf of a discrimination tree (the paper's
 * classification tree). A transition leads to the leaf that its string sifts to. The learner is no
 * more than that structure, parts/sifter.h. It starts with one state, and the driver hands it
 * counterexamples until there are none.
 *
 * Where the paper leaves a choice: a counterexample is used until the hypothesis gets it right.
 * Open transitions are sifted together, a level a round trip. A Mealy transition's output is read
 * from its first test. If the budget ends, every state that has been found is kept. */
#include "common/learn/explain/automata.h"
#include "common/learn/parts/sifter.h"

static sb_status add_state(void *learner, sb_word counterexample, sb_word answer) {
    sb_sifter *sifter = learner;

    /* Find a transition that reaches a new state, and a distinguishing string that shows it. */
    sb_breakpoint found;
    SB_TRY(sb_find_breakpoint(&sifter->conjecture, counterexample, answer, sb_cut_in_half, &found));

    /* Replace the leaf of the state that it was thought to reach by a node with two leaves. */
    SB_TRY(sb_sifter_split_at(sifter, found));

    /* Put the new test to the edges into the old state, and classify the new state's edges. */
    return sb_sifter_close(sifter);
}

/* One counterexample can show several states. */
static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    return sb_refine_fully(learner, add_state, counterexample, answer);
}

const sb_learner sb_learner_kv = {
    .name = "kv",
    .summary = "a classification tree, updated in place; binary search on counterexamples",
    .bounds = "at most n equivalence and O(kn^2 + n log c) membership queries",
    .source = "Kearns and Vazirani 1994, as modified in Nakamura 2005, section 3.1",
    .kinds = SB_FOR_AUTOMATA,
    .create = sb_sifter_create,
    .start = sb_sifter_start,
    .refine = refine,
    .hypothesis = sb_conjecture_hypothesis,
    .show = sb_sifter_show,
    .free = sb_sifter_destroy,
};
