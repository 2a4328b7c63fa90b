/* Puts the automaton learners' strings, tables and trees into words for the narrator. */
#include "common/learn/explain/automata.h"

#include "common/base/text.h"
#include "common/learn/parts/sifter.h"
#include "common/learn/parts/table.h"

enum {
    LISTED_TRANSITIONS = 6 /* in one sentence, which should stay readable */
};

static const char *extended_text(const sb_conjecture *conjecture, uint32_t string, sb_word suffix) {
    sb_symbols word = {0};
    sb_prefixes_write(&conjecture->strings, string, &word);
    sb_symbols_add(&word, suffix);
    const char *text = sb_input_text(conjecture, sb_word_of(&word));
    sb_vec_free(&word);
    return text;
}

const char *sb_string_text(const sb_conjecture *conjecture, uint32_t string) {
    return extended_text(conjecture, string, (sb_word){0});
}

const char *sb_state_text(const sb_conjecture *conjecture, uint32_t state) {
    return sb_string_text(conjecture, conjecture->access.items[state]);
}

const char *sb_transitions_text(const sb_conjecture *conjecture, const sb_ids *transitions) {
    uint32_t inputs = conjecture->hypothesis.machine.inputs;
    sb_text list = {0};
    for (size_t i = 0; i < SB_MIN(transitions->count, LISTED_TRANSITIONS); i++) {
        sb_symbol symbol = (sb_symbol)(transitions->items[i] % inputs);
        uint32_t string = conjecture->access.items[transitions->items[i] / inputs];
        sb_text_add(&list, !i ? "" : i + 1 == transitions->count ? " and " : ", ");
        sb_text_add(&list, extended_text(conjecture, string, (sb_word){&symbol, 1}));
    }
    if (transitions->count > LISTED_TRANSITIONS)
        sb_text_printf(&list, " and %zu more", transitions->count - LISTED_TRANSITIONS);
    return sb_step_text(conjecture->oracle->narrator, &list);
}

static const char *outcome_text(const sb_conjecture *conjecture, uint32_t outcome) {
    if (!sb_labels_transitions(conjecture))
        return sb_answer_text(conjecture->oracle->narrator,
                              (sb_word){&(sb_symbol){(sb_symbol)outcome}, 1});
    sb_symbols outputs = {0};
    sb_vec_append(&outputs, sb_names_at(&conjecture->outputs, outcome),
                  sb_names_size(&conjecture->outputs, outcome) / sizeof(sb_symbol));
    const char *text = sb_answer_text(conjecture->oracle->narrator, sb_word_of(&outputs));
    sb_vec_free(&outputs);
    return text;
}

static void show_access(const sb_conjecture *conjecture, sb_narrator *narrator) {
    for (uint32_t state = 0; state < conjecture->access.count; state++)
        sb_show_access(narrator, sb_state_text(conjecture, state));
}

static void show_row(const sb_table *table, uint32_t row, sb_narrator *narrator) {
    const sb_table_row *cells = &table->rows.items[row];
    sb_show_row(narrator, sb_string_text(&table->conjecture, row), cells->extensions != SB_NONE);
    sb_ids outcomes = {0};
    for (uint32_t content = cells->content; outcomes.count < cells->filled;
         content = table->contents.items[content].shorter)
        sb_vec_push(&outcomes, table->contents.items[content].outcome);
    while (outcomes.count)
        sb_show_cell(narrator, outcome_text(&table->conjecture, sb_vec_pop(&outcomes)));
    sb_vec_free(&outcomes);
}

void sb_table_show(void *learner, sb_narrator *narrator) {
    const sb_table *table = learner;
    show_access(&table->conjecture, narrator);
    for (size_t column = 0; column < sb_words_count(&table->suffixes); column++)
        sb_show_column(narrator, sb_word_text(narrator, sb_words_at(&table->suffixes, column)));
    for (size_t i = 0; i < table->prefixes.count; i++)
        show_row(table, table->prefixes.items[i], narrator);
    for (uint32_t row = 0; row < table->rows.count; row++)
        if (table->rows.items[row].extensions == SB_NONE)
            show_row(table, row, narrator);
}

/* These learners only ever add leaves, so a node's number is past its parent's. */
void sb_sifter_show(void *learner, sb_narrator *narrator) {
    const sb_sifter *sifter = learner;
    const sb_conjecture *conjecture = &sifter->conjecture;
    show_access(conjecture, narrator);
    sb_show_tree(narrator, SB_NONE);
    for (uint32_t id = 0; id < sifter->tree.nodes.count; id++) {
        const sb_tree_node *node = sb_tree_at(&sifter->tree, id);
        bool leaf = sb_tree_is_leaf(&sifter->tree, id);
        sb_show_node(narrator,
                     (sb_shown_node){
                         .kind = leaf ? SB_SHOWN_LEAF : SB_SHOWN_TEST,
                         .parent = node->parent,
                         .edge = id == SB_ROOT ? NULL : outcome_text(conjecture, node->outcome),
                         .label = leaf ? sb_state_text(conjecture, node->state)
                                       : sb_word_text(narrator, sb_tree_suffix(&sifter->tree, id)),
                         .row = node->state,
                     });
    }
}
