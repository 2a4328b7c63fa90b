#include "common/learn/own/dfa/checker.h"

#include <math.h>

enum {
    LOOKAHEAD = 40, /* paths weighed for each step of a steered test */
    LONGEST_STEER = 48,
    PATIENCE = 32,     /* quiet tests, after which every other one is a random walk */
    WALK_DOUBLINGS = 8 /* a random walk has fewer than 2^8 symbols */
};

/* The chance of a wrong row at which a test that catches half of the errors tells the most. */
static const double BEST_RISK = 0.4;
/* Keeps a search short where the forecast is wrong. */
static const double LEAST_BLAME = 0.001;

sb_checker sb_checker_new(sb_placer *placer, const sb_forecast *forecast, sb_key key) {
    return (sb_checker){.placer = placer, .forecast = forecast, .random = sb_random_from(key)};
}

void sb_checker_free(sb_checker *checker) {
    sb_vec_free(&checker->worth);
    sb_vec_free(&checker->tests);
    sb_vec_free(&checker->culprits);
    sb_vec_free(&checker->suffix);
    sb_vec_free(&checker->trail.cells);
    sb_vec_free(&checker->blame);
}

void sb_checker_begin(sb_checker *checker) {
    const sb_notebook *book = &checker->placer->book;
    checker->tests.count = 0;
    sb_vec_resize(&checker->worth, book->rows.count);
    for (uint32_t row = 1; row < book->rows.count; row++)
        checker->worth.items[row] = checker->forecast->doubt.items[row] *
                                    checker->forecast->traffic.items[sb_notebook_source(book, row)];
}

/* The worth of the best of about so many paths from a state, and its first row. A step counts half
 * as much as the one before. The recursion is at most log2(LOOKAHEAD) deep. */
static double look_ahead(sb_checker *checker, uint32_t state, uint32_t paths, uint32_t *first) {
    const sb_notebook *book = &checker->placer->book;
    double best = 0;
    for (uint32_t symbol = 0; symbol < book->inputs; symbol++) {
        uint32_t row = sb_notebook_row(book, state, symbol), next = SB_NONE;
        if (!sb_placer_is_sure(checker->placer, row))
            continue;
        double own = checker->worth.items[row], worth = own;
        uint32_t each = paths / SB_MAX(book->inputs, 2);
        if (each >= book->inputs) {
            checker->worth.items[row] = 0;
            worth += look_ahead(checker, sb_notebook_target(book, row), each, &next) / 2;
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
    sb_vec_push(&checker->suffix, (sb_symbol)((row - 1) % checker->placer->book.inputs));
}

/* Goes on through doubtful rows until the risk is best, and gives the last of them. The walk is
 * short beside the number of states, since a wrong path and the right one soon merge. */
static uint32_t steer(sb_checker *checker, uint32_t row) {
    const sb_notebook *book = &checker->placer->book;
    size_t longest = SB_MIN(4 + book->states.count / 3, LONGEST_STEER), useful = 0;
    double sound = 1 - checker->forecast->doubt.items[row];
    uint32_t last = row;
    while (sound > 1 - BEST_RISK && checker->suffix.count < longest &&
           look_ahead(checker, sb_notebook_target(book, row), LOOKAHEAD, &row) > 0) {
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
    const sb_notebook *book = &checker->placer->book;
    for (; steps; steps--) {
        uint32_t symbol = (uint32_t)sb_random_below(&checker->random, book->inputs);
        uint32_t next = sb_notebook_row(book, sb_notebook_target(book, row), symbol);
        if (!sb_placer_is_sure(checker->placer, next))
            break;
        take(checker, row = next);
    }
    return row;
}

/* A stock suffix that is known for the row's target and not for the row, or SB_NONE. One that no
 * fellow member has passed is best: two states that agree on it would agree again. */
static uint32_t fresh_ending(const sb_checker *checker, uint32_t row) {
    const sb_notebook *book = &checker->placer->book;
    uint32_t state = sb_notebook_target(book, row);
    uint64_t usable = sb_notebook_state_row(book, state)->known & ~book->rows.items[row].known;
    uint64_t fresh = usable;
    for (uint32_t other = checker->forecast->first_member.items[state]; other && fresh;
         other = checker->forecast->next_member.items[other])
        fresh &= ~book->rows.items[other].known;
    return usable ? sb_stock_first(fresh ? fresh : usable) : SB_NONE;
}

/* A suffix that tells the row's target from some other state. */
static uint32_t telling_ending(sb_checker *checker, uint32_t row) {
    uint32_t state = sb_notebook_target(&checker->placer->book, row);
    uint32_t other =
        (uint32_t)sb_random_below(&checker->random, checker->placer->book.states.count);
    return other == state ? SB_EMPTY_SUFFIX : sb_placer_separator(checker->placer, state, other);
}

/* Steering assumes a random target; the walks, of every order of length, are for the others. */
bool sb_checker_plan(sb_checker *checker, uint32_t row) {
    sb_notebook *book = &checker->placer->book;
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
        ending = telling_ending(checker,
                                wander(checker, last, sb_random_below(&checker->random, bound)));
    }
    sb_symbols_add(&checker->suffix, sb_suffix_word(&book->suffixes, ending));
    sb_book_cell test = {row, sb_suffixes_number(&book->suffixes, sb_word_of(&checker->suffix))};
    if (sb_notebook_read(book, test) != SB_CELL_UNKNOWN)
        return false;
    sb_notebook_want(book, test);
    sb_vec_push(&checker->tests, test);
    return true;
}

/* Follows a test until a placed row's target has a known answer to the rest, which is the
 * prediction. False if a row on the way is not placed. */
static bool follow(sb_checker *checker, sb_book_cell cell) {
    const sb_notebook *book = &checker->placer->book;
    checker->trail.cells.count = 0;
    while (sb_placer_is_sure(checker->placer, cell.row)) {
        uint32_t state = sb_notebook_target(book, cell.row);
        bool placed = sb_notebook_on_frontier(book, cell.row);
        if (placed)
            sb_vec_push(&checker->trail.cells, cell);
        if (placed || cell.suffix == SB_EMPTY_SUFFIX) {
            sb_cell_value own =
                sb_notebook_read(book, (sb_book_cell){book->states.items[state].row, cell.suffix});
            checker->trail.predicted = own == SB_CELL_ACCEPTED;
            if (own != SB_CELL_UNKNOWN)
                return true;
        }
        cell.row = sb_notebook_row(book, state, sb_suffix_head(&book->suffixes, cell.suffix));
        cell.suffix = sb_suffix_tail(&book->suffixes, cell.suffix);
    }
    return false;
}

static bool fails(const sb_checker *checker, sb_book_cell test) {
    return sb_notebook_read(&checker->placer->book, test) ==
           (sb_cell_value)!checker->trail.predicted;
}

static void recall(sb_checker *checker, sb_book_cell cell) {
    if (follow(checker, cell) && fails(checker, cell))
        sb_vec_push(&checker->tests, cell);
}

void sb_checker_recall(sb_checker *checker) {
    const sb_notebook *book = &checker->placer->book;
    for (uint32_t row = 1; row < book->rows.count; row++) {
        if (sb_placer_stage(checker->placer, row) != SB_ROW_PLACED)
            continue;
        const sb_book_row *known = &book->rows.items[row];
        uint64_t own = sb_notebook_state_row(book, sb_notebook_target(book, row))->known;
        for (uint64_t rest = known->known & ~own; rest; rest &= rest - 1)
            recall(checker, (sb_book_cell){row, sb_stock_first(rest)});
        for (uint32_t i = 0; i < known->note_count; i++)
            recall(checker, (sb_book_cell){row, known->notes[i] >> 1});
    }
}

/* A stretch of the trail has passed. That says less for a row the likelier it is that
 * another row was wrong. A stock cell at the end already counts among its row's answers. */
static void credit(sb_checker *checker, size_t first, size_t end) {
    const sb_notebook *book = &checker->placer->book;
    const double *doubt = checker->forecast->doubt.items;
    size_t count = checker->trail.cells.count;
    double sound = 1;
    for (size_t i = first; i < end; i++)
        sound *= 1 - doubt[checker->trail.cells.items[i].row];
    for (size_t i = first; i < end; i++) {
        sb_book_cell cell = checker->trail.cells.items[i];
        if (i + 1 == count && cell.suffix < book->suffixes.stock &&
            sb_notebook_read(book, cell) != SB_CELL_UNKNOWN)
            continue;
        double *luck = &checker->placer->rows.items[cell.row].luck;
        *luck = fmax(*luck / (1 + sound / (1 - doubt[cell.row])), 1e-100);
    }
}

static sb_status judge(sb_checker *checker, sb_book_cell test) {
    if (!follow(checker, test))
        return SB_OK;
    if (!fails(checker, test)) {
        credit(checker, 0, checker->trail.cells.count);
        return SB_OK;
    }
    checker->quiet = 0;
    checker->blame.count = 0;
    for (size_t i = 0; i < checker->trail.cells.count; i++) {
        uint32_t row = checker->trail.cells.items[i].row;
        sb_vec_push(&checker->blame, checker->forecast->doubt.items[row] + LEAST_BLAME);
    }
    size_t culprit = 0;
    SB_TRY(sb_trail_find_culprit(&checker->trail, &checker->placer->book, checker->blame.items,
                                 &culprit));
    sb_vec_push(&checker->culprits, checker->trail.cells.items[culprit].row);
    credit(checker, 0, culprit);
    credit(checker, culprit + 1, checker->trail.cells.count);
    return SB_OK;
}

sb_status sb_checker_run(sb_checker *checker) {
    SB_TRY(sb_notebook_ask(&checker->placer->book));
    checker->culprits.count = 0;
    checker->quiet += SB_MAX(checker->tests.count, 1); /* even if every word tried was known */
    for (size_t i = 0; i < checker->tests.count; i++)
        SB_TRY(judge(checker, checker->tests.items[i]));
    /* One promotion may reopen a later culprit, which may be that very state. */
    for (size_t i = 0; i < checker->culprits.count; i++)
        if (sb_placer_stage(checker->placer, checker->culprits.items[i]) == SB_ROW_PLACED)
            sb_placer_promote(checker->placer, checker->culprits.items[i]);
    return SB_OK;
}
