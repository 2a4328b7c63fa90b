/* Grows an observation tree by queries, and searches it for apartness and conflicts. */
#include "common/learn/parts/observations.h"

sb_word sb_observations_follow(const sb_observations *tree, uint32_t *node, sb_word word) {
    size_t known = 0;
    for (; known < word.length; known++) {
        uint32_t child = sb_observations_child(tree, *node, word.symbols[known]);
        if (child == SB_NONE)
            break;
        *node = child;
    }
    return sb_word_from(word, known);
}

/* `outputs` may start earlier than the new symbols. */
static uint32_t grow(sb_observations *tree, uint32_t node, sb_word fresh, sb_word outputs) {
    outputs = sb_word_from(outputs, outputs.length - fresh.length);
    for (size_t i = 0; i < fresh.length; i++) {
        sb_vec_push(&tree->links, {.parent = node});
        node = sb_prefix_tree_add(&tree->known, node, fresh.symbols[i], outputs.symbols[i]);
    }
    return node;
}

uint32_t sb_observations_add(sb_observations *tree, sb_word word, sb_word outputs) {
    uint32_t node = 0;
    sb_word fresh = sb_observations_follow(tree, &node, word);
    return grow(tree, node, fresh, outputs);
}

static void spell_into(const sb_observations *tree, uint32_t node, size_t length, bool outputs,
                       sb_symbol *cells) {
    while (length--) {
        const sb_prefix_node *step = sb_observation_at(tree, node);
        cells[length] = outputs ? step->label : step->symbol;
        node = tree->links.items[node].parent;
    }
}

void sb_observations_spell(const sb_observations *tree, uint32_t ancestor, uint32_t node,
                           sb_symbols *word, sb_symbols *outputs) {
    size_t length = 0;
    for (uint32_t at = node; at != ancestor; at = tree->links.items[at].parent)
        length++;
    if (word)
        spell_into(tree, node, length, false, sb_vec_extend(word, length));
    if (outputs)
        spell_into(tree, node, length, true, sb_vec_extend(outputs, length));
}

sb_status sb_observe(sb_observations *tree, uint32_t *node, sb_word word) {
    sb_word fresh = sb_observations_follow(tree, node, word);
    if (!fresh.length)
        return SB_OK;
    sb_words_clear(&tree->words);
    if (*node != tree->live)
        sb_observations_spell(tree, 0, *node, &tree->words.symbols, NULL);
    sb_words_add(&tree->words, fresh);
    if (*node == tree->live)
        sb_words_mark_continued(&tree->words);
    SB_TRY(sb_oracle_ask(tree->oracle.below, &tree->words, &tree->answers));
    *node = tree->live = grow(tree, *node, fresh, sb_words_at(&tree->answers, 0));
    return SB_OK;
}

sb_status sb_observe_batch(sb_observations *tree) {
    if (!sb_words_count(&tree->words))
        return SB_OK;
    tree->live = SB_NONE;
    SB_TRY(sb_oracle_ask(tree->oracle.below, &tree->words, &tree->answers));
    for (size_t i = 0; i < sb_words_count(&tree->words); i++)
        sb_observations_add(tree, sb_words_at(&tree->words, i), sb_words_at(&tree->answers, i));
    return SB_OK;
}

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_observations *tree = (sb_observations *)oracle;
    sb_words_clear(answers);
    for (size_t i = 0; i < sb_words_count(words); i++) {
        uint32_t node = 0;
        SB_TRY(sb_observe(tree, &node, sb_words_at(words, i)));
        sb_observations_spell(tree, 0, node, NULL, &answers->symbols);
        sb_words_end(answers);
    }
    return SB_OK;
}

sb_observations sb_observations_over(sb_oracle *below) {
    sb_observations tree = {.oracle = sb_oracle_filter(below, membership, NULL, NULL),
                            .known = sb_prefix_tree_new(below->task->signature.inputs, 0),
                            .live = SB_NONE};
    sb_vec_push(&tree.links, {.parent = SB_NONE});
    return tree;
}

void sb_observations_free(sb_observations *tree) {
    sb_prefix_tree_free(&tree->known);
    sb_vec_free(&tree->links);
    sb_words_free(&tree->words);
    sb_words_free(&tree->answers);
    sb_vec_free(&tree->witness);
    sb_vec_free(&tree->pairs);
}

uint32_t sb_observations_time(sb_observations *tree) {
    sb_observation_links *links = tree->links.items;
    uint32_t now = (uint32_t)tree->links.count;
    for (; tree->time < now; tree->time++)
        for (uint32_t at = tree->time; at != SB_NONE && links[at].grown < now;
             at = links[at].parent)
            links[at].grown = now;
    return now;
}

uint32_t sb_observations_apart(sb_observations *tree, uint32_t a, uint32_t b, uint32_t since) {
    sb_observations_time(tree);
    const sb_observation_links *links = tree->links.items;
    const sb_prefix_node *nodes = tree->known.nodes.items;
    tree->pairs.count = 0;
    sb_node_pair pair = {a, b};
    for (size_t next = 0;; pair = tree->pairs.items[next++]) {
        tree->steps++;
        for (uint32_t mine = nodes[pair.node].first_child; mine != SB_NONE;
             mine = nodes[mine].sibling) {
            uint32_t theirs = sb_observations_child(tree, pair.other, nodes[mine].symbol);
            if (theirs == SB_NONE || SB_MAX(links[mine].grown, links[theirs].grown) <= since)
                continue;
            if (nodes[mine].label != nodes[theirs].label)
                return mine;
            sb_vec_push(&tree->pairs, (sb_node_pair){mine, theirs});
        }
        if (next == tree->pairs.count)
            return SB_NONE;
    }
}

sb_status sb_observe_witness(sb_observations *tree, uint32_t *node, uint32_t a, uint32_t b) {
    tree->witness.count = 0;
    sb_observations_spell(tree, a, sb_observations_apart(tree, a, b, 0), &tree->witness, NULL);
    return sb_observe(tree, node, sb_word_of(&tree->witness));
}

uint32_t sb_observations_conflict(sb_observations *tree, const sb_machine *machine) {
    const sb_prefix_node *nodes = tree->known.nodes.items;
    tree->pairs.count = 0;
    sb_vec_push(&tree->pairs, (sb_node_pair){0, machine->start});
    for (size_t next = 0; next < tree->pairs.count; next++) {
        sb_node_pair pair = tree->pairs.items[next];
        tree->steps++;
        for (uint32_t child = nodes[pair.node].first_child; child != SB_NONE;
             child = nodes[child].sibling) {
            sb_symbol symbol = nodes[child].symbol;
            if (sb_machine_labels(machine, pair.other)[symbol] != nodes[child].label)
                return child;
            sb_vec_push(&tree->pairs,
                        (sb_node_pair){child, sb_machine_next(machine, pair.other)[symbol]});
        }
    }
    return SB_NONE;
}
