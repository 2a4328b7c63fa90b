#include "common/learn/own/dfa/sparse_table.h"

#include "common/oracle/cache.h"

/* The same word, as a cell of the longest row that begins it. */
static inline sb_book_cell deepest(const sb_notebook *book, sb_book_cell cell) {
    while (!sb_notebook_on_frontier(book, cell.row) && cell.suffix != SB_EMPTY_SUFFIX) {
        uint32_t state = book->rows.items[cell.row].state;
        cell.row = sb_notebook_row(book, state, sb_suffix_head(&book->suffixes, cell.suffix));
        cell.suffix = sb_suffix_tail(&book->suffixes, cell.suffix);
    }
    return cell;
}

/* How many of the row's notes come before the suffix's. */
static uint32_t notes_before(const sb_book_row *row, uint32_t suffix) {
    uint32_t low = 0, high = row->note_count;
    if (high && row->notes[high - 1] >> 1 < suffix)
        return high;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (row->notes[middle] >> 1 < suffix)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

sb_cell_value sb_notebook_read_note(const sb_notebook *book, sb_book_cell cell) {
    cell = deepest(book, cell);
    const sb_book_row *row = &book->rows.items[cell.row];
    if (cell.suffix < book->suffixes.stock)
        return row->known & sb_stock_only(cell.suffix)
                   ? (sb_cell_value)(row->accepted >> cell.suffix & 1)
                   : SB_CELL_UNKNOWN;
    uint32_t at = notes_before(row, cell.suffix);
    return at < row->note_count && row->notes[at] >> 1 == cell.suffix
               ? (sb_cell_value)(row->notes[at] & 1)
               : SB_CELL_UNKNOWN;
}

static void add_note(sb_book_row *row, uint32_t suffix, bool accepted) {
    uint32_t at = notes_before(row, suffix), count = row->note_count++;
    if (!(count & (count - 1))) /* the room is the next power of two */
        row->notes = sb_resize(row->notes, count ? 2 * (size_t)count : 1, sizeof *row->notes);
    memmove(row->notes + at + 1, row->notes + at, (count - at) * sizeof *row->notes);
    row->notes[at] = suffix << 1 | accepted;
}

/* Marks a stock cell, and each cell of a shorter row that is the same word. */
static inline void mark(sb_notebook *book, sb_book_cell cell, bool accepted) {
    for (;;) {
        sb_book_row *row = &book->rows.items[cell.row];
        row->known |= sb_stock_only(cell.suffix);
        row->accepted |= (uint64_t)accepted << cell.suffix;
        if (!cell.row)
            return;
        uint32_t source = sb_notebook_source(book, cell.row);
        uint32_t symbol = cell.row - sb_notebook_row(book, source, 0);
        cell.suffix = symbol < SB_STOCK ? book->suffixes.longer[cell.suffix][symbol] : 0;
        if (!cell.suffix)
            return;
        cell.row = book->states.items[source].row;
    }
}

static inline void file(sb_notebook *book, sb_book_cell cell, bool accepted) {
    cell = deepest(book, cell);
    if (cell.suffix < book->suffixes.stock)
        mark(book, cell, accepted);
    else
        add_note(&book->rows.items[cell.row], cell.suffix, accepted);
}

void sb_notebook_write(sb_notebook *book, sb_book_cell cell, bool accepted) {
    if (sb_notebook_read(book, cell) == SB_CELL_UNKNOWN)
        file(book, cell, accepted);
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

static inline void spell(const sb_notebook *book, sb_book_cell cell, sb_symbols *word) {
    uint32_t source = cell.row ? sb_notebook_source(book, cell.row) : 0;
    sb_known_state state = book->states.items[source];
    sb_word suffix = sb_suffix_word(&book->suffixes, cell.suffix);
    sb_vec_reserve(word, word->count + state.length + 1 + suffix.length + SB_CHUNK);
    sb_symbol *end =
        copy_word(word->items + word->count, book->access.items + state.offset, state.length);
    if (cell.row)
        *end++ = (sb_symbol)(cell.row - sb_notebook_row(book, source, 0));
    word->count = (size_t)(copy_word(end, suffix.symbols, suffix.length) - word->items);
}

/* Whether the cell is asked with its whole run, which then costs no more. */
static bool comes_in_run(const sb_notebook *book, sb_book_cell cell) {
    return book->cache && cell.suffix < book->suffixes.stock;
}

static void file_run(sb_notebook *book, sb_book_cell cell, sb_word answer) {
    uint32_t first = cell.suffix - cell.suffix % SB_STOCK_RUN;
    const sb_symbol *labels = answer.symbols + answer.length - SB_STOCK_RUN;
    for (uint32_t i = 0; i < SB_STOCK_RUN; i++)
        sb_notebook_write(book, (sb_book_cell){cell.row, first + i}, labels[i]);
}

sb_status sb_notebook_ask(sb_notebook *book) {
    size_t count = book->wanted.count;
    if (!count)
        return SB_OK;
    book->wanted.count = 0;
    sb_words_clear(&book->words);
    for (size_t i = 0; i < count; i++) {
        sb_book_cell cell = book->wanted.items[i];
        if (comes_in_run(book, cell))
            cell.suffix |= SB_STOCK_RUN - 1;
        spell(book, cell, &book->words.symbols);
        sb_words_end(&book->words);
    }
    sb_status status = sb_oracle_ask(book->oracle, &book->words, &book->answers);
    for (size_t i = 0; i < sb_words_count(&book->answers); i++) {
        sb_book_cell cell = book->wanted.items[i];
        if (comes_in_run(book, cell))
            file_run(book, cell, sb_words_at(&book->answers, i));
        else
            file(book, cell, sb_words_last(&book->answers, i));
    }
    sb_counts spent = {0};
    sb_counts_charge(&spent, book->oracle->task, &book->words, sb_words_count(&book->answers));
    book->asked += spent.membership;
    book->cost += sb_counts_cost(&spent);
    return status;
}

sb_status sb_notebook_find_out(sb_notebook *book, sb_book_cell cell, bool *accepted) {
    if (sb_notebook_read(book, cell) == SB_CELL_UNKNOWN) {
        sb_notebook_want(book, cell);
        SB_TRY(sb_notebook_ask(book));
    }
    *accepted = sb_notebook_read(book, cell) == SB_CELL_ACCEPTED;
    return SB_OK;
}

sb_status sb_notebook_start(sb_notebook *book) {
    bool accepted = false;
    SB_TRY(sb_notebook_find_out(book, (sb_book_cell){0, SB_EMPTY_SUFFIX}, &accepted));
    sb_hypothesis_set_label(&book->hypothesis, 0, 0, accepted);
    return SB_OK;
}

void sb_notebook_direct(sb_notebook *book, uint32_t row, uint32_t state) {
    if (sb_notebook_target(book, row) == state)
        return;
    uint32_t source = sb_notebook_source(book, row);
    sb_hypothesis_set_next(&book->hypothesis, source, row - sb_notebook_row(book, source, 0),
                           state);
}

static uint32_t add_state(sb_notebook *book, uint32_t row) {
    uint32_t state = sb_hypothesis_add(&book->hypothesis);
    size_t offset = book->access.count;
    sb_symbols *spelled = &book->words.symbols;
    spelled->count = 0;
    if (row)
        spell(book, (sb_book_cell){row, SB_EMPTY_SUFFIX}, spelled);
    sb_symbols_add(&book->access, sb_word_of(spelled));
    sb_vec_reserve(&book->access, book->access.count + SB_CHUNK);
    sb_vec_push(&book->states, {offset, (uint32_t)spelled->count, row});
    book->rows.items[row].state = state;
    for (uint32_t symbol = 0; symbol < book->inputs; symbol++)
        sb_vec_push(&book->rows, {.state = SB_NONE});
    return state;
}

uint32_t sb_notebook_promote(sb_notebook *book, uint32_t row) {
    uint32_t state = add_state(book, row);
    sb_book_row old = book->rows.items[row];
    sb_notebook_direct(book, row, state);
    sb_hypothesis_set_label(&book->hypothesis, state, 0, old.accepted & 1);
    for (uint64_t rest = old.known & ~sb_stock_only(SB_EMPTY_SUFFIX); rest; rest &= rest - 1) {
        uint32_t suffix = sb_stock_first(rest);
        file(book, (sb_book_cell){row, suffix}, old.accepted >> suffix & 1);
    }
    for (uint32_t i = 0; i < old.note_count; i++)
        file(book, (sb_book_cell){row, old.notes[i] >> 1}, old.notes[i] & 1);
    return state;
}

void sb_notebook_init(sb_notebook *book, sb_oracle *oracle) {
    const sb_task *task = oracle->task;
    *book = (sb_notebook){.oracle = oracle, .inputs = task->signature.inputs};
    if (task->rules.prefix_labels)
        book->oracle = book->cache = sb_cache_new(oracle);
    book->hypothesis = sb_hypothesis_new(SB_DFA, book->inputs);
    sb_suffixes_init(&book->suffixes, task);
    sb_vec_resize(&book->rows, 1);
    add_state(book, 0);
}

void sb_notebook_free(sb_notebook *book) {
    if (book->cache)
        book->cache->free(book->cache);
    for (size_t row = 0; row < book->rows.count; row++)
        free(book->rows.items[row].notes);
    sb_suffixes_free(&book->suffixes);
    sb_vec_free(&book->rows);
    sb_vec_free(&book->states);
    sb_vec_free(&book->access);
    sb_hypothesis_free(&book->hypothesis);
    sb_vec_free(&book->wanted);
    sb_words_free(&book->words);
    sb_words_free(&book->answers);
}
