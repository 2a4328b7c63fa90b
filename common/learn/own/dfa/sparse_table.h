/* Every answer that a DFA learner has had, filed by row and suffix, and the states that it knows.
 *
 * Row 0 is the empty word. Each state has one row for each symbol: its access string and then that
 * symbol. A row that is found to differ from every state is promoted, and is then the access string
 * of a new state; the other rows are the frontier. A cell is a row followed by a suffix. One word
 * can be several cells, and an answer to any of them is an answer to all, so no word is asked
 * twice.
 */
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
} sb_book_cell;

typedef struct {
    uint64_t known, accepted; /* sets of stock suffixes */
    uint32_t *notes;          /* the others, as suffix * 2 + answer, rising; fixed once promoted */
    uint32_t note_count;
    uint32_t state; /* SB_NONE on the frontier */
} sb_book_row;

typedef struct {
    size_t offset; /* of the access string, in `access` */
    uint32_t length;
    uint32_t row;
} sb_known_state;

typedef struct {
    sb_oracle *oracle;
    sb_oracle *cache; /* under the prefix-label rule, for the prefixes that are not filed */
    uint32_t inputs;
    sb_suffixes suffixes;
    SB_VEC(sb_book_row) rows;
    SB_VEC(sb_known_state) states;
    sb_symbols access;
    sb_hypothesis hypothesis; /* the learner directs the frontier; the rest is kept up here */
    SB_VEC(sb_book_cell) wanted;
    sb_words words, answers;
    uint64_t asked, cost;
} sb_notebook;

/* Starts with state 0, and no answers. */
void sb_notebook_init(sb_notebook *book, sb_oracle *oracle);
void sb_notebook_free(sb_notebook *book);

static inline uint32_t sb_notebook_row(const sb_notebook *book, uint32_t state, uint32_t symbol) {
    return 1 + state * book->inputs + symbol;
}

/* The state that a row other than 0 leaves. */
static inline uint32_t sb_notebook_source(const sb_notebook *book, uint32_t row) {
    return (row - 1) / book->inputs;
}

static inline const sb_book_row *sb_notebook_state_row(const sb_notebook *book, uint32_t state) {
    return &book->rows.items[book->states.items[state].row];
}

static inline bool sb_notebook_on_frontier(const sb_notebook *book, uint32_t row) {
    return book->rows.items[row].state == SB_NONE;
}

/* Where the hypothesis takes a row other than 0. */
static inline uint32_t sb_notebook_target(const sb_notebook *book, uint32_t row) {
    return book->hypothesis.machine.next.items[row - 1];
}

void sb_notebook_direct(sb_notebook *book, uint32_t row, uint32_t state);

/* The stock suffixes on which two rows are known to differ. */
static inline uint64_t sb_rows_differences(const sb_book_row *a, const sb_book_row *b) {
    return a->known & b->known & (a->accepted ^ b->accepted);
}

/* sb_notebook_read, for a suffix outside the stock. */
sb_cell_value sb_notebook_read_note(const sb_notebook *book, sb_book_cell cell);

static inline sb_cell_value sb_notebook_read(const sb_notebook *book, sb_book_cell cell) {
    if (cell.suffix >= book->suffixes.stock)
        return sb_notebook_read_note(book, cell);
    const sb_book_row *row = &book->rows.items[cell.row];
    if (!(row->known & sb_stock_only(cell.suffix)))
        return SB_CELL_UNKNOWN;
    return (sb_cell_value)(row->accepted >> cell.suffix & 1);
}

/* Files an answer that came some other way than by sb_notebook_ask. */
void sb_notebook_write(sb_notebook *book, sb_book_cell cell, bool accepted);

/* Adds an unknown cell to the next batch, which must not hold its word already. */
static inline void sb_notebook_want(sb_notebook *book, sb_book_cell cell) {
    sb_vec_push(&book->wanted, cell);
}

/* Asks the batch, if there is one, in one round trip, and files the answers that come. */
sb_status sb_notebook_ask(sb_notebook *book);

/* Reads one cell, asking it if it is unknown. */
sb_status sb_notebook_find_out(sb_notebook *book, sb_book_cell cell, bool *accepted);

/* Asks whether state 0 accepts. */
sb_status sb_notebook_start(sb_notebook *book);

/* Makes a state of a frontier row whose empty suffix is known. Its rows lead to state 0. */
uint32_t sb_notebook_promote(sb_notebook *book, uint32_t row);
