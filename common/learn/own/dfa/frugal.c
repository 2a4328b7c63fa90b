/* `frugal`, the DFA learner behind `auto` where there are no equivalence queries
 * (docs/learners/dfa.md). In each round it spends where the expected gain on test words is
 * highest: on placing a busy state's rows (placer.h), or on testing rows that may lead to a hidden
 * state (checker.h). The gains come from forecast.h. Many such moves are under way at once, and a
 * round trip holds the next query of each. The main loop is `play_round`.
 *
 * How many are under way never depends on the link, so a seed gives the same queries everywhere. */
#include "common/learn/learner.h"
#include "common/learn/own/dfa/checker.h"
#include "common/learn/test/tester.h"

#include <math.h>

enum {
    /* Moves that are under way together cannot learn from each other, so there is one for every so
     * many queries asked, up to the root of their number. */
    ASKED_A_MOVE = 64,
    /* And one for so many waiting rows and hidden states: on a chain, all would find the same. */
    UNKNOWNS_A_MOVE = 4,
    /* A move that the budget cuts short is wasted, so there is at most one for so many left. */
    LEFT_A_MOVE = 32,
    /* And the longer the tests stay quiet, the less there is to learn from each. */
    QUIET_TESTS_A_MOVE = 8,
    /* Its tests assume a random target. After this many quiet ones, and one more for every few
     * rows, the tester takes over. */
    LEAST_QUIET = 32,
    ROWS_A_QUIET_TEST = 2,
    /* The hypothesis is shown each time that the queries have grown by one part in so many. */
    CHECKPOINT_SHARE = 40,
};

/* Opening a waiting row, or a test from a placed one. */
typedef struct {
    double worth;
    uint32_t row;
} move;

typedef struct {
    sb_placer placer;
    sb_forecast forecast;
    sb_checker checker;
    SB_VEC(move) moves;
    bool unsettled; /* moves were under way at the last recall, so it may have missed some */
    size_t states, waiting; /* at the last round */
    sb_hypothesis guess;
    sb_learner_setup setup;
    uint64_t shown; /* queries, at the last checkpoint */
} frugal;

static bool is_better(move a, move b) {
    return a.worth != b.worth ? a.worth > b.worth : a.row < b.row;
}

/* The moves are a heap, since a round takes only the first few. */
static void sink(frugal *self, size_t at) {
    move *moves = self->moves.items, sinking = moves[at];
    for (size_t child; (child = 2 * at + 1) < self->moves.count; at = child) {
        child += child + 1 < self->moves.count && is_better(moves[child + 1], moves[child]);
        if (!is_better(moves[child], sinking))
            break;
        moves[at] = moves[child];
    }
    moves[at] = sinking;
}

static move take_best_move(frugal *self) {
    move best = self->moves.items[0];
    self->moves.items[0] = sb_vec_pop(&self->moves);
    sink(self, 0);
    return best;
}

/* A query tells about as much in placing a row as in testing one that is wrong half of the time. */
static void rank_moves(frugal *self) {
    const sb_placer *placer = &self->placer;
    self->moves.count = 0;
    for (uint32_t row = 1; row < placer->labelled; row++) {
        double traffic = self->forecast.traffic.items[sb_sparse_source(&placer->table, row)];
        if (sb_placer_stage(placer, row) == SB_ROW_WAITING)
            sb_vec_push(&self->moves, {traffic / 2, row});
        else if (sb_placer_stage(placer, row) == SB_ROW_PLACED)
            sb_vec_push(&self->moves, {self->checker.worth.items[row], row});
    }
    for (size_t at = self->moves.count / 2; at--;)
        sink(self, at);
}

static size_t under_way(const frugal *self) {
    return sb_placer_busy(&self->placer) + self->checker.searches.count + self->checker.tests.count;
}

/* Under a budget of cost, if they cost what the others have. */
static double queries_left(const sb_sparse_table *table) {
    const sb_rules *rules = &table->oracle->task->rules;
    double asked = (double)table->asked, cost = (double)table->cost;
    return fmax(0, fmin((double)rules->budget - asked,
                        ((double)rules->cost_budget - cost) * asked / fmax(cost, 1)));
}

/* How many moves may be under way at once. */
static size_t width(const frugal *self) {
    const sb_sparse_table *table = &self->placer.table;
    double asked = (double)table->asked;
    double more = fmin(fmin(asked / ASKED_A_MOVE, sqrt(asked)),
                       (self->placer.waiting + self->forecast.hidden) / UNKNOWNS_A_MOVE);
    if (!self->placer.waiting)
        more += (double)self->checker.quiet / QUIET_TESTS_A_MOVE;
    return 1 + (size_t)fmin(more, queries_left(table) / LEFT_A_MOVE);
}

static void plan_moves(frugal *self, size_t room) {
    rank_moves(self);
    while (self->moves.count && room) {
        move next = take_best_move(self);
        if (sb_placer_stage(&self->placer, next.row) == SB_ROW_WAITING)
            sb_placer_open(&self->placer, next.row);
        else if (self->checker.worth.items[next.row] < next.worth || /* an earlier test takes it */
                 !sb_checker_plan(&self->checker, next.row))
            continue;
        room--;
    }
}

static sb_status checkpoint(frugal *self) {
    uint64_t asked = self->placer.table.asked;
    if (!self->setup.checkpoint || asked <= self->shown + self->shown / CHECKPOINT_SHARE)
        return SB_OK;
    self->shown = asked;
    return self->setup.checkpoint(self->setup.context);
}

/* One round trip, which takes each move under way a query further. */
static sb_status advance(frugal *self) {
    sb_placer_want(&self->placer);
    sb_checker_want(&self->checker);
    SB_TRY(sb_sparse_ask(&self->placer.table));
    sb_checker_conclude(&self->checker);
    sb_placer_conclude(&self->placer);
    return SB_OK;
}

/* Runs the answers in hand through the hypothesis, if it may have changed. */
static void recall(frugal *self) {
    if (self->states != self->placer.table.states.count || self->waiting != self->placer.waiting)
        self->checker.quiet = 0;
    if (!self->checker.quiet || self->unsettled)
        sb_checker_recall(&self->checker);
    self->unsettled = under_way(self);
    self->states = self->placer.table.states.count;
    self->waiting = self->placer.waiting;
}

/* A forecast takes time for every row, so the next is made when half of the moves have ended. */
static sb_status play_round(frugal *self) {
    sb_placer_conclude(&self->placer);
    sb_forecast_update(&self->forecast, &self->placer);
    sb_checker_begin(&self->checker);
    recall(self);
    size_t most = width(self);
    if (under_way(self) < most)
        plan_moves(self, most - under_way(self));
    self->checker.quiet += SB_MAX(self->checker.tests.count, 1); /* even if every word was known */
    do
        SB_TRY(advance(self));
    while (under_way(self) > most / 2);
    return checkpoint(self);
}

static sb_status place_every_row(frugal *self) {
    while (self->placer.waiting || under_way(self))
        SB_TRY(play_round(self));
    return SB_OK;
}

static sb_status start(void *learner) {
    frugal *self = learner;
    SB_TRY(sb_sparse_start(&self->placer.table));
    return place_every_row(self);
}

static sb_status mend(void *learner, sb_sparse_cell breakpoint) {
    sb_placer_promote(&((frugal *)learner)->placer, breakpoint.row);
    return place_every_row(learner);
}

static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    return sb_mend_counterexample(&((frugal *)learner)->placer.table, counterexample, answer, mend,
                                  learner);
}

/* With as many states as the target can have, each row's one candidate is its state. */
static bool has_all_states(const sb_sparse_table *table) {
    return table->states.count == table->oracle->task->rules.size_bound;
}

static bool is_done(const frugal *self) {
    const sb_sparse_table *table = &self->placer.table;
    return !self->placer.waiting && !under_way(self) &&
           (has_all_states(table) ||
            self->checker.quiet >= LEAST_QUIET + table->rows.count / ROWS_A_QUIET_TEST);
}

/* It mends what its own tests find as it goes, so only the tester hands back a counterexample. */
static sb_status search(void *learner, sb_verdict *verdict) {
    frugal *self = learner;
    while (!is_done(self))
        SB_TRY(play_round(self));
    verdict->equal = true;
    if (has_all_states(&self->placer.table))
        return SB_OK;
    return sb_tester_search(self->setup.tester, &self->placer.table.hypothesis.machine, verdict);
}

static sb_hypothesis *hypothesis(void *learner) {
    frugal *self = learner;
    if (!self->placer.waiting && !self->placer.open.count)
        return &self->placer.table.hypothesis;
    sb_hypothesis_replace(&self->guess, sb_forecast_guess(&self->placer));
    return &self->guess;
}

static void *create(const sb_learner_setup *setup) {
    frugal *self = sb_alloc(1, sizeof *self);
    self->setup = *setup;
    sb_placer_init(&self->placer, setup->uncached);
    self->checker = sb_checker_new(&self->placer, &self->forecast, setup->key);
    self->guess = sb_hypothesis_new(SB_DFA, self->placer.table.inputs);
    return self;
}

static void destroy(void *learner) {
    frugal *self = learner;
    sb_placer_free(&self->placer);
    sb_forecast_free(&self->forecast);
    sb_checker_free(&self->checker);
    sb_vec_free(&self->moves);
    sb_hypothesis_free(&self->guess);
    free(self);
}

const sb_learner sb_learner_frugal = {
    .name = "frugal",
    .summary = "spends a budget where test words go, and finds its own counterexamples",
    .bounds = "at most n equivalence queries; needs none",
    .source = "Sibyl, docs/learners/dfa.md",
    .kinds = SB_FOR(SB_DFA),
    .create = create,
    .start = start,
    .refine = refine,
    .search = search,
    .hypothesis = hypothesis,
    .free = destroy,
};
