#include "common/learn/own/dfa/placer.h"

#include <assert.h>
#include <math.h>

enum {
    SAMPLE = 64 /* candidates that have a say in the choice of a suffix */
};

static bool differs_on(const sb_notebook *book, uint32_t row, uint32_t state, uint32_t suffix) {
    sb_cell_value own =
        sb_notebook_read(book, (sb_book_cell){book->states.items[state].row, suffix});
    return own != SB_CELL_UNKNOWN &&
           sb_notebook_read(book, (sb_book_cell){row, suffix}) == (sb_cell_value)!own;
}

/* A suffix on which the row is known to differ from the state, or SB_NONE. */
static uint32_t difference(const sb_notebook *book, uint32_t row, uint32_t state) {
    const sb_book_row *known = &book->rows.items[row];
    uint64_t differences = sb_rows_differences(known, sb_notebook_state_row(book, state));
    if (differences)
        return sb_stock_first(differences);
    for (uint32_t i = known->note_count; i-- > 0;) {
        sb_book_cell own = {book->states.items[state].row, known->notes[i] >> 1};
        if (sb_notebook_read(book, own) == (sb_cell_value) !(known->notes[i] & 1))
            return own.suffix;
    }
    return SB_NONE;
}

/* The later state differed from the earlier when it was promoted. */
uint32_t sb_placer_separator(const sb_placer *placer, uint32_t a, uint32_t b) {
    const sb_notebook *book = &placer->book;
    uint32_t suffix = difference(book, book->states.items[SB_MAX(a, b)].row, SB_MIN(a, b));
    assert(suffix != SB_NONE);
    return suffix;
}

static sb_ids *open_row(sb_placer *placer, uint32_t row, uint32_t seen) {
    placer->rows.items[row].stage = SB_ROW_OPEN;
    sb_vec_push(&placer->open, {.row = row, .seen = seen});
    return &sb_vec_last(&placer->open).states;
}

/* Lists further candidates, a block of states at a time, until there is a sample or no more. */
static void top_up(sb_placer *placer, sb_candidates *open) {
    const sb_notebook *book = &placer->book;
    while (open->states.count < SAMPLE && open->seen < book->states.count) {
        uint32_t block = open->seen / SB_SIEVE_BLOCK;
        sb_sieve_pass(&placer->states, block, &book->rows.items[open->row], &placer->passed);
        for (size_t i = 0; i < placer->passed.count; i++) {
            uint32_t state = placer->passed.items[i];
            if (difference(book, open->row, state) == SB_NONE)
                sb_vec_push(&open->states, state);
            else
                sb_sieve_note(&placer->states, state, sb_notebook_state_row(book, state));
        }
        open->seen = SB_MIN((block + 1) * SB_SIEVE_BLOCK, (uint32_t)book->states.count);
    }
}

void sb_placer_open(sb_placer *placer, uint32_t row) {
    open_row(placer, row, 0);
    placer->waiting--;
    top_up(placer, &sb_vec_last(&placer->open));
}

static void add_rows(sb_placer *placer) {
    while (placer->rows.count < placer->book.rows.count) {
        sb_vec_push(&placer->rows, {SB_ROW_WAITING, 1});
        placer->waiting++;
    }
}

/* Opens a placed row again if it may be the new state, which is then offered to it. */
static void reconsider(sb_placer *placer, uint32_t row, uint32_t state) {
    const sb_notebook *book = &placer->book;
    if (sb_placer_stage(placer, row) != SB_ROW_PLACED || difference(book, row, state) != SB_NONE) {
        sb_sieve_note(&placer->placed, row, &book->rows.items[row]);
        return;
    }
    sb_ids *states = open_row(placer, row, state);
    if (difference(book, row, sb_notebook_target(book, row)) == SB_NONE)
        sb_vec_push(states, sb_notebook_target(book, row));
}

void sb_placer_promote(sb_placer *placer, uint32_t row) {
    sb_notebook *book = &placer->book;
    uint32_t state = sb_notebook_promote(book, row);
    placer->rows.items[row].stage = SB_ROW_PROMOTED;
    sb_sieve_note(&placer->states, state, &book->rows.items[row]);
    for (size_t block = 0; block < placer->placed.count; block++) {
        sb_sieve_pass(&placer->placed, block, &book->rows.items[row], &placer->passed);
        for (size_t i = 0; i < placer->passed.count; i++)
            reconsider(placer, placer->passed.items[i], state);
    }
    for (size_t i = 0; i < placer->open.count; i++) {
        sb_candidates *open = &placer->open.items[i];
        if (open->seen < state)
            continue;
        open->seen++;
        if (difference(book, open->row, state) == SB_NONE)
            sb_vec_push(&open->states, state);
    }
    add_rows(placer);
}

static void eliminate(const sb_notebook *book, sb_candidates *open) {
    const sb_book_row *known = &book->rows.items[open->row];
    size_t kept = 0;
    for (size_t i = 0; i < open->states.count; i++) {
        uint32_t state = open->states.items[i];
        if (!sb_rows_differences(known, sb_notebook_state_row(book, state)) &&
            !differs_on(book, open->row, state, open->asked))
            open->states.items[kept++] = state;
    }
    open->states.count = kept;
}

/* The mean depth of the best tree over so many leaves. */
static double queries_to_place(uint32_t candidates) {
    uint32_t levels = 31 - (uint32_t)__builtin_clz(candidates);
    return levels + 2.0 * (candidates - (1U << levels)) / candidates;
}

/* The stock suffix that leaves the least to ask, or SB_NONE if none tells any candidates apart. */
static uint32_t best_halving(const sb_notebook *book, const sb_candidates *open) {
    uint32_t accepting[SB_STOCK] = {0}, rejecting[SB_STOCK] = {0}, best = SB_NONE;
    uint32_t count = (uint32_t)SB_MIN(open->states.count, SAMPLE);
    uint64_t unasked = ~book->rows.items[open->row].known;
    for (uint32_t i = 0; i < count; i++) {
        const sb_book_row *own = sb_notebook_state_row(book, open->states.items[i]);
        for (uint64_t rest = own->known & unasked; rest; rest &= rest - 1) {
            uint32_t suffix = sb_stock_first(rest);
            (own->accepted >> suffix & 1 ? accepting : rejecting)[suffix]++;
        }
    }
    double least = INFINITY;
    for (uint32_t suffix = 0; suffix < SB_STOCK; suffix++) {
        uint32_t yes = accepting[suffix], no = rejecting[suffix];
        if (!yes || !no)
            continue;
        /* A candidate whose answer is unknown stays either way. */
        double share = (count + yes - no) / (2.0 * count);
        double left =
            share * queries_to_place(count - no) + (1 - share) * queries_to_place(count - yes);
        if (left < least) {
            least = left;
            best = suffix;
        }
    }
    return best;
}

static void ask_next(sb_placer *placer, sb_candidates *open) {
    open->asked = best_halving(&placer->book, open);
    if (open->asked == SB_NONE)
        open->asked =
            sb_placer_separator(placer, open->states.items[0], sb_vec_last(&open->states));
    sb_book_cell cell = {open->row, open->asked};
    if (sb_notebook_read(&placer->book, cell) != SB_CELL_UNKNOWN)
        return;
    sb_notebook_want(&placer->book, cell);
    if (open->asked >= placer->book.suffixes.stock)
        placer->rows.items[open->row].luck /= 2;
}

static void place(sb_placer *placer, uint32_t row, uint32_t state) {
    sb_placement *placement = &placer->rows.items[row];
    placement->stage = SB_ROW_PLACED;
    sb_sieve_note(&placer->placed, row, &placer->book.rows.items[row]);
    if (state != sb_notebook_target(&placer->book, row))
        placement->luck = 1; /* its checks were against the old target */
    sb_notebook_direct(&placer->book, row, state);
}

/* Places or promotes each open row that has at most one candidate left. */
static void close_rows(sb_placer *placer) {
    for (size_t i = 0; i < placer->open.count;) {
        eliminate(&placer->book, &placer->open.items[i]);
        top_up(placer, &placer->open.items[i]);
        sb_candidates open = placer->open.items[i];
        if (open.states.count > 1) {
            i++;
            continue;
        }
        placer->open.items[i] = sb_vec_pop(&placer->open);
        if (open.states.count)
            place(placer, open.row, open.states.items[0]);
        else
            sb_placer_promote(placer, open.row);
        sb_vec_free(&open.states);
    }
}

static void promote_differing(sb_placer *placer) {
    sb_notebook *book = &placer->book;
    for (uint32_t row = 1; row < placer->rows.count; row++)
        if (sb_placer_stage(placer, row) == SB_ROW_PLACED &&
            sb_rows_differences(&book->rows.items[row],
                                sb_notebook_state_row(book, sb_notebook_target(book, row))))
            sb_placer_promote(placer, row);
}

/* A label costs a row nothing that it would not pay anyway, and tells its state from others. */
static void want_labels(sb_placer *placer) {
    for (; placer->labelled < placer->rows.count; placer->labelled++) {
        sb_book_cell label = {placer->labelled, SB_EMPTY_SUFFIX};
        if (sb_notebook_read(&placer->book, label) == SB_CELL_UNKNOWN)
            sb_notebook_want(&placer->book, label);
    }
}

sb_status sb_placer_settle(sb_placer *placer) {
    for (;;) {
        close_rows(placer);
        if (!placer->open.count)
            promote_differing(placer);
        want_labels(placer);
        if (!placer->open.count && !placer->book.wanted.count)
            return SB_OK;
        /* Labels go first, since they widen the choice of suffix. */
        bool labelling = placer->book.wanted.count;
        for (size_t i = 0; i < placer->open.count && !labelling; i++)
            if (placer->open.items[i].states.count > 1)
                ask_next(placer, &placer->open.items[i]);
        SB_TRY(sb_notebook_ask(&placer->book));
    }
}

void sb_placer_init(sb_placer *placer, sb_oracle *oracle) {
    *placer = (sb_placer){.labelled = 1};
    sb_notebook_init(&placer->book, oracle);
    sb_vec_push(&placer->rows, {SB_ROW_PROMOTED, 1});
    sb_sieve_note(&placer->states, 0, &placer->book.rows.items[0]);
    add_rows(placer);
}

void sb_placer_free(sb_placer *placer) {
    for (size_t i = 0; i < placer->open.count; i++)
        sb_vec_free(&placer->open.items[i].states);
    sb_vec_free(&placer->open);
    sb_vec_free(&placer->rows);
    sb_vec_free(&placer->states);
    sb_vec_free(&placer->placed);
    sb_vec_free(&placer->passed);
    sb_notebook_free(&placer->book);
}
