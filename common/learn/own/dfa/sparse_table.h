/* A sparse observation table: every answer that a DFA learner has had, by row and suffix, and the
 * states that it knows. Unlike L*'s table it is never filled; a learner asks the cells it wants.
 *
 * Row 0 is the empty word. Each state has one row for each symbol: its access string and then that
 * symbol. A row that is found to differ from every state is promoted, and is then the access string
 * of a new state; the other rows are the frontier. A cell is a row followed by a suffix. One word
 * can be several cells, and an answer to any is an answer to all, so no word is asked twice. */
#pragma once

#include "common/learn/own/dfa/suffixes.h"
#include "common/oracle/oracle.h"

typedef enum {
    SB_CELL_REJECTED,
    SB_CELL_ACCEPTED,
    SB_CELL_UNKNOWN,
} sb_cell_value;

typedef struct {
    uint32_t row, suffix;
} sb_sparse_cell;

typedef struct {
    uint64_t known, accepted; /* sets of short suffixes */
    uint32_t *long_cells;     /* the others, as suffix * 2 + answer, rising */
    uint32_t long_count;
    uint32_t state; /* SB_NONE on the frontier */
} sb_sparse_row;

typedef struct {
    size_t offset; /* of the access string, in `access` */
    uint32_t length;
    uint32_t row;
} sb_sparse_state;

typedef struct {
    sb_oracle *oracle;
    sb_oracle *cache; /* under the prefix-label rule, for the prefixes that are no cells */
    uint32_t inputs;
    sb_suffixes suffixes;
    SB_VEC(sb_sparse_row) rows;
    SB_VEC(sb_sparse_state) states;
    sb_symbols access;
    sb_hypothesis hypothesis; /* the learner sets the frontier's targets, and no more */
    SB_VEC(sb_sparse_cell) wanted;
    sb_words words, answers;
    uint64_t asked, cost; /* so far */
} sb_sparse_table;

/* Starts with state 0, and no answers. */
void sb_sparse_init(sb_sparse_table *table, sb_oracle *oracle);
void sb_sparse_free(sb_sparse_table *table);

static inline uint32_t sb_sparse_row_of(const sb_sparse_table *table, uint32_t state,
                                        uint32_t symbol) {
    return 1 + state * table->inputs + symbol;
}

/* The state that a row other than 0 leaves. */
static inline uint32_t sb_sparse_source(const sb_sparse_table *table, uint32_t row) {
    return (row - 1) / table->inputs;
}

static inline const sb_sparse_row *sb_sparse_state_row(const sb_sparse_table *table,
                                                       uint32_t state) {
    return &table->rows.items[table->states.items[state].row];
}

static inline bool sb_sparse_on_frontier(const sb_sparse_table *table, uint32_t row) {
    return table->rows.items[row].state == SB_NONE;
}

/* Where the hypothesis takes a row other than 0. */
static inline uint32_t sb_sparse_target(const sb_sparse_table *table, uint32_t row) {
    return table->hypothesis.machine.next.items[row - 1];
}

void sb_sparse_set_target(sb_sparse_table *table, uint32_t row, uint32_t state);

/* The short suffixes on which two rows are known to differ. */
static inline uint64_t sb_rows_differences(const sb_sparse_row *a, const sb_sparse_row *b) {
    return a->known & b->known & (a->accepted ^ b->accepted);
}

/* sb_sparse_read, for a suffix that is not short. */
sb_cell_value sb_sparse_read_long(const sb_sparse_table *table, sb_sparse_cell cell);

static inline sb_cell_value sb_sparse_read(const sb_sparse_table *table, sb_sparse_cell cell) {
    if (cell.suffix >= table->suffixes.short_count)
        return sb_sparse_read_long(table, cell);
    const sb_sparse_row *row = &table->rows.items[cell.row];
    if (!(row->known & sb_suffix_set_only(cell.suffix)))
        return SB_CELL_UNKNOWN;
    return (sb_cell_value)(row->accepted >> cell.suffix & 1);
}

/* Records an answer that came some other way than by sb_sparse_ask. */
void sb_sparse_write(sb_sparse_table *table, sb_sparse_cell cell, bool accepted);

/* Adds an unknown cell to the next batch, which must not hold its word already. */
static inline void sb_sparse_want(sb_sparse_table *table, sb_sparse_cell cell) {
    sb_vec_push(&table->wanted, cell);
}

/* The same, for a cell whose word the batch may hold. Takes time for each cell of the batch. */
void sb_sparse_want_once(sb_sparse_table *table, sb_sparse_cell cell);

/* Asks the batch, if there is one, in one round trip, and records the answers that come. */
sb_status sb_sparse_ask(sb_sparse_table *table);

/* Reads one cell, asking it if it is unknown. */
sb_status sb_sparse_find_out(sb_sparse_table *table, sb_sparse_cell cell, bool *accepted);

/* Asks whether state 0 accepts. */
sb_status sb_sparse_start(sb_sparse_table *table);

/* Makes a state of a frontier row whose empty suffix is known. Its rows lead to state 0. */
uint32_t sb_sparse_promote(sb_sparse_table *table, uint32_t row);
