/* Fills an observation table, makes it closed and consistent, and reads its hypothesis. */
#include "common/learn/parts/table.h"

#include "common/learn/explain/automata.h"

enum {
    BATCH_SYMBOLS = 1 << 22 /* a larger filling is asked in parts, to bound its memory */
};

static const sb_machine *machine_of(const sb_table *table) {
    return &table->conjecture.hypothesis.machine;
}

static sb_table_row *row_at(const sb_table *table, uint32_t row) {
    return &table->rows.items[row];
}

/* The first row in S that is like this one; SB_NONE if there is none. */
static uint32_t *owner_of(const sb_table *table, uint32_t row) {
    return &table->contents.items[row_at(table, row)->content].owner;
}

static void add_row(sb_table *table) {
    sb_vec_push(&table->rows, (sb_table_row){.extensions = SB_NONE});
    sb_vec_resize(&table->labels, table->rows.count * machine_of(table)->label_width);
}

static void move_to_prefixes(sb_table *table, uint32_t row) {
    row_at(table, row)->extensions = (uint32_t)table->rows.count;
    sb_vec_push(&table->prefixes, row);
    for (uint32_t symbol = 0; symbol < machine_of(table)->inputs; symbol++) {
        sb_prefixes_extend(&table->conjecture.strings, row,
                           (sb_word){&(sb_symbol){(sb_symbol)symbol}, 1});
        add_row(table);
    }
}

void *sb_table_create(size_t size, sb_oracle *oracle, sb_status (*repair)(sb_table *table)) {
    sb_table *table = sb_alloc(1, size);
    *table = (sb_table){.conjecture = sb_conjecture_new(oracle), .repair = repair};
    size_t length = sb_labels_transitions(&table->conjecture);
    for (uint32_t symbol = 0; symbol < machine_of(table)->label_width; symbol++)
        sb_words_add(&table->suffixes, (sb_word){&(sb_symbol){(sb_symbol)symbol}, length});
    sb_vec_push(&table->contents, (sb_table_content){SB_NONE, SB_NONE});
    add_row(table);
    move_to_prefixes(table, 0);
    return table;
}

void sb_table_destroy(void *learner) {
    sb_table *table = learner;
    sb_conjecture_free(&table->conjecture);
    sb_vec_free(&table->rows);
    sb_vec_free(&table->prefixes);
    sb_words_free(&table->suffixes);
    sb_vec_free(&table->labels);
    sb_vec_free(&table->contents);
    sb_map_free(&table->longer);
    free(table);
}

/* Writes answer `index` of the batch into the row's first empty cell. */
static void write_cell(sb_table *table, uint32_t row, size_t index) {
    sb_table_row *cells = row_at(table, row);
    uint32_t column = cells->filled++, label_width = machine_of(table)->label_width;
    if (column < label_width)
        table->labels.items[(size_t)row * label_width + column] =
            sb_words_last(&table->conjecture.answers, index);
    uint32_t outcome =
        sb_outcome_of(&table->conjecture, index, sb_words_at(&table->suffixes, column).length);
    uint32_t *longer = sb_map_at(&table->longer, sb_pair(cells->content, outcome));
    if (*longer == SB_NONE) {
        *longer = (uint32_t)table->contents.count;
        sb_vec_push(&table->contents, (sb_table_content){cells->content, SB_NONE, outcome});
    }
    cells->content = *longer;
}

static sb_status fill_some(sb_table *table) {
    sb_conjecture *conjecture = &table->conjecture;
    size_t columns = sb_words_count(&table->suffixes), index = 0;
    uint32_t end = table->complete;
    for (; end < table->rows.count && conjecture->words.symbols.count < BATCH_SYMBOLS; end++)
        for (size_t column = row_at(table, end)->filled; column < columns; column++)
            sb_pose_string(conjecture, end, sb_words_at(&table->suffixes, column));
    SB_TRY(sb_ask_posed(conjecture));
    for (; table->complete < end; table->complete++)
        while (row_at(table, table->complete)->filled < columns)
            write_cell(table, table->complete, index++);
    if (index)
        SB_EXPLAIN(conjecture->oracle,
                   "Membership queries fill the empty cells: each is a row's word "
                   "followed by a column's.");
    return SB_OK;
}

static sb_status fill_cells(sb_table *table) {
    while (table->complete < table->rows.count)
        SB_TRY(fill_some(table));
    return SB_OK;
}

static sb_status fill(sb_table *table) {
    SB_TRY(fill_cells(table));
    for (size_t i = 0; i < table->prefixes.count; i++) {
        uint32_t *owner = owner_of(table, table->prefixes.items[i]);
        if (*owner == SB_NONE)
            *owner = table->prefixes.items[i];
    }
    return SB_OK;
}

static sb_status add_prefixes(sb_table *table, sb_word word) {
    uint32_t row = 0;
    for (size_t i = 0; i < word.length; i++) {
        row = row_at(table, row)->extensions + word.symbols[i];
        if (row_at(table, row)->extensions == SB_NONE)
            move_to_prefixes(table, row);
    }
    SB_EXPLAIN(table->conjecture.oracle, "The counterexample and all its prefixes join S.");
    return fill(table);
}

static sb_status add_suffix(sb_table *table, sb_word suffix) {
    sb_words_add(&table->suffixes, suffix);
    table->complete = table->closed = 0;
    SB_EXPLAIN(table->conjecture.oracle, "The suffix %s joins E, as a new column.",
               sb_input_text(&table->conjecture, suffix));
    return fill(table);
}

/* Looks through the rows that have their cells, and says whether it moved one. */
static bool move_unclosed_row(sb_table *table) {
    while (table->closed < table->complete && *owner_of(table, table->closed) != SB_NONE)
        table->closed++;
    if (table->closed == table->complete)
        return false;
    *owner_of(table, table->closed) = table->closed;
    move_to_prefixes(table, table->closed);
    SB_EXPLAIN(table->conjecture.oracle,
               "The table is not closed: the row of %s is like no row in S, so it joins S.",
               sb_string_text(&table->conjecture, table->closed));
    return true;
}

sb_status sb_table_close_once(sb_table *table, bool *was_closed) {
    *was_closed = !move_unclosed_row(table);
    return fill_cells(table);
}

sb_status sb_table_close(sb_table *table) {
    while (table->closed < table->rows.count)
        if (!move_unclosed_row(table))
            SB_TRY(fill_cells(table));
    return SB_OK;
}

/* The first column in which two different contents differ. */
static size_t first_difference(const sb_table *table, uint32_t a, uint32_t b) {
    size_t column = sb_words_count(&table->suffixes);
    for (; a != b; column--) {
        a = table->contents.items[a].shorter;
        b = table->contents.items[b].shorter;
    }
    return column;
}

static void explain_inconsistency(const sb_table *table, uint32_t row, sb_symbol symbol,
                                  size_t column) {
    const sb_conjecture *conjecture = &table->conjecture;
    SB_EXPLAIN(conjecture->oracle,
               "The table is not consistent: the rows of %s and %s are alike, but after %s they "
               "differ in column %s.",
               sb_string_text(conjecture, *owner_of(table, row)), sb_string_text(conjecture, row),
               sb_input_text(conjecture, (sb_word){&(sb_symbol){(sb_symbol)symbol}, 1}),
               sb_input_text(conjecture, sb_words_at(&table->suffixes, column)));
}

static bool find_inconsistency(const sb_table *table, sb_symbols *suffix) {
    for (size_t i = 0; i < table->prefixes.count; i++) {
        uint32_t row = table->prefixes.items[i];
        const sb_table_row *mine = row_at(table, row_at(table, row)->extensions);
        const sb_table_row *theirs =
            row_at(table, row_at(table, *owner_of(table, row))->extensions);
        for (uint32_t symbol = 0; symbol < machine_of(table)->inputs; symbol++) {
            if (mine[symbol].content == theirs[symbol].content)
                continue;
            size_t column = first_difference(table, mine[symbol].content, theirs[symbol].content);
            explain_inconsistency(table, row, symbol, column);
            sb_vec_push(suffix, (sb_symbol)symbol);
            sb_symbols_add(suffix, sb_words_at(&table->suffixes, column));
            return true;
        }
    }
    return false;
}

sb_status sb_table_repair_consistency(sb_table *table, bool *was_consistent) {
    sb_symbols suffix = {0};
    *was_consistent = !find_inconsistency(table, &suffix);
    sb_status status = *was_consistent ? SB_OK : add_suffix(table, sb_word_of(&suffix));
    sb_vec_free(&suffix);
    return status;
}

/* The hypothesis of a closed, consistent table has a state for each different row in S. */
static void make_hypothesis(sb_table *table) {
    sb_ids *access = &table->conjecture.access;
    uint32_t *states = sb_alloc(table->rows.count, sizeof *states); /* of the owners */
    access->count = 0;
    for (size_t i = 0; i < table->prefixes.count; i++) {
        uint32_t row = table->prefixes.items[i];
        if (*owner_of(table, row) == row) {
            states[row] = (uint32_t)access->count;
            sb_vec_push(access, row);
        }
    }
    sb_machine machine = sb_machine_new(machine_of(table)->kind, machine_of(table)->inputs);
    sb_machine_resize(&machine, (uint32_t)access->count);
    for (uint32_t state = 0; state < machine.size; state++) {
        uint32_t row = access->items[state];
        for (uint32_t symbol = 0; symbol < machine.inputs; symbol++)
            sb_machine_next(&machine, state)[symbol] =
                states[*owner_of(table, row_at(table, row)->extensions + symbol)];
        for (uint32_t i = 0; i < machine.label_width; i++)
            sb_machine_labels(&machine, state)[i] =
                table->labels.items[(size_t)row * machine.label_width + i];
    }
    sb_hypothesis_replace(&table->conjecture.hypothesis, machine);
    free(states);
    SB_EXPLAIN(table->conjecture.oracle, "The table is closed and consistent, so it gives a "
                                         "hypothesis: one state for each different row in S.");
}

/* A true counterexample must add to the `states` that the last hypothesis had. */
static sb_status conjecture_beyond(sb_table *table, size_t states) {
    SB_TRY(table->repair(table));
    make_hypothesis(table);
    return table->conjecture.access.count > states ? SB_OK
                                                   : sb_contradiction(table->conjecture.oracle);
}

sb_status sb_table_start(void *learner) {
    SB_TRY(fill(learner));
    return conjecture_beyond(learner, 0);
}

sb_status sb_table_refine_by_rows(void *learner, sb_word counterexample, sb_word answer) {
    (void)answer;
    sb_table *table = learner;
    SB_TRY(add_prefixes(table, counterexample));
    return conjecture_beyond(table, table->conjecture.access.count);
}

sb_status sb_table_refine_by_column(sb_table *table, sb_word suffix) {
    SB_TRY(add_suffix(table, suffix));
    return conjecture_beyond(table, table->conjecture.access.count);
}
