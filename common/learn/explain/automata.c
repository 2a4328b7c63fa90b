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

/* The edges as far as sifting has got. The learner writes one down only a round after it arrives.
 */
typedef struct {
    const sb_sifter *sifter;
    sb_machine machine;
    bool *pending; /* by transition */
} sketch;

static bool is_below(const sb_tree *tree, uint32_t state, uint32_t node) {
    return sb_tree_ancestor(tree, tree->leaves.items[state], node) == node;
}

/* The transition by which a state's access string ends; SB_NONE for the empty one. `*is_own` tells
 * whether that transition's string is the access string itself. */
static uint32_t last_transition(const sketch *self, uint32_t state, bool *is_own) {
    const sb_conjecture *conjecture = &self->sifter->conjecture;
    sb_symbols word = {0}, source = {0};
    uint32_t transition = SB_NONE;
    sb_prefixes_write(&conjecture->strings, conjecture->access.items[state], &word);
    if (word.count) {
        sb_symbol symbol = sb_vec_pop(&word);
        uint32_t from = sb_machine_run(&self->machine, 0, sb_word_of(&word));
        sb_prefixes_write(&conjecture->strings, conjecture->access.items[from], &source);
        transition = from * self->machine.inputs + symbol;
    }
    *is_own = sb_word_equal(sb_word_of(&word), sb_word_of(&source));
    sb_vec_free(&word);
    sb_vec_free(&source);
    return transition;
}

static void place_open_edges(sketch *self) {
    const sb_sifter *sifter = self->sifter;
    for (size_t i = 0; i < sifter->open.count; i++) {
        uint32_t transition = sifter->open.items[i], node = sifter->node_of.items[transition];
        if (node == SB_NONE)
            continue;
        self->pending[transition] = !sb_tree_is_leaf(&sifter->tree, node);
        if (!is_below(&sifter->tree, self->machine.next.items[transition], node))
            self->machine.next.items[transition] = sb_tree_at(&sifter->tree, node)->state;
    }
}

/* A state that has just been split off is drawn where its access string leads. If that is a
 * counterexample's prefix, and no transition's own string, sifting has yet to confirm the edge. */
static void lead_to_newest(sketch *self) {
    uint32_t state = self->machine.size - 1;
    for (bool is_own = false; !is_own;) {
        uint32_t transition = last_transition(self, state, &is_own);
        if (transition == SB_NONE || !self->pending[transition] ||
            self->machine.next.items[transition] == state ||
            !is_below(&self->sifter->tree, state, self->sifter->node_of.items[transition]))
            return;
        self->machine.next.items[transition] = state;
        self->pending[transition] = !is_own;
    }
}

static void show_edges(const sb_sifter *sifter, sb_narrator *narrator) {
    const sb_machine *machine = &sifter->conjecture.hypothesis.machine;
    sketch self = {sifter, sb_machine_copy(machine), sb_alloc(machine->next.count, sizeof(bool))};
    uint32_t inputs = machine->inputs;
    place_open_edges(&self);
    if (!sifter->moving.count)
        lead_to_newest(&self);
    for (uint32_t i = 0; i < machine->next.count; i++)
        sb_show_edge(narrator, i / inputs, i % inputs, self.machine.next.items[i], self.pending[i]);
    for (size_t i = 0; i < sifter->moving.count; i++)
        sb_show_sifted(narrator, sifter->moving.items[i] / inputs,
                       sifter->moving.items[i] % inputs);
    sb_machine_free(&self.machine);
    free(self.pending);
}

/* These learners only ever add leaves, so a node's number is past its parent's. */
void sb_sifter_show(void *learner, sb_narrator *narrator) {
    const sb_sifter *sifter = learner;
    const sb_conjecture *conjecture = &sifter->conjecture;
    show_access(conjecture, narrator);
    show_edges(sifter, narrator);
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
