/* Narrows each open row's candidates, a query at a time, until it is placed or promoted. */
#include "common/learn/own/dfa/placer.h"

#include <assert.h>
#include <math.h>

enum {
    SAMPLE = 64 /* candidates that judge a suffix: enough to see an even split, and quick */
};

static bool differs_on(const sb_sparse_table *table, uint32_t row, uint32_t state,
                       uint32_t suffix) {
    sb_cell_value own =
        sb_sparse_read(table, (sb_sparse_cell){table->states.items[state].row, suffix});
    return own != SB_CELL_UNKNOWN &&
           sb_sparse_read(table, (sb_sparse_cell){row, suffix}) == (sb_cell_value)!own;
}

/* A suffix on which the row is known to differ from the state, or SB_NONE. */
static uint32_t difference(const sb_sparse_table *table, uint32_t row, uint32_t state) {
    const sb_sparse_row *known = &table->rows.items[row];
    uint64_t differences = sb_rows_differences(known, sb_sparse_state_row(table, state));
    if (differences)
        return sb_suffix_set_first(differences);
    for (uint32_t i = known->long_count; i-- > 0;) {
        sb_sparse_cell own = {table->states.items[state].row, known->long_cells[i] >> 1};
        if (sb_sparse_read(table, own) == (sb_cell_value) !(known->long_cells[i] & 1))
            return own.suffix;
    }
    return SB_NONE;
}

/* The later state differed from the earlier when it was promoted. */
uint32_t sb_placer_witness(const sb_placer *placer, uint32_t a, uint32_t b) {
    const sb_sparse_table *table = &placer->table;
    uint32_t suffix = difference(table, table->states.items[SB_MAX(a, b)].row, SB_MIN(a, b));
    assert(suffix != SB_NONE);
    return suffix;
}

static sb_ids *open_row(sb_placer *placer, uint32_t row, uint32_t seen) {
    placer->rows.items[row].stage = SB_ROW_OPEN;
    sb_vec_push(&placer->open, {.row = row, .seen = seen});
    return &sb_vec_last(&placer->open).states;
}

/* Lists further candidates, a block of states at a time, until there is a sample or no more. */
static void top_up(sb_placer *placer, sb_open_row *open) {
    const sb_sparse_table *table = &placer->table;
    while (open->states.count < SAMPLE && open->seen < table->states.count) {
        uint32_t block = open->seen / SB_INDEX_BLOCK;
        sb_row_index_match(&placer->states, block, &table->rows.items[open->row], &placer->matches);
        for (size_t i = 0; i < placer->matches.count; i++) {
            uint32_t state = placer->matches.items[i];
            if (difference(table, open->row, state) == SB_NONE)
                sb_vec_push(&open->states, state);
            else
                sb_row_index_put(&placer->states, state, sb_sparse_state_row(table, state));
        }
        open->seen = SB_MIN((block + 1) * SB_INDEX_BLOCK, (uint32_t)table->states.count);
    }
}

void sb_placer_open(sb_placer *placer, uint32_t row) {
    open_row(placer, row, 0);
    placer->waiting--;
    top_up(placer, &sb_vec_last(&placer->open));
}

static void add_rows(sb_placer *placer) {
    while (placer->rows.count < placer->table.rows.count) {
        sb_vec_push(&placer->rows, {SB_ROW_WAITING, 1});
        placer->waiting++;
    }
}

/* Opens a placed row again if it may be the new state, which is then offered to it. */
static void reconsider(sb_placer *placer, uint32_t row, uint32_t state) {
    const sb_sparse_table *table = &placer->table;
    if (sb_placer_stage(placer, row) != SB_ROW_PLACED || difference(table, row, state) != SB_NONE) {
        sb_row_index_put(&placer->placed, row, &table->rows.items[row]);
        return;
    }
    sb_ids *states = open_row(placer, row, state);
    if (difference(table, row, sb_sparse_target(table, row)) == SB_NONE)
        sb_vec_push(states, sb_sparse_target(table, row));
}

void sb_placer_promote(sb_placer *placer, uint32_t row) {
    sb_sparse_table *table = &placer->table;
    uint32_t state = sb_sparse_promote(table, row);
    placer->rows.items[row].stage = SB_ROW_PROMOTED;
    sb_row_index_put(&placer->states, state, &table->rows.items[row]);
    for (size_t block = 0; block < placer->placed.count; block++) {
        sb_row_index_match(&placer->placed, block, &table->rows.items[row], &placer->matches);
        for (size_t i = 0; i < placer->matches.count; i++)
            reconsider(placer, placer->matches.items[i], state);
    }
    for (size_t i = 0; i < placer->open.count; i++) {
        sb_open_row *open = &placer->open.items[i];
        if (open->seen < state)
            continue;
        open->seen++;
        if (difference(table, open->row, state) == SB_NONE)
            sb_vec_push(&open->states, state);
    }
    add_rows(placer);
}

void sb_placer_refute(sb_placer *placer, sb_sparse_cell breakpoint) {
    const sb_sparse_table *table = &placer->table;
    if (sb_placer_stage(placer, breakpoint.row) == SB_ROW_PLACED &&
        differs_on(table, breakpoint.row, sb_sparse_target(table, breakpoint.row),
                   breakpoint.suffix))
        sb_placer_promote(placer, breakpoint.row);
}

static void eliminate(const sb_sparse_table *table, sb_open_row *open) {
    const sb_sparse_row *known = &table->rows.items[open->row];
    size_t kept = 0;
    for (size_t i = 0; i < open->states.count; i++) {
        uint32_t state = open->states.items[i];
        if (!sb_rows_differences(known, sb_sparse_state_row(table, state)) &&
            !differs_on(table, open->row, state, open->asked))
            open->states.items[kept++] = state;
    }
    open->states.count = kept;
}

/* The mean depth of the best tree over so many leaves. */
static double queries_to_place(uint32_t candidates) {
    uint32_t levels = 31 - (uint32_t)__builtin_clz(candidates);
    return levels + 2.0 * (candidates - (1U << levels)) / candidates;
}

/* The short suffix that leaves the least to ask, or SB_NONE if none tells any candidates apart. */
static uint32_t best_halving(const sb_sparse_table *table, const sb_open_row *open) {
    uint32_t accepting[SB_SHORT_SUFFIXES] = {0}, rejecting[SB_SHORT_SUFFIXES] = {0}, best = SB_NONE;
    uint32_t count = (uint32_t)SB_MIN(open->states.count, SAMPLE);
    uint64_t unasked = ~table->rows.items[open->row].known;
    for (uint32_t i = 0; i < count; i++) {
        const sb_sparse_row *own = sb_sparse_state_row(table, open->states.items[i]);
        for (uint64_t rest = own->known & unasked; rest; rest &= rest - 1) {
            uint32_t suffix = sb_suffix_set_first(rest);
            (own->accepted >> suffix & 1 ? accepting : rejecting)[suffix]++;
        }
    }
    double least = INFINITY;
    for (uint32_t suffix = 0; suffix < SB_SHORT_SUFFIXES; suffix++) {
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

static void ask_next(sb_placer *placer, sb_open_row *open) {
    open->asked = best_halving(&placer->table, open);
    if (open->asked == SB_NONE)
        open->asked = sb_placer_witness(placer, open->states.items[0], sb_vec_last(&open->states));
    sb_sparse_cell cell = {open->row, open->asked};
    if (sb_sparse_read(&placer->table, cell) != SB_CELL_UNKNOWN)
        return;
    sb_sparse_want(&placer->table, cell);
    if (open->asked >= placer->table.suffixes.short_count)
        placer->rows.items[open->row].pass_chance /= 2;
}

static void place(sb_placer *placer, uint32_t row, uint32_t state) {
    sb_placement *placement = &placer->rows.items[row];
    placement->stage = SB_ROW_PLACED;
    sb_row_index_put(&placer->placed, row, &placer->table.rows.items[row]);
    if (state != sb_sparse_target(&placer->table, row))
        placement->pass_chance = 1; /* its checks were against the old target */
    sb_sparse_set_target(&placer->table, row, state);
}

/* Places or promotes each open row that has at most one candidate left. */
static void close_rows(sb_placer *placer) {
    for (size_t i = 0; i < placer->open.count;) {
        eliminate(&placer->table, &placer->open.items[i]);
        top_up(placer, &placer->open.items[i]);
        sb_open_row open = placer->open.items[i];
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
    sb_sparse_table *table = &placer->table;
    for (uint32_t row = 1; row < placer->rows.count; row++)
        if (sb_placer_stage(placer, row) == SB_ROW_PLACED &&
            sb_rows_differences(&table->rows.items[row],
                                sb_sparse_state_row(table, sb_sparse_target(table, row))))
            sb_placer_promote(placer, row);
}

/* A label costs a row nothing that it would not pay anyway, and tells its state from others. */
static void want_labels(sb_placer *placer) {
    for (; placer->labelled < placer->rows.count; placer->labelled++) {
        sb_sparse_cell label = {placer->labelled, SB_EMPTY_SUFFIX};
        if (sb_sparse_read(&placer->table, label) == SB_CELL_UNKNOWN)
            sb_sparse_want(&placer->table, label);
    }
}

void sb_placer_conclude(sb_placer *placer) {
    close_rows(placer);
    promote_differing(placer);
    close_rows(placer);
}

/* A new state's labels widen the choice of suffix, so a row that it has reopened waits for them. */
void sb_placer_want(sb_placer *placer) {
    uint32_t unlabelled = sb_sparse_source(&placer->table, placer->labelled);
    want_labels(placer);
    for (size_t i = 0; i < placer->open.count; i++) {
        const sb_ids *states = &placer->open.items[i].states;
        if (states->count > 2 || (states->count == 2 && sb_vec_last(states) < unlabelled))
            ask_next(placer, &placer->open.items[i]);
    }
}

void sb_placer_init(sb_placer *placer, sb_oracle *oracle) {
    *placer = (sb_placer){.labelled = 1};
    sb_sparse_init(&placer->table, oracle);
    sb_vec_push(&placer->rows, {SB_ROW_PROMOTED, 1});
    sb_row_index_put(&placer->states, 0, &placer->table.rows.items[0]);
    add_rows(placer);
}

void sb_placer_free(sb_placer *placer) {
    for (size_t i = 0; i < placer->open.count; i++)
        sb_vec_free(&placer->open.items[i].states);
    sb_vec_free(&placer->open);
    sb_vec_free(&placer->rows);
    sb_vec_free(&placer->states);
    sb_vec_free(&placer->placed);
    sb_vec_free(&placer->matches);
    sb_sparse_free(&placer->table);
}
