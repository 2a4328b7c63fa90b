/* TTT: Isberner, Howar and Steffen, "The TTT algorithm: a redundancy-free approach to active
 * automata learning" (2014). It is `kv`, except that the suffix of a counterexample is only a
 * temporary discriminator. A largest subtree of temporary nodes is a block. Sifting stops at a
 * block, whose root is finalised as soon as one symbol and a final discriminator can split it. So
 * the discriminators stay short, however long the counterexamples are.
 *
 * For n states, k symbols and counterexamples of up to c symbols, it asks at most n equivalence
 * queries and O(kn^2 + n log c) membership queries.
 *
 * Where the paper leaves a choice: a counterexample is used until the hypothesis gets it right. The
 * block with the shortest final discriminator is finalised first. A Mealy transition's output is
 * asked by itself, as in LearnLib. If the budget ends, every state that has been found is kept. The
 * paper's steps repeat work for each new state of a combination lock, so there its time is at least
 * quadratic. */
#include "common/learn/parts/sifter.h"

typedef struct {
    uint32_t state;
    uint32_t leaf, node; /* while its block is rebuilt: where it was, and where it has got to */
} member;

typedef struct {
    sb_sifter sifter;
    sb_ids in_blocks; /* states */
    uint32_t listed;  /* states from this one on have yet to be considered for `in_blocks` */
    SB_VEC(member) members;
    sb_symbols word, answer;
} ttt;

/* The final discriminator `symbol suffix`, where the suffix is that of the node `separator`. With
 * SB_NONE there, the symbol alone: a Mealy machine's outputs on it differ. */
typedef struct {
    uint32_t block, symbol, separator;
    size_t length;
} splitter;

static const sb_machine *machine_of(const ttt *self) {
    return &self->sifter.conjecture.hypothesis.machine;
}

/* The root of the state's block; its leaf, if it is in none. */
static uint32_t block_of(const sb_tree *tree, uint32_t state) {
    uint32_t node = tree->leaves.items[state];
    while (node != SB_ROOT && sb_tree_at(tree, sb_tree_at(tree, node)->parent)->temporary)
        node = sb_tree_at(tree, node)->parent;
    return node;
}

static void list_states_in_blocks(ttt *self) {
    const sb_tree *tree = &self->sifter.tree;
    for (; self->listed < machine_of(self)->size; self->listed++)
        sb_vec_push(&self->in_blocks, self->listed);
    size_t kept = 0;
    for (size_t i = 0; i < self->in_blocks.count; i++)
        if (!sb_tree_is_leaf(tree, block_of(tree, self->in_blocks.items[i])))
            self->in_blocks.items[kept++] = self->in_blocks.items[i];
    self->in_blocks.count = kept;
}

static void list_members(ttt *self, uint32_t block) {
    const sb_tree *tree = &self->sifter.tree;
    self->members.count = 0;
    for (size_t i = 0; i < self->in_blocks.count; i++) {
        uint32_t state = self->in_blocks.items[i];
        if (block_of(tree, state) == block)
            sb_vec_push(&self->members, (member){state, tree->leaves.items[state], block});
    }
}

static uint32_t successor_leaf(const ttt *self, uint32_t state, uint32_t symbol) {
    return self->sifter.tree.leaves.items[sb_machine_next(machine_of(self), state)[symbol]];
}

/* How `symbol` splits the listed members; a length of SIZE_MAX if it does not. */
static splitter try_symbol(const ttt *self, uint32_t block, uint32_t symbol) {
    const sb_tree *tree = &self->sifter.tree;
    const sb_machine *machine = machine_of(self);
    uint32_t first = self->members.items[0].state, node = successor_leaf(self, first, symbol);
    for (size_t i = 1; i < self->members.count; i++) {
        uint32_t state = self->members.items[i].state;
        if (sb_kind_labels_transitions(machine->kind) &&
            sb_machine_labels(machine, state)[symbol] != sb_machine_labels(machine, first)[symbol])
            return (splitter){block, symbol, SB_NONE, 1};
        node = sb_tree_ancestor(tree, node, successor_leaf(self, state, symbol));
    }
    bool is_final = !sb_tree_is_leaf(tree, node) && !sb_tree_at(tree, node)->temporary;
    return (splitter){block, symbol, node,
                      is_final ? 1 + sb_tree_suffix(tree, node).length : SIZE_MAX};
}

/* The shortest, over all blocks. */
static splitter find_splitter(ttt *self) {
    const sb_tree *tree = &self->sifter.tree;
    splitter best = {.length = SIZE_MAX};
    for (size_t i = 0; i < self->in_blocks.count; i++) {
        uint32_t block = block_of(tree, self->in_blocks.items[i]);
        if (sb_tree_at(tree, block)->state != self->in_blocks.items[i])
            continue;
        list_members(self, block);
        for (uint32_t symbol = 0; symbol < machine_of(self)->inputs; symbol++) {
            splitter found = try_symbol(self, block, symbol);
            if (found.length < best.length)
                best = found;
        }
    }
    return best;
}

/* A member's outcome on the final discriminator follows from where its successor is. */
static uint32_t predict(ttt *self, splitter final, uint32_t state) {
    uint32_t outcome = final.separator == SB_NONE
                           ? SB_NONE
                           : sb_tree_outcome_towards(&self->sifter.tree, final.separator,
                                                     successor_leaf(self, state, final.symbol));
    return sb_outcome_before(&self->sifter.conjecture,
                             state * machine_of(self)->inputs + final.symbol, outcome);
}

static void move_down(sb_tree *tree, member *moved, uint32_t outcome) {
    uint32_t child = sb_tree_child(tree, moved->node, outcome);
    moved->node =
        child != SB_NONE ? child : sb_tree_add_leaf(tree, moved->node, outcome, moved->state);
}

/* Where a new leaf holds several members, the temporary discriminator that parted them before
 * parts them again. `block_suffix` is the one that the block's root had. */
static void part_again(ttt *self, uint32_t node, uint32_t block, uint32_t block_suffix) {
    sb_tree *tree = &self->sifter.tree;
    uint32_t old = SB_NONE;
    for (const member *m = self->members.items; m < self->members.items + self->members.count; m++)
        if (m->node == node)
            old = old == SB_NONE ? m->leaf : sb_tree_ancestor(tree, old, m->leaf);
    if (sb_tree_is_leaf(tree, old))
        return;
    sb_tree_at(tree, node)->suffix = old == block ? block_suffix : sb_tree_at(tree, old)->suffix;
    sb_tree_at(tree, node)->temporary = true;
    for (member *m = self->members.items; m < self->members.items + self->members.count; m++)
        if (m->node == node)
            move_down(tree, m, sb_tree_outcome_towards(tree, old, m->leaf));
}

static void finalise(ttt *self, splitter final) {
    sb_tree *tree = &self->sifter.tree;
    list_members(self, final.block);
    uint32_t below = sb_tree_at(tree, final.block)->height + 1;
    uint32_t block_suffix = sb_tree_at(tree, final.block)->suffix;
    uint32_t first_new = (uint32_t)tree->nodes.count;
    sb_ids outcomes = {0};
    for (size_t i = 0; i < self->members.count; i++) {
        sb_vec_push(&outcomes, predict(self, final, self->members.items[i].state));
        sb_tree_detach(tree, sb_tree_above(tree, self->members.items[i].leaf, below));
    }

    self->word.count = 0;
    sb_vec_push(&self->word, (sb_symbol) final.symbol);
    if (final.separator != SB_NONE)
        sb_symbols_add(&self->word, sb_tree_suffix(tree, final.separator));
    sb_tree_branch(tree, final.block, sb_word_of(&self->word));
    sb_tree_at(tree, final.block)->temporary = false;

    for (size_t i = 0; i < outcomes.count; i++)
        move_down(tree, &self->members.items[i], outcomes.items[i]);
    for (uint32_t node = first_new; node < tree->nodes.count; node++)
        part_again(self, node, final.block, block_suffix);
    sb_sifter_reopen(&self->sifter, final.block);
    sb_vec_free(&outcomes);
}

static sb_status split_state(ttt *self, sb_word counterexample, sb_word answer) {
    sb_sifter *sifter = &self->sifter;
    sb_breakpoint found;
    SB_TRY(sb_find_breakpoint(&sifter->conjecture, counterexample, answer, sb_cut_in_half, &found));
    uint32_t old = sb_conjecture_target(&sifter->conjecture, found.transition);
    uint32_t node = sifter->tree.leaves.items[old];
    list_states_in_blocks(self);
    if (block_of(&sifter->tree, old) == node)
        sb_vec_push(&self->in_blocks, old);
    SB_TRY(sb_sifter_split_at(sifter, found));
    sb_tree_at(&sifter->tree, node)->temporary = true;
    return SB_OK;
}

/* Sifts the transitions along the word on through their blocks, to leaves. */
static sb_status determinise(ttt *self, sb_word word) {
    sb_sifter *sifter = &self->sifter;
    uint32_t state = 0;
    for (size_t i = 0; i < word.length; i++) {
        uint32_t transition = state * machine_of(self)->inputs + word.symbols[i];
        while (sifter->node_of.items[transition] != SB_NONE &&
               !sb_tree_is_leaf(&sifter->tree, sifter->node_of.items[transition]))
            SB_TRY(sb_sifter_force(sifter, transition));
        state = sb_conjecture_target(&sifter->conjecture, transition);
    }
    return SB_OK;
}

/* Makes `word` the state's access string and the node's discriminator, with its known answer. */
static sb_status recall(ttt *self, uint32_t state, uint32_t node) {
    sb_conjecture *conjecture = &self->sifter.conjecture;
    sb_pose_state(conjecture, state, sb_tree_suffix(&self->sifter.tree, node));
    sb_symbols_set(&self->word, sb_words_at(&conjecture->words, 0));
    SB_TRY(sb_ask_posed(conjecture));
    sb_symbols_set(&self->answer, sb_words_at(&conjecture->answers, 0));
    return SB_OK;
}

/* With no block to finalise, the hypothesis takes two states of a block for equivalent, and so is
 * wrong on a temporary discriminator from one of them. That is a counterexample. */
static sb_status find_instability(ttt *self) {
    const sb_tree *tree = &self->sifter.tree;
    for (size_t i = 0; i < self->in_blocks.count; i++) {
        uint32_t state = self->in_blocks.items[i], block = block_of(tree, state);
        for (uint32_t node = tree->leaves.items[state]; node != block;) {
            node = sb_tree_at(tree, node)->parent;
            SB_TRY(recall(self, state, node));
            if (!sb_machine_agrees(machine_of(self), sb_word_of(&self->word),
                                   sb_word_of(&self->answer)))
                return SB_OK;
        }
    }
    return sb_contradiction(self->sifter.conjecture.oracle);
}

static sb_status stabilise(ttt *self) {
    SB_TRY(find_instability(self));
    sb_word word = sb_word_of(&self->word), answer = sb_word_of(&self->answer);
    SB_TRY(determinise(self, word));
    return sb_refutes(machine_of(self), &word, &answer) ? split_state(self, word, answer) : SB_OK;
}

static sb_status process(void *learner, sb_word counterexample, sb_word answer) {
    ttt *self = learner;
    SB_TRY(split_state(self, counterexample, answer));
    for (;;) {
        SB_TRY(sb_sifter_close(&self->sifter));
        list_states_in_blocks(self);
        if (!self->in_blocks.count)
            return SB_OK;
        splitter final = find_splitter(self);
        if (final.length == SIZE_MAX)
            SB_TRY(stabilise(self));
        else
            finalise(self, final);
    }
}

static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    return sb_refine_fully(learner, process, counterexample, answer);
}

static void *create(const sb_learner_setup *setup) {
    ttt *self = sb_alloc(1, sizeof *self);
    self->sifter = sb_sifter_new(setup->oracle);
    self->sifter.outputs_apart = true;
    return self;
}

static void destroy(void *learner) {
    ttt *self = learner;
    sb_vec_free(&self->in_blocks);
    sb_vec_free(&self->members);
    sb_vec_free(&self->word);
    sb_vec_free(&self->answer);
    sb_sifter_destroy(self);
}

const sb_learner sb_learner_ttt = {
    .name = "ttt",
    .summary = "a classification tree whose discriminators are kept short",
    .bounds = "at most n equivalence and O(kn^2 + n log c) membership queries",
    .source = "Isberner, Howar and Steffen 2014",
    .kinds = SB_FOR_AUTOMATA,
    .create = create,
    .start = sb_sifter_start,
    .refine = refine,
    .hypothesis = sb_conjecture_hypothesis,
    .free = destroy,
};
