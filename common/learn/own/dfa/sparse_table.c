/* Records each answer under the longest row that begins its word, and asks cells in batches. */
#include "common/learn/own/dfa/sparse_table.h"

#include "common/oracle/cache.h"

/* The same word, as a cell of the longest row that begins it. */
static inline sb_sparse_cell deepest(const sb_sparse_table *table, sb_sparse_cell cell) {
    while (!sb_sparse_on_frontier(table, cell.row) && cell.suffix != SB_EMPTY_SUFFIX) {
        uint32_t state = table->rows.items[cell.row].state;
        cell.row = sb_sparse_row_of(table, state, sb_suffix_head(&table->suffixes, cell.suffix));
        cell.suffix = sb_suffix_tail(&table->suffixes, cell.suffix);
    }
    return cell;
}

/* How many of the row's long cells come before the suffix's. */
static uint32_t long_cells_before(const sb_sparse_row *row, uint32_t suffix) {
    uint32_t low = 0, high = row->long_count;
    if (high && row->long_cells[high - 1] >> 1 < suffix)
        return high;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (row->long_cells[middle] >> 1 < suffix)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

sb_cell_value sb_sparse_read_long(const sb_sparse_table *table, sb_sparse_cell cell) {
    cell = deepest(table, cell);
    const sb_sparse_row *row = &table->rows.items[cell.row];
    if (cell.suffix < table->suffixes.short_count)
        return row->known & sb_suffix_set_only(cell.suffix)
                   ? (sb_cell_value)(row->accepted >> cell.suffix & 1)
                   : SB_CELL_UNKNOWN;
    uint32_t at = long_cells_before(row, cell.suffix);
    return at < row->long_count && row->long_cells[at] >> 1 == cell.suffix
               ? (sb_cell_value)(row->long_cells[at] & 1)
               : SB_CELL_UNKNOWN;
}

static void add_long_cell(sb_sparse_row *row, uint32_t suffix, bool accepted) {
    uint32_t at = long_cells_before(row, suffix), count = row->long_count++;
    if (!(count & (count - 1))) /* the room is the next power of two */
        row->long_cells =
            sb_resize(row->long_cells, count ? 2 * (size_t)count : 1, sizeof *row->long_cells);
    memmove(row->long_cells + at + 1, row->long_cells + at, (count - at) * sizeof *row->long_cells);
    row->long_cells[at] = suffix << 1 | accepted;
}

/* Marks a short cell, and each cell of a shorter row that is the same word. */
static inline void mark(sb_sparse_table *table, sb_sparse_cell cell, bool accepted) {
    for (;;) {
        sb_sparse_row *row = &table->rows.items[cell.row];
        row->known |= sb_suffix_set_only(cell.suffix);
        row->accepted |= (uint64_t)accepted << cell.suffix;
        if (!cell.row)
            return;
        uint32_t source = sb_sparse_source(table, cell.row);
        uint32_t symbol = cell.row - sb_sparse_row_of(table, source, 0);
        cell.suffix = symbol < SB_SHORT_SUFFIXES ? table->suffixes.longer[cell.suffix][symbol] : 0;
        if (!cell.suffix)
            return;
        cell.row = table->states.items[source].row;
    }
}

static inline void record(sb_sparse_table *table, sb_sparse_cell cell, bool accepted) {
    cell = deepest(table, cell);
    if (cell.suffix < table->suffixes.short_count)
        mark(table, cell, accepted);
    else
        add_long_cell(&table->rows.items[cell.row], cell.suffix, accepted);
}

void sb_sparse_write(sb_sparse_table *table, sb_sparse_cell cell, bool accepted) {
    if (sb_sparse_read(table, cell) == SB_CELL_UNKNOWN)
        record(table, cell, accepted);
}

/* Copies whole chunks, which is faster than an exact copy of a short word. Both sides have room for
 * one chunk more. Gives the end of the word. */
static inline sb_symbol *copy_word(sb_symbol *to, const sb_symbol *from, size_t length) {
    size_t done = 0;
    do {
        memcpy(to + done, from + done, SB_CHUNK * sizeof *to);
        done += SB_CHUNK;
    } while (done < length);
    return to + length;
}

static inline void spell(const sb_sparse_table *table, sb_sparse_cell cell, sb_symbols *word) {
    uint32_t source = cell.row ? sb_sparse_source(table, cell.row) : 0;
    sb_sparse_state state = table->states.items[source];
    sb_word suffix = sb_suffix_word(&table->suffixes, cell.suffix);
    sb_vec_reserve(word, word->count + state.length + 1 + suffix.length + SB_CHUNK);
    sb_symbol *end =
        copy_word(word->items + word->count, table->access.items + state.offset, state.length);
    if (cell.row)
        *end++ = (sb_symbol)(cell.row - sb_sparse_row_of(table, source, 0));
    word->count = (size_t)(copy_word(end, suffix.symbols, suffix.length) - word->items);
}

/* Whether the cell is asked with its whole run, which then costs no more. */
static bool comes_in_run(const sb_sparse_table *table, sb_sparse_cell cell) {
    return table->cache && cell.suffix < table->suffixes.short_count;
}

static void record_run(sb_sparse_table *table, sb_sparse_cell cell, sb_word answer) {
    uint32_t first = cell.suffix - cell.suffix % SB_SUFFIX_RUN;
    const sb_symbol *labels = answer.symbols + answer.length - SB_SUFFIX_RUN;
    for (uint32_t i = 0; i < SB_SUFFIX_RUN; i++)
        sb_sparse_write(table, (sb_sparse_cell){cell.row, first + i}, labels[i]);
}

void sb_sparse_want_once(sb_sparse_table *table, sb_sparse_cell cell) {
    cell = deepest(table, cell);
    for (size_t i = 0; i < table->wanted.count; i++)
        if (table->wanted.items[i].row == cell.row && table->wanted.items[i].suffix == cell.suffix)
            return;
    sb_sparse_want(table, cell);
}

sb_status sb_sparse_ask(sb_sparse_table *table) {
    size_t count = table->wanted.count;
    if (!count)
        return SB_OK;
    table->wanted.count = 0;
    sb_words_clear(&table->words);
    for (size_t i = 0; i < count; i++) {
        sb_sparse_cell cell = table->wanted.items[i];
        if (comes_in_run(table, cell))
            cell.suffix |= SB_SUFFIX_RUN - 1;
        spell(table, cell, &table->words.symbols);
        sb_words_end(&table->words);
    }
    sb_status status = sb_oracle_ask(table->oracle, &table->words, &table->answers);
    for (size_t i = 0; i < sb_words_count(&table->answers); i++) {
        sb_sparse_cell cell = table->wanted.items[i];
        if (comes_in_run(table, cell))
            record_run(table, cell, sb_words_at(&table->answers, i));
        else
            record(table, cell, sb_words_last(&table->answers, i));
    }
    sb_counts spent = {0};
    sb_counts_charge(&spent, table->oracle->task, &table->words, sb_words_count(&table->answers));
    table->asked += spent.membership;
    table->cost += sb_counts_cost(&spent);
    return status;
}

sb_status sb_sparse_find_out(sb_sparse_table *table, sb_sparse_cell cell, bool *accepted) {
    if (sb_sparse_read(table, cell) == SB_CELL_UNKNOWN) {
        sb_sparse_want(table, cell);
        SB_TRY(sb_sparse_ask(table));
    }
    *accepted = sb_sparse_read(table, cell) == SB_CELL_ACCEPTED;
    return SB_OK;
}

sb_status sb_sparse_start(sb_sparse_table *table) {
    bool accepted = false;
    SB_TRY(sb_sparse_find_out(table, (sb_sparse_cell){0, SB_EMPTY_SUFFIX}, &accepted));
    sb_hypothesis_set_label(&table->hypothesis, 0, 0, accepted);
    return SB_OK;
}

void sb_sparse_set_target(sb_sparse_table *table, uint32_t row, uint32_t state) {
    if (sb_sparse_target(table, row) == state)
        return;
    uint32_t source = sb_sparse_source(table, row);
    sb_hypothesis_set_next(&table->hypothesis, source, row - sb_sparse_row_of(table, source, 0),
                           state);
}

static uint32_t add_state(sb_sparse_table *table, uint32_t row) {
    uint32_t state = sb_hypothesis_add(&table->hypothesis);
    size_t offset = table->access.count;
    sb_symbols *spelled = &table->words.symbols;
    spelled->count = 0;
    if (row)
        spell(table, (sb_sparse_cell){row, SB_EMPTY_SUFFIX}, spelled);
    sb_symbols_add(&table->access, sb_word_of(spelled));
    sb_vec_reserve(&table->access, table->access.count + SB_CHUNK);
    sb_vec_push(&table->states, {offset, (uint32_t)spelled->count, row});
    table->rows.items[row].state = state;
    for (uint32_t symbol = 0; symbol < table->inputs; symbol++)
        sb_vec_push(&table->rows, {.state = SB_NONE});
    return state;
}

/* The row's answers are handed down to its new rows. Its own long cells never change again. */
uint32_t sb_sparse_promote(sb_sparse_table *table, uint32_t row) {
    uint32_t state = add_state(table, row);
    sb_sparse_row old = table->rows.items[row];
    sb_sparse_set_target(table, row, state);
    sb_hypothesis_set_label(&table->hypothesis, state, 0, old.accepted & 1);
    for (uint64_t rest = old.known & ~sb_suffix_set_only(SB_EMPTY_SUFFIX); rest; rest &= rest - 1) {
        uint32_t suffix = sb_suffix_set_first(rest);
        record(table, (sb_sparse_cell){row, suffix}, old.accepted >> suffix & 1);
    }
    for (uint32_t i = 0; i < old.long_count; i++)
        record(table, (sb_sparse_cell){row, old.long_cells[i] >> 1}, old.long_cells[i] & 1);
    return state;
}

void sb_sparse_init(sb_sparse_table *table, sb_oracle *oracle) {
    const sb_task *task = oracle->task;
    *table = (sb_sparse_table){.oracle = oracle, .inputs = task->signature.inputs};
    if (task->rules.prefix_labels)
        table->oracle = table->cache = sb_cache_new(oracle);
    table->hypothesis = sb_hypothesis_new(SB_DFA, table->inputs);
    sb_suffixes_init(&table->suffixes, task);
    sb_vec_resize(&table->rows, 1);
    add_state(table, 0);
}

void sb_sparse_free(sb_sparse_table *table) {
    if (table->cache)
        table->cache->free(table->cache);
    for (size_t row = 0; row < table->rows.count; row++)
        free(table->rows.items[row].long_cells);
    sb_suffixes_free(&table->suffixes);
    sb_vec_free(&table->rows);
    sb_vec_free(&table->states);
    sb_vec_free(&table->access);
    sb_hypothesis_free(&table->hypothesis);
    sb_vec_free(&table->wanted);
    sb_words_free(&table->words);
    sb_words_free(&table->answers);
}
