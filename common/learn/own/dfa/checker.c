/* Plans tests through the rows most in doubt, and draws conclusions from their answers. */
#include "common/learn/own/dfa/checker.h"

#include <math.h>

enum {
    LOOKAHEAD = 40, /* paths weighed for each step of a steered test, which bounds its time */
    /* A steered test is short beside the number of states: a wrong path and the right one soon
     * merge. It has at most SHORTEST_STEER symbols and one more for every few states. */
    SHORTEST_STEER = 4,
    STATES_A_STEP = 3,
    LONGEST_STEER = 48,
    /* After so many quiet tests the target may not be random, so every other one is a walk. */
    PATIENCE = 32,
    WALK_DOUBLINGS = 8 /* a walk has fewer than 2^8 symbols, which keeps its search short */
};

/* The chance of a wrong row at which a test that catches half of the errors tells the most. */
static const double BEST_RISK = 0.4;
/* Keeps a search short where the forecast is wrong. */
static const double LEAST_WEIGHT = 0.001;
/* Keeps a row's doubt from rounding to 0, after which it would never be tested. */
static const double LEAST_PASS_CHANCE = 1e-100;

sb_checker sb_checker_new(sb_placer *placer, const sb_forecast *forecast, sb_key key) {
    return (sb_checker){.placer = placer, .forecast = forecast, .random = sb_random_from(key)};
}

static void free_search(sb_search *search) {
    sb_vec_free(&search->path.cells);
    sb_vec_free(&search->weights_before);
}

void sb_checker_free(sb_checker *checker) {
    for (size_t i = 0; i < checker->searches.count; i++)
        free_search(&checker->searches.items[i]);
    sb_vec_free(&checker->searches);
    sb_vec_free(&checker->suspected);
    sb_vec_free(&checker->worth);
    sb_vec_free(&checker->tests);
    sb_vec_free(&checker->suffix);
    sb_vec_free(&checker->path.cells);
}

/* One of its rows is wrong, so a test through them would only find that again. */
static void reserve(sb_checker *checker, const sb_search *search) {
    for (size_t i = search->bisection.low; i < search->bisection.high; i++) {
        checker->worth.items[search->path.cells.items[i].row] = 0;
        checker->suspected.items[search->path.cells.items[i].row] = true;
    }
}

void sb_checker_begin(sb_checker *checker) {
    const sb_sparse_table *table = &checker->placer->table;
    checker->suspected.count = 0;
    sb_vec_resize(&checker->suspected, table->rows.count);
    sb_vec_resize(&checker->worth, table->rows.count);
    for (uint32_t row = 1; row < table->rows.count; row++)
        checker->worth.items[row] = checker->forecast->doubt.items[row] *
                                    checker->forecast->traffic.items[sb_sparse_source(table, row)];
    for (size_t i = 0; i < checker->searches.count; i++)
        reserve(checker, &checker->searches.items[i]);
}

/* The worth of the best of about so many paths from a state, and its first row. A step counts half
 * as much as the one before. The recursion is at most log2(LOOKAHEAD) deep. */
static double look_ahead(sb_checker *checker, uint32_t state, uint32_t paths, uint32_t *first) {
    const sb_sparse_table *table = &checker->placer->table;
    double best = 0;
    for (uint32_t symbol = 0; symbol < table->inputs; symbol++) {
        uint32_t row = sb_sparse_row_of(table, state, symbol), next = SB_NONE;
        if (!sb_placer_is_sure(checker->placer, row))
            continue;
        double own = checker->worth.items[row], worth = own;
        uint32_t each = paths / SB_MAX(table->inputs, 2);
        if (each >= table->inputs) {
            checker->worth.items[row] = 0;
            worth += look_ahead(checker, sb_sparse_target(table, row), each, &next) / 2;
            checker->worth.items[row] = own;
        }
        if (worth > best) {
            best = worth;
            *first = row;
        }
    }
    return best;
}

static void take(sb_checker *checker, uint32_t row) {
    sb_vec_push(&checker->suffix, (sb_symbol)((row - 1) % checker->placer->table.inputs));
}

/* Goes on through doubtful rows until BEST_RISK, and gives the last of them. */
static uint32_t steer(sb_checker *checker, uint32_t row) {
    const sb_sparse_table *table = &checker->placer->table;
    size_t longest = SB_MIN(SHORTEST_STEER + table->states.count / STATES_A_STEP, LONGEST_STEER),
           useful = 0;
    double sound = 1 - checker->forecast->doubt.items[row];
    uint32_t last = row;
    while (sound > 1 - BEST_RISK && checker->suffix.count < longest &&
           look_ahead(checker, sb_sparse_target(table, row), LOOKAHEAD, &row) > 0) {
        take(checker, row);
        if (checker->worth.items[row] > 0) {
            sound *= 1 - checker->forecast->doubt.items[row];
            useful = checker->suffix.count;
            last = row;
        }
        checker->worth.items[row] = 0;
    }
    checker->suffix.count = useful;
    return last;
}

/* Takes up to so many random steps, and gives the last row. */
static uint32_t wander(sb_checker *checker, uint32_t row, uint64_t steps) {
    const sb_sparse_table *table = &checker->placer->table;
    for (; steps; steps--) {
        uint32_t symbol = (uint32_t)sb_random_below(&checker->random, table->inputs);
        uint32_t next = sb_sparse_row_of(table, sb_sparse_target(table, row), symbol);
        if (!sb_placer_is_sure(checker->placer, next))
            break;
        take(checker, row = next);
    }
    return row;
}

/* A short suffix that is known for the row's target and not for the row, or SB_NONE. One that no
 * other member has passed is best: two states that agree on it would agree again. */
static uint32_t fresh_ending(const sb_checker *checker, uint32_t row) {
    const sb_sparse_table *table = &checker->placer->table;
    uint32_t state = sb_sparse_target(table, row);
    uint64_t usable = sb_sparse_state_row(table, state)->known & ~table->rows.items[row].known;
    uint64_t fresh = usable;
    for (uint32_t other = checker->forecast->first_member.items[state]; other && fresh;
         other = checker->forecast->next_member.items[other])
        fresh &= ~table->rows.items[other].known;
    return usable ? sb_suffix_set_first(fresh ? fresh : usable) : SB_NONE;
}

/* A suffix that tells the row's target from some other state. */
static uint32_t separating_ending(sb_checker *checker, uint32_t row) {
    uint32_t state = sb_sparse_target(&checker->placer->table, row);
    uint32_t other =
        (uint32_t)sb_random_below(&checker->random, checker->placer->table.states.count);
    return other == state ? SB_EMPTY_SUFFIX : sb_placer_witness(checker->placer, state, other);
}

/* Steering assumes a random target; the walks, of every order of length, are for the others. */
bool sb_checker_plan(sb_checker *checker, uint32_t row) {
    sb_sparse_table *table = &checker->placer->table;
    uint32_t last = row, ending = SB_NONE;
    checker->suffix.count = 0;
    checker->worth.items[row] = 0;
    if (checker->quiet < PATIENCE || sb_random_below(&checker->random, 2)) {
        last = steer(checker, row);
        ending = fresh_ending(checker, last);
    }
    if (ending == SB_NONE && checker->placer->waiting)
        return false;
    if (ending == SB_NONE) {
        uint64_t bound = 2U << sb_random_below(&checker->random, WALK_DOUBLINGS);
        ending = separating_ending(checker,
                                   wander(checker, last, sb_random_below(&checker->random, bound)));
    }
    sb_symbols_add(&checker->suffix, sb_suffix_word(&table->suffixes, ending));
    sb_sparse_cell test = {row, sb_suffixes_number(&table->suffixes, sb_word_of(&checker->suffix))};
    if (sb_sparse_read(table, test) != SB_CELL_UNKNOWN)
        return false;
    sb_sparse_want(table, test);
    sb_vec_push(&checker->tests, test);
    return true;
}

/* Follows a test until a placed row's target has a known answer to the rest, which is the
 * prediction. False if a row on the way is not placed. */
static bool follow(sb_checker *checker, sb_sparse_cell cell) {
    const sb_sparse_table *table = &checker->placer->table;
    checker->path.cells.count = 0;
    while (sb_placer_is_sure(checker->placer, cell.row)) {
        uint32_t state = sb_sparse_target(table, cell.row);
        bool placed = sb_sparse_on_frontier(table, cell.row);
        if (placed)
            sb_vec_push(&checker->path.cells, cell);
        if (placed || cell.suffix == SB_EMPTY_SUFFIX) {
            sb_cell_value own = sb_sparse_read(
                table, (sb_sparse_cell){table->states.items[state].row, cell.suffix});
            checker->path.predicted = own == SB_CELL_ACCEPTED;
            if (own != SB_CELL_UNKNOWN)
                return true;
        }
        cell.row = sb_sparse_row_of(table, state, sb_suffix_head(&table->suffixes, cell.suffix));
        cell.suffix = sb_suffix_tail(&table->suffixes, cell.suffix);
    }
    return false;
}

static bool fails(const sb_checker *checker, sb_sparse_cell test) {
    return sb_sparse_read(&checker->placer->table, test) == (sb_cell_value)!checker->path.predicted;
}

/* Takes over the path last followed. */
static void start_search(sb_checker *checker) {
    sb_search search = {checker->path};
    checker->path = (sb_path){0};
    checker->quiet = 0;
    double weight = 0;
    sb_vec_push(&search.weights_before, weight);
    for (size_t i = 0; i < search.path.cells.count; i++) {
        weight += checker->forecast->doubt.items[search.path.cells.items[i].row] + LEAST_WEIGHT;
        sb_vec_push(&search.weights_before, weight);
    }
    search.bisection = sb_path_search(&search.path, search.weights_before.items);
    reserve(checker, &search);
    sb_vec_push(&checker->searches, search);
}

/* Whether a search under way may end at a row of the path last followed, and so explain it. */
static bool meets_search(const sb_checker *checker) {
    for (size_t i = 0; i < checker->path.cells.count; i++)
        if (checker->suspected.items[checker->path.cells.items[i].row])
            return true;
    return false;
}

static void recall(sb_checker *checker, sb_sparse_cell cell) {
    if (follow(checker, cell) && fails(checker, cell) && !meets_search(checker))
        start_search(checker);
}

void sb_checker_recall(sb_checker *checker) {
    const sb_sparse_table *table = &checker->placer->table;
    for (uint32_t row = 1; row < table->rows.count; row++) {
        if (sb_placer_stage(checker->placer, row) != SB_ROW_PLACED)
            continue;
        const sb_sparse_row *known = &table->rows.items[row];
        uint64_t own = sb_sparse_state_row(table, sb_sparse_target(table, row))->known;
        for (uint64_t rest = known->known & ~own; rest; rest &= rest - 1)
            recall(checker, (sb_sparse_cell){row, sb_suffix_set_first(rest)});
        for (uint32_t i = 0; i < known->long_count; i++)
            recall(checker, (sb_sparse_cell){row, known->long_cells[i] >> 1});
    }
}

/* A stretch of the path has passed. That says less for a row the likelier it is that
 * another row was wrong. A short cell at the end already counts among its row's answers. */
static void credit(sb_checker *checker, const sb_path *path, size_t first, size_t end) {
    const sb_sparse_table *table = &checker->placer->table;
    const double *doubt = checker->forecast->doubt.items;
    size_t count = path->cells.count;
    double sound = 1;
    for (size_t i = first; i < end; i++)
        sound *= 1 - doubt[path->cells.items[i].row];
    for (size_t i = first; i < end; i++) {
        sb_sparse_cell cell = path->cells.items[i];
        if (i + 1 == count && cell.suffix < table->suffixes.short_count &&
            sb_sparse_read(table, cell) != SB_CELL_UNKNOWN)
            continue;
        double *pass_chance = &checker->placer->rows.items[cell.row].pass_chance;
        *pass_chance = fmax(*pass_chance / (1 + sound / (1 - doubt[cell.row])), LEAST_PASS_CHANCE);
    }
}

static void judge(sb_checker *checker, sb_sparse_cell test) {
    if (!follow(checker, test))
        return;
    if (!fails(checker, test))
        credit(checker, &checker->path, 0, checker->path.cells.count);
    else if (!meets_search(checker))
        start_search(checker);
}

/* A test or an open row may want the same cell. */
void sb_checker_want(sb_checker *checker) {
    for (size_t i = 0; i < checker->searches.count; i++) {
        sb_search *search = &checker->searches.items[i];
        if (sb_path_narrow(&search->path, &checker->placer->table, &search->bisection))
            sb_sparse_want_once(&checker->placer->table,
                                search->path.cells.items[search->bisection.at]);
    }
}

static void end_search(sb_checker *checker, sb_search *search) {
    size_t breakpoint = search->bisection.low;
    credit(checker, &search->path, 0, breakpoint);
    credit(checker, &search->path, breakpoint + 1, search->path.cells.count);
    sb_placer_refute(checker->placer, search->path.cells.items[breakpoint]);
    free_search(search);
}

void sb_checker_conclude(sb_checker *checker) {
    for (size_t i = 0; i < checker->tests.count; i++)
        judge(checker, checker->tests.items[i]);
    checker->tests.count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < checker->searches.count; i++) {
        sb_search *search = &checker->searches.items[i];
        if (sb_path_narrow(&search->path, &checker->placer->table, &search->bisection))
            checker->searches.items[kept++] = *search;
        else
            end_search(checker, search);
    }
    checker->searches.count = kept;
}
