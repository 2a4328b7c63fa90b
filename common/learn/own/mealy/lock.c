/* State j is the code's first j symbols, and its key is the rest of the code. A word is taken to
 * lead to the deepest state whose key, asked after it, gives the outputs that it gave in the code.
 * Only the states that some habit suggests are tried, unless all of those fail. */
#include "common/learn/own/mealy/lock.h"

#include "common/base/limits.h"

enum {
    KEYS_A_TRIP = 32, /* a search ends at the first that fits, so more would be wasted */
    MEMORY = 8,       /* a habit is tried this many times after it was last right */
    /* A search of all the states costs as much as `kv` pays for a transition, so the guess is given
     * up after a few, one for each symbol, and one for every few states so far. */
    FEW_SEARCHES = 4,
    STATES_A_SEARCH = 8
};

/* Where a wrong symbol tends to lead. */
typedef enum {
    AHEAD,
    STAY,
    BACK,
    OVERLAP, /* to the longest start of the code that the word ends with */
    AGAIN,   /* where the last one led */
    RESTART,
    SINK, /* to no state of the code */
    HABITS
} habit;

typedef struct {
    uint8_t tries[HABITS]; /* left for each */
    uint32_t last;         /* target */
} habits;

typedef struct {
    sb_oracle *oracle;
    sb_machine *machine;
    sb_word code;
    sb_word outputs; /* the answer to the code */
    sb_ids overlaps; /* by transition: its target under OVERLAP */
    habits *habits;  /* by symbol */
    uint32_t sink;
    size_t searches;
    sb_symbols word; /* that is being identified */
    sb_symbol label; /* the output on its last symbol */
    sb_ids states;   /* to be tried, deepest first */
    sb_words words, answers;
} lock;

/* A Moore machine's answer starts with the output of the state that it is in. */
static size_t lead(const lock *self) {
    return self->outputs.length - self->code.length;
}

/* Asks the word with each key of the batch that begins at `first`. */
static sb_status try_keys(lock *self, size_t first) {
    sb_words_clear(&self->words);
    for (size_t i = first; i < SB_MIN(first + KEYS_A_TRIP, self->states.count); i++) {
        sb_symbols_add(&self->words.symbols, sb_word_of(&self->word));
        sb_words_add(&self->words, sb_word_from(self->code, self->states.items[i]));
    }
    return sb_oracle_ask(self->oracle, &self->words, &self->answers);
}

/* The first of `states` whose key fits, or SB_NONE. */
static sb_status find_fit(lock *self, uint32_t *state) {
    for (size_t i = 0; i < self->states.count; i++) {
        if (i % KEYS_A_TRIP == 0)
            SB_TRY(try_keys(self, i));
        *state = self->states.items[i];
        sb_word answer = sb_words_at(&self->answers, i % KEYS_A_TRIP);
        if (self->word.count)
            self->label = answer.symbols[lead(self) + self->word.count - 1];
        if (sb_word_equal(sb_word_from(answer, self->word.count),
                          sb_word_from(self->outputs, *state)))
            return SB_OK;
    }
    *state = SB_NONE;
    return SB_OK;
}

static sb_status search_below(lock *self, size_t end, uint32_t *state) {
    self->states.count = 0;
    for (uint32_t each = (uint32_t)SB_MIN(end, self->code.length); each--;)
        sb_vec_push(&self->states, each);
    return find_fit(self, state);
}

/* Drops false starts: the code is the shortest tail that gives the same outputs by itself. */
static sb_status trim_code(lock *self) {
    uint32_t start;
    SB_TRY(search_below(self, self->code.length, &start));
    if (start == SB_NONE)
        return sb_contradiction(self->oracle);
    self->code = sb_word_from(self->code, start);
    self->outputs = sb_word_from(self->outputs, start);
    return SB_OK;
}

/* A Moore machine keeps the label in the target, which has it already unless it is new. */
static void set_transition(lock *self, uint32_t state, uint32_t symbol, uint32_t target,
                           sb_symbol label) {
    sb_machine_next(self->machine, state)[symbol] = target;
    if (!lead(self))
        sb_machine_labels(self->machine, state)[symbol] = label;
}

/* The code's own path, and one state past its end. Until more is known, all else starts again. */
static void lay_path(lock *self) {
    sb_machine *machine = self->machine;
    machine->size = machine->next.count = machine->labels.count = 0;
    sb_machine_resize(machine, (uint32_t)self->code.length + 1);
    for (uint32_t state = 0; state < machine->size; state++)
        for (uint32_t i = 0; i < machine->label_width; i++)
            sb_machine_labels(machine, state)[i] = self->outputs.symbols[lead(self) ? state : 0];
    for (uint32_t state = 0; state < self->code.length; state++)
        set_transition(self, state, self->code.symbols[state], state + 1,
                       self->outputs.symbols[lead(self) + state]);
}

/* Knuth, Morris and Pratt's automaton for the code. */
static void find_overlaps(lock *self) {
    size_t inputs = self->machine->inputs, border = 0;
    sb_vec_resize(&self->overlaps, (self->code.length + 1) * inputs);
    uint32_t *next = self->overlaps.items;
    for (uint32_t state = 0; state < self->code.length; state++) {
        sb_symbol symbol = self->code.symbols[state];
        memmove(next + state * inputs, next + border * inputs, inputs * sizeof *next);
        border = next[border * inputs + symbol];
        if (state + 1 < self->code.length) /* the open lock is no state of the code */
            next[state * inputs + symbol] = state + 1;
    }
    memmove(next + self->code.length * inputs, next + border * inputs, inputs * sizeof *next);
}

static uint32_t suggestion(const lock *self, habit which, uint32_t state, uint32_t symbol) {
    const uint32_t targets[HABITS] = {
        [AHEAD] = state + 1 < self->code.length ? state + 1 : 0,
        [STAY] = state < self->code.length ? state : 0,
        [BACK] = state - (state > 0),
        [OVERLAP] = self->overlaps.items[(size_t)state * self->machine->inputs + symbol],
        [AGAIN] = self->habits[symbol].last,
        [SINK] = SB_NONE,
    };
    return targets[which];
}

/* Has every habit but SINK tried again. */
static void recall_habits(lock *self) {
    for (uint32_t symbol = 0; symbol < self->machine->inputs; symbol++)
        for (habit each = 0; each < SINK; each++)
            self->habits[symbol].tries[each] = MEMORY;
}

/* Lists at least one state, since asking for it also shows the transition's output. */
static void list_suggestions(lock *self, uint32_t state, uint32_t symbol) {
    self->states.count = 0;
    for (uint32_t below = SB_NONE; below;) {
        uint32_t deepest = SB_NONE;
        for (habit each = 0; each < SINK; each++) {
            uint32_t target = suggestion(self, each, state, symbol);
            if (self->habits[symbol].tries[each] && target < below &&
                (deepest == SB_NONE || target > deepest))
                deepest = target;
        }
        if (deepest == SB_NONE && self->states.count)
            return;
        below = deepest == SB_NONE ? 0 : deepest;
        sb_vec_push(&self->states, below);
    }
}

/* Makes the state that the word reaches one that nothing leaves. */
static sb_status make_sink(lock *self, uint32_t state) {
    sb_words_clear(&self->words);
    for (uint32_t symbol = 0; symbol < self->machine->inputs; symbol++) {
        sb_symbols_add(&self->words.symbols, sb_word_of(&self->word));
        sb_words_add(&self->words, (sb_word){&(sb_symbol){(sb_symbol)symbol}, 1});
    }
    SB_TRY(sb_oracle_ask(self->oracle, &self->words, &self->answers));
    sb_machine_labels(self->machine, state)[0] = self->label;
    for (uint32_t symbol = 0; symbol < self->machine->inputs; symbol++)
        set_transition(self, state, symbol, state, sb_words_last(&self->answers, symbol));
    return SB_OK;
}

/* The state of the code that a transition reaches, or SB_NONE. */
static sb_status identify(lock *self, uint32_t state, uint32_t symbol, uint32_t *target) {
    sb_symbols_set(&self->word, sb_word_prefix(self->code, state));
    sb_vec_push(&self->word, (sb_symbol)symbol);
    list_suggestions(self, state, symbol);
    SB_TRY(find_fit(self, target));
    if (*target == SB_NONE && !self->habits[symbol].tries[SINK]) {
        self->searches++;
        SB_TRY(search_below(self, state + 2, target));
    }
    uint8_t *tries = self->habits[symbol].tries;
    for (habit each = 0; each < HABITS; each++) {
        bool right = suggestion(self, each, state, symbol) == *target;
        tries[each] = right ? MEMORY : tries[each] - (tries[each] > 0);
    }
    if (*target != SB_NONE)
        self->habits[symbol].last = *target;
    return SB_OK;
}

static sb_status follow_wrong_symbol(lock *self, uint32_t state, uint32_t symbol) {
    uint32_t target;
    SB_TRY(identify(self, state, symbol, &target));
    if (target == SB_NONE && !self->sink)
        SB_TRY(make_sink(self, self->sink = sb_machine_add(self->machine)));
    set_transition(self, state, symbol, target == SB_NONE ? self->sink : target, self->label);
    return SB_OK;
}

/* An open lock may shut at once, shut on any symbol, or stay open. */
static sb_status follow_code(lock *self) {
    uint32_t open = (uint32_t)self->code.length, target;
    sb_symbols_set(&self->word, self->code);
    recall_habits(self);
    list_suggestions(self, open - 1, self->code.symbols[open - 1]);
    SB_TRY(find_fit(self, &target));
    if (target != SB_NONE) {
        sb_machine_next(self->machine, open - 1)[self->code.symbols[open - 1]] = target;
        return SB_OK;
    }
    SB_TRY(make_sink(self, open));
    for (uint32_t symbol = 0; symbol < self->machine->inputs; symbol++) {
        sb_symbols_set(&self->word, self->code);
        sb_vec_push(&self->word, (sb_symbol)symbol);
        list_suggestions(self, open, symbol);
        SB_TRY(find_fit(self, &target));
        if (target != SB_NONE)
            sb_machine_next(self->machine, open)[symbol] = target;
    }
    return SB_OK;
}

static sb_status pick(lock *self, sb_lock_finding *finding) {
    lay_path(self);
    if (2 * self->code.length + 1 > SB_MAX_WORD)
        return SB_OK;
    SB_TRY(trim_code(self));
    if (self->code.length < SB_SHORTEST_CODE) {
        *finding = SB_LOCK_NONE;
        return SB_OK;
    }
    lay_path(self);
    find_overlaps(self);
    recall_habits(self);
    for (uint32_t state = 0; state < self->code.length; state++)
        for (uint32_t symbol = 0; symbol < self->machine->inputs; symbol++) {
            if (self->searches > FEW_SEARCHES + self->machine->inputs + state / STATES_A_SEARCH)
                return SB_OK;
            if (symbol != self->code.symbols[state])
                SB_TRY(follow_wrong_symbol(self, state, symbol));
        }
    *finding = SB_LOCK_GUESSED;
    return follow_code(self);
}

sb_status sb_lock_guess(sb_oracle *oracle, sb_word counterexample, sb_word answer,
                        sb_machine *guess, sb_lock_finding *finding) {
    *guess = sb_machine_new(oracle->task->signature.kind, oracle->task->signature.inputs);
    *finding = SB_LOCK_IRREGULAR;
    lock self = {oracle, guess, counterexample, answer};
    self.habits = sb_alloc(guess->inputs, sizeof *self.habits);
    sb_status status = pick(&self, finding);
    free(self.habits);
    sb_vec_free(&self.overlaps);
    sb_vec_free(&self.word);
    sb_vec_free(&self.states);
    sb_words_free(&self.words);
    sb_words_free(&self.answers);
    return status;
}
