/* Draws covering words. Every draw goes through a state or node picked evenly, however rarely a
 * random word meets it.
 *
 * A DFA's or an OBDD's words come as twins, nearly alike but with opposite answers. Unrelated
 * words would not do: a few letters tell a sparse target's accepted words from random ones. A Mealy
 * or Moore word goes on to an output that is unusual for its input. */
#include "common/teacher/covering.h"

#include "common/model/assignment.h"
#include "common/model/obdd.h"

enum {
    MOST_WANDER = 6, /* steps past the chosen state, which try its transitions */
    MOST_TAIL = 2,   /* uniform inputs that end a Mealy word, which try the ways into a sink */
    TWIN_TRIES = 12, /* edits tried on one word; each costs a run of it */
    EDIT_KINDS = 6,  /* one inserts, one deletes; the rest replace, so length tells little */
};

/* The transitions into each row, as cells of `next`. */
typedef struct {
    uint32_t *first, *cells;
} in_edges;

struct sb_covering {
    const sb_machine *machine;
    sb_random random;
    sb_ids live;        /* the rows that are not sinks */
    bool *is_sink;      /* by row */
    in_edges access;    /* of an automaton, only those on a shortest way from the start */
    uint32_t *usual;    /* outputs, by input; NULL where a change of label is what informs */
    uint32_t *distance; /* steps until an automaton takes an informative transition */
    sb_symbols word, twin;
};

static uint32_t below(sb_covering *self, size_t bound) {
    return (uint32_t)sb_random_below(&self->random, bound);
}

uint32_t *sb_usual_outputs(const sb_machine *mealy, const double *weights) {
    uint32_t *usual = sb_alloc(mealy->inputs, sizeof *usual);
    double *totals = sb_alloc(SB_NO_OUTPUT + 1, sizeof *totals);
    for (uint32_t input = 0; input < mealy->inputs; input++) {
        for (uint32_t state = 0; state < mealy->size; state++) {
            uint32_t output = sb_step_label(mealy, state, input);
            totals[output] += weights ? weights[state] : 1;
            if (totals[output] > totals[usual[input]])
                usual[input] = output;
        }
        for (uint32_t state = 0; state < mealy->size; state++)
            totals[sb_step_label(mealy, state, input)] = 0;
    }
    free(totals);
    return usual;
}

/* With `depths`, only the transitions that go one level deeper. */
static bool is_in_edge(const sb_machine *machine, const uint32_t *depths, uint32_t cell) {
    return !depths || depths[machine->next.items[cell]] == depths[cell / machine->width] + 1;
}

static in_edges in_edges_new(const sb_machine *machine, const uint32_t *depths) {
    const sb_ids *next = &machine->next;
    in_edges in = {sb_alloc(machine->size + 1, sizeof(uint32_t)),
                   sb_alloc(next->count, sizeof(uint32_t))};
    for (uint32_t cell = 0; cell < next->count; cell++)
        in.first[next->items[cell]] += is_in_edge(machine, depths, cell);
    for (uint32_t row = 0; row < machine->size; row++)
        in.first[row + 1] += in.first[row];
    for (uint32_t cell = 0; cell < next->count; cell++)
        if (is_in_edge(machine, depths, cell))
            in.cells[--in.first[next->items[cell]]] = cell;
    return in;
}

static void in_edges_free(in_edges *in) {
    free(in->first);
    free(in->cells);
}

static uint32_t draw_in_edge(sb_covering *self, uint32_t row) {
    const uint32_t *first = self->access.first + row;
    return self->access.cells[first[0] + below(self, first[1] - first[0])];
}

/* A minimal automaton's states are in breadth-first order. */
static in_edges shortest_in_edges(const sb_machine *automaton) {
    uint32_t *depths = sb_alloc(automaton->size, sizeof *depths);
    for (uint32_t cell = 0; cell < automaton->next.count; cell++) {
        uint32_t to = automaton->next.items[cell];
        if (to != automaton->start && !depths[to])
            depths[to] = depths[cell / automaton->width] + 1;
    }
    in_edges in = in_edges_new(automaton, depths);
    free(depths);
    return in;
}

/* Whether a transition changes a DFA's verdict, or has an unusual output. Every state but a sink
 * leads to one, since the automaton is minimal. */
static bool is_informative(const sb_covering *self, uint32_t state, uint32_t input) {
    const sb_machine *machine = self->machine;
    return sb_step_label(machine, state, input) !=
           (self->usual ? self->usual[input] : *sb_machine_labels(machine, state));
}

static void measure_distances(sb_covering *self) {
    const sb_machine *machine = self->machine;
    uint32_t *distance = self->distance = sb_alloc(machine->size, sizeof *distance);
    sb_ids queue = {0};
    for (uint32_t state = 0; state < machine->size; state++) {
        for (uint32_t input = 0; input < machine->inputs && !distance[state]; input++)
            distance[state] = is_informative(self, state, input);
        if (distance[state])
            sb_vec_push(&queue, state);
    }
    in_edges in = in_edges_new(machine, NULL);
    for (size_t i = 0; i < queue.count; i++)
        for (uint32_t to = queue.items[i], at = in.first[to]; at < in.first[to + 1]; at++) {
            uint32_t from = in.cells[at] / machine->width;
            if (!distance[from]) {
                distance[from] = distance[to] + 1;
                sb_vec_push(&queue, from);
            }
        }
    in_edges_free(&in);
    sb_vec_free(&queue);
}

static void find_sinks(sb_covering *self) {
    const sb_machine *machine = self->machine;
    self->is_sink = sb_alloc(machine->size, sizeof *self->is_sink);
    for (uint32_t row = 0; row < machine->size; row++) {
        uint32_t loops = 0;
        while (loops < machine->width && sb_machine_next(machine, row)[loops] == row)
            loops++;
        self->is_sink[row] = loops == machine->width;
        if (!self->is_sink[row])
            sb_vec_push(&self->live, row);
    }
}

/* Not so in a Moore machine that only shows its last input. */
static bool has_unusual_output(const sb_machine *machine) {
    for (uint32_t state = 1; state < machine->size; state++)
        for (uint32_t input = 0; input < machine->inputs; input++)
            if (sb_step_label(machine, state, input) != sb_step_label(machine, 0, input))
                return true;
    return false;
}

sb_covering *sb_covering_new(const sb_machine *machine, sb_key key) {
    sb_covering *self = sb_alloc(1, sizeof *self);
    self->machine = machine;
    self->random = sb_random_from(key);
    find_sinks(self);
    self->access = sb_kind_is_automaton(machine->kind) ? shortest_in_edges(machine)
                                                       : in_edges_new(machine, NULL);
    if (sb_kind_has_outputs(machine->kind) && has_unusual_output(machine))
        self->usual = sb_usual_outputs(machine, NULL);
    if (sb_kind_is_automaton(machine->kind))
        measure_distances(self);
    return self;
}

void sb_covering_free(sb_covering *covering) {
    if (!covering)
        return;
    sb_vec_free(&covering->live);
    free(covering->is_sink);
    in_edges_free(&covering->access);
    free(covering->usual);
    free(covering->distance);
    sb_vec_free(&covering->word);
    sb_vec_free(&covering->twin);
    free(covering);
}

static uint32_t draw_row(sb_covering *self) {
    return self->live.items[below(self, self->live.count)];
}

typedef bool step_filter(const sb_covering *self, uint32_t state, uint32_t input);

static bool stays_live(const sb_covering *self, uint32_t state, uint32_t input) {
    return !self->is_sink[sb_machine_next(self->machine, state)[input]];
}

static bool comes_nearer(const sb_covering *self, uint32_t state, uint32_t input) {
    uint32_t left = self->distance[state] - 1;
    return left ? self->distance[sb_machine_next(self->machine, state)[input]] == left
                : is_informative(self, state, input);
}

/* Lengthens the word by one of the inputs that pass, if any does, and gives the state reached. */
static uint32_t step(sb_covering *self, uint32_t state, step_filter *passes) {
    uint32_t count = 0, input = 0;
    for (uint32_t each = 0; each < self->machine->inputs; each++)
        count += passes(self, state, each);
    if (!count)
        return state;
    for (uint32_t skip = below(self, count); !passes(self, state, input) || skip--;)
        input++;
    sb_vec_push(&self->word, (sb_symbol)input);
    return sb_machine_next(self->machine, state)[input];
}

/* Starts a word: a shortest way to some state, and a few steps more. Gives the state reached. */
static uint32_t start_word(sb_covering *self) {
    const sb_machine *machine = self->machine;
    uint32_t state = draw_row(self);
    self->twin.count = self->word.count = 0;
    for (uint32_t at = state; at != machine->start;) {
        uint32_t cell = draw_in_edge(self, at);
        sb_vec_push(&self->twin, (sb_symbol)(cell % machine->width));
        at = cell / machine->width;
    }
    while (self->twin.count)
        sb_vec_push(&self->word, self->twin.items[--self->twin.count]);
    for (uint32_t left = below(self, MOST_WANDER + 1); left; left--)
        state = step(self, state, stays_live);
    return state;
}

/* Lengthens the word until it has taken an informative transition. */
static void steer(sb_covering *self, uint32_t state) {
    for (uint32_t left = self->distance[state]; left; left--)
        state = step(self, state, comes_nearer);
}

static void draw_output_word(sb_covering *self) {
    steer(self, start_word(self));
    for (uint32_t left = below(self, MOST_TAIL + 1); left; left--)
        sb_vec_push(&self->word, (sb_symbol)below(self, self->machine->inputs));
}

static void edit_twin(sb_covering *self) {
    sb_symbols *twin = &self->twin;
    uint32_t kind = twin->count ? below(self, EDIT_KINDS) : 0;
    if (kind == 0)
        sb_vec_push(twin, 0);
    size_t at = below(self, twin->count), after = (twin->count - at - 1) * sizeof(sb_symbol);
    if (kind == 1) {
        memmove(twin->items + at, twin->items + at + 1, after);
        twin->count--;
        return;
    }
    if (kind == 0)
        memmove(twin->items + at + 1, twin->items + at, after);
    twin->items[at] = (sb_symbol)below(self, self->machine->inputs);
}

/* One edit or two: were it always one, counting letters modulo 2 would tell twins apart. */
static bool find_twin(sb_covering *self) {
    bool verdict = sb_machine_accepts(self->machine, sb_word_of(&self->word));
    for (int tries = 0; tries < TWIN_TRIES; tries++) {
        sb_symbols_set(&self->twin, sb_word_of(&self->word));
        for (uint32_t left = 1 + below(self, 2); left; left--)
            edit_twin(self);
        if (sb_machine_accepts(self->machine, sb_word_of(&self->twin)) != verdict)
            return true;
    }
    return false;
}

/* Only a word with the rarer verdict is sure to have a twin, so both verdicts are tried. */
static void draw_dfa_twins(sb_covering *self) {
    uint32_t state = start_word(self);
    size_t length = self->word.count;
    if (find_twin(self))
        return;
    steer(self, state);
    if (!find_twin(self))
        sb_symbols_set(&self->twin, (sb_word){self->word.items, length});
}

/* Changes the assignment so that it leads two different nodes to different sinks. */
static void keep_apart(const sb_machine *obdd, uint32_t a, uint32_t b, sb_symbol *cells) {
    while (a >= SB_SINKS || b >= SB_SINKS) {
        uint32_t variable = SB_MIN(sb_obdd_variable(obdd, a), sb_obdd_variable(obdd, b));
        bool value = sb_assignment_get(cells, variable);
        value ^= sb_obdd_cofactor(obdd, a, variable, value) ==
                 sb_obdd_cofactor(obdd, b, variable, value);
        sb_assignment_set(cells, variable, value);
        a = sb_obdd_cofactor(obdd, a, variable, value);
        b = sb_obdd_cofactor(obdd, b, variable, value);
    }
}

/* The twins part at one node. Half differ in a second variable, or parity would tell them apart. */
static void draw_obdd_twins(sb_covering *self) {
    const sb_machine *obdd = self->machine;
    uint32_t node = draw_row(self);
    sb_vec_resize(&self->word, sb_assignment_cells(obdd->inputs));
    sb_symbol *cells = self->word.items;
    sb_assignment_randomise(cells, obdd->inputs, &self->random);
    for (uint32_t at = node; at != obdd->start;) {
        uint32_t cell = draw_in_edge(self, at);
        at = cell / 2;
        sb_assignment_set(cells, sb_obdd_variable(obdd, at), cell % 2);
    }
    keep_apart(obdd, sb_machine_next(obdd, node)[0], sb_machine_next(obdd, node)[1], cells);
    sb_symbols_set(&self->twin, sb_word_of(&self->word));
    sb_assignment_flip(self->twin.items, sb_obdd_variable(obdd, node));
    if (below(self, 2))
        return;
    uint32_t second = below(self, obdd->inputs);
    for (int i = 0; i < 2; i++) {
        sb_symbols *word = i ? &self->twin : &self->word;
        bool value = sb_machine_accepts(obdd, sb_word_of(word));
        sb_assignment_flip(word->items, second);
        if (sb_machine_accepts(obdd, sb_word_of(word)) == value)
            return;
        sb_assignment_flip(word->items, second);
    }
}

void sb_covering_draw(sb_covering *covering, sb_words *words) {
    switch (covering->machine->kind) {
    case SB_DFA:
        draw_dfa_twins(covering);
        break;
    case SB_MEALY:
    case SB_MOORE:
        for (int i = 0; i < 2; i++) {
            draw_output_word(covering);
            sb_words_add(words, sb_word_of(&covering->word));
        }
        return;
    case SB_OBDD:
        draw_obdd_twins(covering);
        break;
    }
    sb_words_add(words, sb_word_of(&covering->word));
    sb_words_add(words, sb_word_of(&covering->twin));
}
