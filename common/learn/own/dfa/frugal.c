/* `frugal`, the DFA learner behind `auto` where there are no equivalence queries
 * (docs/best-learners.md). In each round it spends where the expected gain on test words is
 * highest: on placing a busy state's rows (placer.h), or on testing rows that may lead to a hidden
 * state (checker.h). The gains come from forecast.h, and the main loop is `play_round`. */
#include "common/learn/learner.h"
#include "common/learn/own/dfa/checker.h"
#include "common/learn/test/tester.h"

enum {
    /* Moves that are made together cannot learn from each other, so a round holds few: one for a
     * small hypothesis, and then one more for every few states. */
    STATES_FOR_ONE_MOVE = 96,
    STATES_A_MOVE = 32,
    /* But each round reads every row, beside others with its target: about one for each symbol. */
    READINGS_A_MOVE = 16384,
    FEW_MEMBERS = 16,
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
    for (uint32_t row = 1; row < placer->rows.count; row++) {
        double traffic = self->forecast.traffic.items[sb_sparse_source(&placer->table, row)];
        if (sb_placer_stage(placer, row) == SB_ROW_WAITING)
            sb_vec_push(&self->moves, {traffic / 2, row});
        else if (sb_placer_stage(placer, row) == SB_ROW_PLACED)
            sb_vec_push(&self->moves, {self->checker.worth.items[row], row});
    }
    for (size_t at = self->moves.count / 2; at--;)
        sink(self, at);
}

static void plan_moves(frugal *self) {
    size_t states = SB_MAX(self->placer.table.states.count, STATES_FOR_ONE_MOVE);
    size_t room = 1 + (states - STATES_FOR_ONE_MOVE) / STATES_A_MOVE;
    size_t members = SB_MAX(FEW_MEMBERS, SB_MIN(self->placer.table.inputs, SB_MEMBER_SAMPLE));
    room = SB_MAX(room, self->placer.rows.count * members / READINGS_A_MOVE);
    if (!self->placer.waiting)
        room += self->checker.quiet / QUIET_TESTS_A_MOVE;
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

static sb_status play_round(frugal *self) {
    sb_forecast_update(&self->forecast, &self->placer);
    sb_checker_begin(&self->checker);
    if (self->states != self->placer.table.states.count || self->waiting != self->placer.waiting) {
        self->states = self->placer.table.states.count;
        self->waiting = self->placer.waiting;
        self->checker.quiet = 0;
        sb_checker_recall(&self->checker);
    }
    if (!self->checker.tests.count)
        plan_moves(self);
    SB_TRY(sb_checker_run(&self->checker));
    SB_TRY(sb_placer_settle(&self->placer));
    return checkpoint(self);
}

static sb_status place_every_row(frugal *self) {
    SB_TRY(sb_placer_settle(&self->placer));
    while (self->placer.waiting)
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
    return !self->placer.waiting &&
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
    .source = "Sibyl, docs/best-learners.md",
    .kinds = SB_FOR(SB_DFA),
    .create = create,
    .start = start,
    .refine = refine,
    .search = search,
    .hypothesis = hypothesis,
    .free = destroy,
};
