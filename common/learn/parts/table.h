/* Angluin's observation table. Its rows are the prefixes S and their extensions by one symbol, its
 * columns the suffixes E, and a cell is the outcome of the row's word followed by the column's.
 *
 * E starts with what labels a state: the empty word for a DFA, each symbol for a Mealy machine. */
#pragma once

#include "common/learn/parts/conjecture.h"

typedef struct {
    uint32_t extensions; /* for a row in S, the first of its longer rows; else SB_NONE */
    uint32_t content;    /* the cells filled so far: rows that are alike have the same number */
    uint32_t filled;
} sb_table_row;

/* A content is a shorter content and one more cell. */
typedef struct {
    uint32_t shorter;
    uint32_t owner;   /* the first row in S that has it; SB_NONE if there is none */
    uint32_t outcome; /* in its last cell */
} sb_table_content;

typedef struct sb_table {
    sb_conjecture conjecture; /* a row's word is the string with the row's number */
    sb_status (*repair)(struct sb_table *table); /* makes it closed and consistent */
    SB_VEC(sb_table_row) rows;
    sb_ids prefixes; /* the rows in S */
    sb_words suffixes;
    sb_ids labels; /* of each row, from its first cells */

    SB_VEC(sb_table_content) contents;
    sb_map longer;
    uint32_t complete; /* rows before this one have every cell */
    uint32_t closed;   /* rows before this one are like a row in S */
} sb_table;

/* A learner of `size` bytes that starts with a table, in which S holds the empty word. */
void *sb_table_create(size_t size, sb_oracle *oracle, sb_status (*repair)(sb_table *table));

/* sb_learner.free, for a learner that is a table, or starts with one and has freed the rest. */
void sb_table_destroy(void *learner);

/* Each fills the table's empty cells, together, then repairs it and makes its hypothesis. The first
 * is an sb_learner.start. The second is Angluin's sb_learner.refine: every prefix of the
 * counterexample joins S. The third adds a column that must reveal a state. */
sb_status sb_table_start(void *learner);
sb_status sb_table_refine_by_rows(void *learner, sb_word counterexample, sb_word answer);
sb_status sb_table_refine_by_column(sb_table *table, sb_word suffix);

/* Moves rows that are like none in S into S, until there is none: the table is then closed. */
sb_status sb_table_close(sb_table *table);

/* Moves only the first such row. `*was_closed` says that there was none. */
sb_status sb_table_close_once(sb_table *table, bool *was_closed);

/* If two rows in S are alike but their extensions by some symbol are not, adds a column that tells
 * them apart. */
sb_status sb_table_repair_consistency(sb_table *table, bool *was_consistent);
