/* Learn-Automaton: Kearns and Vazirani, "An Introduction to Computational Learning Theory" (1994),
 * as section 3 of Nakamura (2005) describes it. Each hypothesis is built anew from the tree, and a
 * counterexample's prefixes are sifted one after another.
 *
 * For n states, k symbols and counterexamples of up to c symbols, it asks at most n equivalence
 * queries and O(kn^2 + cn^2) different membership queries.
 *
 * Where the book leaves a choice: a counterexample gives one state, even if the next hypothesis is
 * still wrong on it. A prefix is sifted only until it parts from the hypothesis. The rest is as in
 * kv.c. Every transition is sifted again for each new state, so its time is at least quadratic. */
#include "common/learn/published/automata/kv_classic.h"

#include "common/learn/explain/automata.h"

/* Sifts a prefix for as long as it follows the path to the leaf of `state`. `*parting` becomes the
 * node where it leaves that path, or SB_NONE if it reaches the leaf. */
static sb_status sift_towards(sb_sifter *sifter, sb_word prefix, uint32_t state, sb_ids *path,
                              uint32_t *parting) {
    const sb_tree *tree = &sifter->tree;
    path->count = 0;
    for (uint32_t node = tree->leaves.items[state]; node != SB_ROOT;
         node = sb_tree_at(tree, node)->parent)
        sb_vec_push(path, node);
    *parting = SB_NONE;
    while (path->count && *parting == SB_NONE) {
        const sb_tree_node *next = sb_tree_at(tree, sb_vec_pop(path));
        sb_word suffix = sb_tree_suffix(tree, next->parent);
        sb_pose_word(&sifter->conjecture, prefix, suffix);
        SB_TRY(sb_ask_posed(&sifter->conjecture));
        if (sb_outcome_of(&sifter->conjecture, 0, suffix.length) != next->outcome)
            *parting = next->parent;
    }
    SB_EXPLAIN(
        sifter->conjecture.oracle,
        "The hypothesis takes the prefix %s to the state %s, and sifting it %s.",
        sb_input_text(&sifter->conjecture, prefix), sb_state_text(&sifter->conjecture, state),
        *parting == SB_NONE ? "agrees" : "does not, so the prefix before it hides a new state");
    return SB_OK;
}

/* Finds the shortest prefix on which the tree and the hypothesis part, and the node where they do.
 * If they never do, it is the whole word, which can only be a Mealy machine's wrong output. */
static sb_status find_parting(sb_sifter *sifter, sb_word word, size_t *length, uint32_t *parting) {
    const sb_machine *machine = &sifter->conjecture.hypothesis.machine;
    size_t last = word.length - sb_labels_transitions(&sifter->conjecture);
    uint32_t state = machine->start;
    sb_ids path = {0};
    sb_status status = SB_OK;
    *parting = SB_NONE;
    for (*length = 0; status == SB_OK && *parting == SB_NONE && *length < last;) {
        state = sb_machine_next(machine, state)[word.symbols[(*length)++]];
        status = sift_towards(sifter, sb_word_prefix(word, *length), state, &path, parting);
    }
    if (*parting == SB_NONE)
        *length = word.length;
    sb_vec_free(&path);
    return status;
}

static sb_status split(sb_sifter *sifter, sb_word access, sb_word suffix) {
    sb_conjecture *conjecture = &sifter->conjecture;
    return sb_sifter_split(sifter, sb_machine_run(&conjecture->hypothesis.machine, 0, access),
                           sb_prefixes_extend(&conjecture->strings, SB_EMPTY_PREFIX, access),
                           suffix);
}

sb_status sb_classic_update_tree(sb_sifter *sifter, sb_word counterexample) {
    /* A DFA's first counterexample is an access string, told from the start by the empty string. */
    if (!sb_labels_transitions(&sifter->conjecture) && sb_tree_is_leaf(&sifter->tree, SB_ROOT))
        return split(sifter, counterexample, (sb_word){0});

    size_t length;
    uint32_t parting;
    SB_TRY(find_parting(sifter, counterexample, &length, &parting));
    if (!length)
        return sb_contradiction(sifter->conjecture.oracle);

    /* The prefix one symbol shorter reaches a new state. That symbol, then the string at which the
     * two parted, tells it from the state that the hypothesis took it for. */
    sb_symbols suffix = {0};
    sb_vec_push(&suffix, counterexample.symbols[length - 1]);
    if (parting != SB_NONE)
        sb_symbols_add(&suffix, sb_tree_suffix(&sifter->tree, parting));
    sb_status status =
        split(sifter, sb_word_prefix(counterexample, length - 1), sb_word_of(&suffix));
    sb_vec_free(&suffix);
    return status;
}

static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    (void)answer;
    SB_TRY(sb_classic_update_tree(learner, counterexample));
    sb_sifter_reopen_all(learner);
    return sb_sifter_close(learner);
}

const sb_learner sb_learner_kv_classic = {
    .name = "kv-classic",
    .summary = "a classification tree, from which each hypothesis is built anew",
    .bounds = "at most n equivalence and O(kn^2 + cn^2) membership queries",
    .source = "Kearns and Vazirani 1994 (Learn-Automaton); Nakamura 2005, section 3",
    .kinds = SB_FOR_AUTOMATA,
    .create = sb_sifter_create,
    .start = sb_sifter_start_bare,
    .refine = refine,
    .hypothesis = sb_conjecture_hypothesis,
    .show = sb_sifter_show,
    .free = sb_sifter_destroy,
};
