/* Moore's partition refinement, keeping the word behind each split. */
#include "common/learn/test/characterise.h"

#include "common/base/names.h"

typedef struct {
    const sb_machine *machine;
    sb_tree tree;
    sb_ids next;    /* the states of a leaf are a linked list, from the leaf's own state */
    sb_ids members; /* of the leaf being split */
    sb_ids outcomes;
    sb_symbols suffix;
    bool never_merges; /* only symbols that keep a leaf's states apart may split it */
} refinement;

static void list_members(refinement *r, uint32_t leaf) {
    r->members.count = 0;
    for (uint32_t s = sb_tree_at(&r->tree, leaf)->state; s != SB_NONE; s = r->next.items[s])
        sb_vec_push(&r->members, s);
    sb_vec_resize(&r->outcomes, r->members.count);
}

static void split(refinement *r, uint32_t leaf) {
    sb_tree_branch(&r->tree, leaf, sb_word_of(&r->suffix));
    for (size_t i = 0; i < r->members.count; i++) {
        uint32_t state = r->members.items[i], outcome = r->outcomes.items[i];
        uint32_t child = sb_tree_child(&r->tree, leaf, outcome);
        if (child == SB_NONE) {
            sb_tree_add_leaf(&r->tree, leaf, outcome, state);
            r->next.items[state] = SB_NONE;
        } else {
            uint32_t *after_head = &r->next.items[sb_tree_at(&r->tree, child)->state];
            r->next.items[state] = *after_head;
            *after_head = state;
            r->tree.leaves.items[state] = child;
        }
    }
}

/* Whether the members differ in a label: acceptance, or the output on `symbol`. */
static bool labels_differ(refinement *r, uint32_t symbol) {
    bool differ = false;
    for (size_t i = 0; i < r->members.count; i++) {
        r->outcomes.items[i] = sb_machine_labels(r->machine, r->members.items[i])[symbol];
        differ |= r->outcomes.items[i] != r->outcomes.items[0];
    }
    r->suffix.count = 0;
    if (sb_kind_labels_transitions(r->machine->kind))
        sb_vec_push(&r->suffix, (sb_symbol)symbol);
    return differ;
}

static uint32_t successor_leaf(const refinement *r, size_t member, uint32_t symbol) {
    return r->tree.leaves.items[sb_machine_next(r->machine, r->members.items[member])[symbol]];
}

/* Whether a string shorter than `length` already parts the members' successors on `symbol`. */
static bool successors_differ(refinement *r, uint32_t symbol, size_t length) {
    const sb_tree *tree = &r->tree;
    uint32_t node = successor_leaf(r, 0, symbol);
    for (size_t i = 1; i < r->members.count; i++)
        node = sb_tree_ancestor(tree, node, successor_leaf(r, i, symbol));
    if (sb_tree_is_leaf(tree, node) || sb_tree_suffix(tree, node).length >= length)
        return false;
    for (size_t i = 0; i < r->members.count; i++)
        r->outcomes.items[i] = sb_tree_outcome_towards(tree, node, successor_leaf(r, i, symbol));
    r->suffix.count = 0;
    sb_vec_push(&r->suffix, (sb_symbol)symbol);
    sb_symbols_add(&r->suffix, sb_tree_suffix(tree, node));
    return true;
}

/* Whether two members go to one state on `symbol`, with one label. */
static bool merges(const refinement *r, uint32_t symbol) {
    sb_map seen = {0};
    bool merged = false;
    for (size_t i = 0; i < r->members.count && !merged; i++) {
        uint32_t state = r->members.items[i];
        uint32_t *known = sb_map_at(&seen, sb_pair(sb_machine_next(r->machine, state)[symbol],
                                                   sb_step_label(r->machine, state, symbol)));
        merged = *known != SB_NONE;
        *known = state;
    }
    sb_map_free(&seen);
    return merged;
}

/* Round 0 splits by labels; round r after it, by words of r symbols. */
static bool can_split(refinement *r, size_t round) {
    uint32_t symbols = round ? r->machine->inputs : r->machine->label_width;
    for (uint32_t symbol = 0; symbol < symbols; symbol++)
        if ((round ? successors_differ(r, symbol, round) : labels_differ(r, symbol)) &&
            !(r->never_merges && r->suffix.count && merges(r, symbol)))
            return true;
    return false;
}

/* Splits the leaves in `unsplit`, and their parts in turn; leaves there those that are still so. */
static void run_round(refinement *r, sb_ids *unsplit, size_t round) {
    size_t kept = 0;
    for (size_t i = 0; i < unsplit->count; i++) {
        uint32_t leaf = unsplit->items[i], first_child = (uint32_t)r->tree.nodes.count;
        list_members(r, leaf);
        if (r->members.count == 1)
            continue;
        if (can_split(r, round))
            split(r, leaf);
        else
            unsplit->items[kept++] = leaf;
        for (uint32_t child = first_child; child < r->tree.nodes.count; child++)
            sb_vec_push(unsplit, child);
    }
    unsplit->count = kept;
}

/* Splits by words of any length, for as long as that splits anything. */
static void run_until_stable(refinement *r, sb_ids *unsplit) {
    for (size_t nodes = 0; nodes < r->tree.nodes.count;) {
        nodes = r->tree.nodes.count;
        run_round(r, unsplit, 0);
        run_round(r, unsplit, SIZE_MAX);
    }
}

static sb_tree refine(const sb_machine *minimal, bool never_merges) {
    refinement r = {.machine = minimal, .tree = sb_tree_new(), .never_merges = never_merges};
    sb_vec_resize(&r.tree.leaves, minimal->size);
    for (uint32_t state = 1; state < minimal->size; state++)
        sb_vec_push(&r.next, state);
    sb_vec_push(&r.next, SB_NONE);

    sb_ids unsplit = {0};
    sb_vec_push(&unsplit, SB_ROOT);
    if (never_merges)
        run_until_stable(&r, &unsplit);
    else
        for (size_t round = 0; unsplit.count; round++)
            run_round(&r, &unsplit, round);

    sb_vec_free(&unsplit);
    sb_vec_free(&r.next);
    sb_vec_free(&r.members);
    sb_vec_free(&r.outcomes);
    sb_vec_free(&r.suffix);
    return r.tree;
}

sb_tree sb_splitting_tree(const sb_machine *minimal) {
    return refine(minimal, false);
}

sb_tree sb_valid_splitting_tree(const sb_machine *minimal) {
    return refine(minimal, true);
}

sb_words sb_characterising_set(const sb_tree *tree) {
    sb_words set = {0};
    sb_names seen = {0};
    for (size_t i = 0; i < sb_words_count(&tree->suffixes); i++) {
        sb_word word = sb_words_at(&tree->suffixes, i);
        uint32_t fresh = seen.count;
        if (sb_names_add_bytes(&seen, word.symbols, word.length * sizeof *word.symbols) == fresh)
            sb_words_add(&set, word);
    }
    if (!seen.count)
        sb_words_end(&set);
    sb_names_free(&seen);
    return set;
}

/* Keeps the states that show what `state` does on the word, and moves them along it. */
static void narrow(const sb_machine *machine, uint32_t state, sb_word word, sb_ids *states,
                   sb_ids *reached) {
    size_t kept = 0;
    for (size_t i = 0; i < states->count; i++) {
        uint32_t own = state, other = reached->items[i];
        bool agrees = sb_kind_labels_transitions(machine->kind) ||
                      machine->labels.items[own] == machine->labels.items[other];
        for (size_t at = 0; at < word.length && agrees; at++) {
            sb_symbol symbol = word.symbols[at];
            agrees = sb_step_label(machine, own, symbol) == sb_step_label(machine, other, symbol);
            own = sb_machine_next(machine, own)[symbol];
            other = sb_machine_next(machine, other)[symbol];
        }
        if (agrees) {
            states->items[kept] = states->items[i];
            reached->items[kept++] = other;
        }
    }
    states->count = reached->count = kept;
}

/* Writes the state's path through Lee and Yannakakis's adaptive sequence, as far as there is one,
 * and leaves in `states` those that it does not tell from this one. */
static void follow_adaptive(const sb_machine *minimal, const sb_tree *valid, uint32_t state,
                            sb_ids *states, sb_symbols *word) {
    sb_ids reached = {0};
    sb_vec_append(&reached, states->items, states->count);
    for (;;) {
        uint32_t node = valid->leaves.items[state];
        for (size_t i = 0; i < reached.count && node != SB_ROOT; i++)
            node = sb_tree_ancestor(valid, node, valid->leaves.items[reached.items[i]]);
        if (sb_tree_is_leaf(valid, node))
            break;
        sb_word suffix = sb_tree_suffix(valid, node);
        sb_symbols_add(word, suffix);
        narrow(minimal, state, suffix, states, &reached);
        state = sb_machine_run(minimal, state, suffix);
    }
    sb_vec_free(&reached);
}

sb_words sb_hybrid_identifiers(const sb_machine *minimal, const sb_tree *tree, const sb_tree *valid,
                               uint32_t state) {
    sb_words words = {0};
    sb_ids others = {0};
    for (uint32_t other = 0; other < minimal->size; other++)
        sb_vec_push(&others, other);
    if (valid)
        follow_adaptive(minimal, valid, state, &others, &words.symbols);
    if (words.symbols.count || others.count == 1)
        sb_words_end(&words);
    bool *listed = sb_alloc(tree->nodes.count, sizeof *listed);
    for (size_t i = 0; i < others.count; i++) {
        uint32_t node =
            sb_tree_ancestor(tree, tree->leaves.items[state], tree->leaves.items[others.items[i]]);
        if (others.items[i] != state && !listed[node])
            sb_words_add(&words, sb_tree_suffix(tree, node));
        listed[node] = true;
    }
    free(listed);
    sb_vec_free(&others);
    return words;
}
