/* Takes every transition of the model once, then lets the tester look for what that cannot show. A
 * difference is shortened, and asked again before it is believed. */
#include "client/system/conformance.h"

#include "common/learn/parts/counterexample.h"
#include "common/model/assignment.h"
#include "common/model/obdd.h"

enum {
    /* Of a difference. With one reply in a hundred garbled, four alike come once in 10^8. */
    REPEATS = 3,
    COVER_BATCH = 64, /* words: enough for many instances, and little waste after a difference */
    /* Tests of an OBDD, at least. They miss a change to 1% of its paths once in 20,000 checks. */
    FEWEST_ASSIGNMENTS = 1000,
};

typedef struct {
    uint32_t from, column;
} arrival;

typedef struct {
    sb_conformance *result;
    const sb_machine *model;
    sb_oracle *oracle;
    sb_random random;
    sb_hypothesis hypothesis;
    sb_ids rows;       /* breadth first */
    arrival *arrivals; /* the last step of a shortest path to each row */
    sb_words words, answers;
} checker;

static void find_paths(checker *self) {
    const sb_machine *model = self->model;
    sb_machine_reach(model, &self->rows);
    self->arrivals = sb_alloc(model->size, sizeof *self->arrivals);
    for (size_t i = self->rows.count; i-- > 0;)
        for (uint32_t column = 0, row = self->rows.items[i]; column < model->width; column++)
            self->arrivals[sb_machine_next(model, row)[column]] = (arrival){row, column};
}

static void *create(const sb_learner_setup *setup) {
    checker *self = sb_alloc(1, sizeof *self);
    self->result = setup->settings;
    self->result->differs = self->result->is_covered = false;
    self->model = self->result->model;
    self->oracle = setup->oracle;
    self->random = sb_random_from(setup->key);
    self->hypothesis = sb_hypothesis_new(self->model->kind, self->model->inputs);
    sb_hypothesis_replace(&self->hypothesis, sb_machine_copy(self->model));
    find_paths(self);
    return self;
}

/* Asks and clears the batch, and keeps the first difference in it. */
static sb_status try_words(checker *self, bool *differs) {
    sb_status status = sb_oracle_ask(self->oracle, &self->words, &self->answers);
    self->words.ends.count = sb_words_count(&self->answers);
    *differs = sb_find_counterexample(self->model, &self->words, &self->answers,
                                      &self->result->difference);
    self->result->differs |= *differs;
    sb_words_clear(&self->words);
    return status;
}

static sb_word found_word(const checker *self) {
    return sb_word_of(&self->result->difference.counterexample);
}

/* Leaves out ever shorter stretches of the word, for as long as a difference remains. */
static sb_status shorten(checker *self) {
    for (size_t gap = found_word(self).length / 2; gap; gap -= gap > 4 ? gap / 2 : 1) {
        for (size_t at = 0; at + gap < found_word(self).length;) {
            bool differs;
            sb_symbols_add(&self->words.symbols, sb_word_prefix(found_word(self), at));
            sb_words_add(&self->words, sb_word_from(found_word(self), at + gap));
            SB_TRY(try_words(self, &differs));
            at += differs ? 0 : (gap + 3) / 4;
        }
    }
    return SB_OK;
}

/* A reply that is outvoted here starts the check again. */
static sb_status confirm(checker *self) {
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        bool differs;
        sb_words_add(&self->words, found_word(self));
        SB_TRY(try_words(self, &differs));
    }
    return SB_OK;
}

static sb_status examine(checker *self) {
    SB_TRY(confirm(self));
    size_t length = found_word(self).length;
    if (sb_kind_is_automaton(self->model->kind))
        SB_TRY(shorten(self));
    return found_word(self).length < length ? confirm(self) : SB_OK;
}

static void add_word_through(checker *self, arrival last) {
    size_t length = 1;
    for (uint32_t row = last.from; row != self->model->start; row = self->arrivals[row].from)
        length++;
    sb_symbol *word = sb_vec_extend(&self->words.symbols, length);
    for (arrival step = last; length; step = self->arrivals[step.from])
        word[--length] = (sb_symbol)step.column;
    sb_words_end(&self->words);
}

static sb_symbol *add_assignment(checker *self) {
    sb_symbol *cells =
        sb_vec_extend(&self->words.symbols, sb_assignment_cells(self->model->inputs));
    sb_assignment_randomise(cells, self->model->inputs, &self->random);
    sb_words_end(&self->words);
    return cells;
}

/* Random, but for a path through the edge, which then avoids one sink for as long as it can. */
static void add_assignment_through(checker *self, arrival edge, uint32_t avoided) {
    const sb_machine *obdd = self->model;
    sb_symbol *cells = add_assignment(self);
    if (edge.from < SB_SINKS)
        return;
    for (arrival step = edge;; step = self->arrivals[step.from]) {
        sb_assignment_set(cells, sb_obdd_variable(obdd, step.from), step.column);
        if (step.from == obdd->start)
            break;
    }
    for (uint32_t node = sb_machine_next(obdd, edge.from)[edge.column]; node >= SB_SINKS;) {
        uint32_t variable = sb_obdd_variable(obdd, node);
        if (sb_machine_next(obdd, node)[sb_assignment_get(cells, variable)] == avoided)
            sb_assignment_flip(cells, variable);
        node = sb_machine_next(obdd, node)[sb_assignment_get(cells, variable)];
    }
}

static sb_status cover(checker *self) {
    const sb_machine *model = self->model;
    bool is_automaton = sb_kind_is_automaton(model->kind), differs = false;
    size_t edges = self->rows.count * model->width;
    size_t tests = is_automaton ? edges : SB_MAX(SB_SINKS * edges, (size_t)FEWEST_ASSIGNMENTS);
    if (sb_kind_is_acceptor(model->kind))
        sb_words_end(&self->words);
    for (size_t test = 0; test < tests && !differs; test++) {
        arrival edge = {self->rows.items[test % edges / model->width],
                        (uint32_t)(test % model->width)};
        if (is_automaton)
            add_word_through(self, edge);
        else
            add_assignment_through(self, edge, (uint32_t)(test / edges % SB_SINKS));
        if (sb_words_count(&self->words) == COVER_BATCH || test + 1 == tests)
            SB_TRY(try_words(self, &differs));
    }
    self->result->is_covered = !differs;
    return differs ? examine(self) : SB_OK;
}

static sb_status start(void *learner) {
    return cover(learner);
}

static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    checker *self = learner;
    self->result->differs = true;
    sb_symbols_set(&self->result->difference.counterexample, counterexample);
    sb_symbols_set(&self->result->difference.answer, answer);
    return examine(self);
}

static bool concluded(void *learner) {
    const checker *self = learner;
    return self->result->differs || !sb_kind_is_automaton(self->model->kind);
}

static sb_hypothesis *hypothesis(void *learner) {
    return &((checker *)learner)->hypothesis;
}

static void release(void *learner) {
    checker *self = learner;
    sb_hypothesis_free(&self->hypothesis);
    sb_vec_free(&self->rows);
    free(self->arrivals);
    sb_words_free(&self->words);
    sb_words_free(&self->answers);
    free(self);
}

const sb_learner sb_conformance_checker = {
    .name = "check",
    .kinds = SB_FOR_ANY_KIND,
    .create = create,
    .start = start,
    .refine = refine,
    .concluded = concluded,
    .hypothesis = hypothesis,
    .free = release,
};
