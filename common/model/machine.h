/* Automata and OBDDs as one flat table with a row for each state or node, so that
 * copying, sending, storing and patching a machine are written once.
 *
 *   kind    successors a row   labels a row
 *   DFA     one an input       one: 1 if accepting
 *   Mealy   one an input       one an input: the output
 *   Moore   one an input       one: the output
 *   OBDD    low, high          one: the variable
 *
 * Rows 0 and 1 of an OBDD are its sinks: they lead to themselves and their label is `inputs`. */
#pragma once

#include "common/base/map.h"
#include "common/model/kind.h"
#include "common/model/word.h"

enum {
    SB_SINKS = 2,
    /* A hypothesis's output that the target's alphabet lacks; it matches nothing. */
    SB_NO_OUTPUT = UINT16_MAX
};

typedef struct {
    sb_kind kind;
    uint32_t inputs; /* symbols, or variables */
    uint32_t width;  /* successors a row */
    uint32_t label_width;
    uint32_t size; /* rows */
    uint32_t start;
    sb_ids next, labels;
} sb_machine;

static inline uint32_t sb_kind_width(sb_kind kind, uint32_t inputs) {
    return sb_kind_is_automaton(kind) ? inputs : 2;
}

static inline uint32_t sb_kind_label_width(sb_kind kind, uint32_t inputs) {
    return sb_kind_labels_transitions(kind) ? inputs : 1;
}

/* An automaton with no states, or the constant 0 with both sinks. */
sb_machine sb_machine_new(sb_kind kind, uint32_t inputs);
sb_machine sb_machine_copy(const sb_machine *machine);
void sb_machine_free(sb_machine *machine);

/* Added rows are zeroed. Pointers into the table go stale. */
void sb_machine_resize(sb_machine *machine, uint32_t size);
/* Adds a zeroed row and gives its id. */
uint32_t sb_machine_add(sb_machine *machine);

static inline uint32_t *sb_machine_next(const sb_machine *machine, uint32_t row) {
    return machine->next.items + (size_t)row * machine->width;
}

static inline uint32_t *sb_machine_labels(const sb_machine *machine, uint32_t row) {
    return machine->labels.items + (size_t)row * machine->label_width;
}

/* What reading a symbol shows: the label of the transition, or else that of the next state. */
static inline uint32_t sb_step_label(const sb_machine *automaton, uint32_t state, uint32_t symbol) {
    size_t cell = (size_t)state * automaton->width + symbol;
    return automaton->labels
        .items[sb_kind_labels_transitions(automaton->kind) ? cell : automaton->next.items[cell]];
}

/* The state that an automaton reaches from `state`. */
static inline uint32_t sb_machine_run(const sb_machine *machine, uint32_t state, sb_word word) {
    for (size_t i = 0; i < word.length; i++)
        state = sb_machine_next(machine, state)[word.symbols[i]];
    return state;
}

/* A DFA's or an OBDD's verdict. */
bool sb_machine_accepts(const sb_machine *machine, sb_word word);

/* Appends the answer to `word`, read from row `from`, and gives the row reached. */
uint32_t sb_machine_answer(const sb_machine *machine, uint32_t from, sb_word word,
                           bool prefix_labels, sb_symbols *answer);

/* Whether the machine gives a whole word this answer; of a DFA, only the verdict counts. */
bool sb_machine_agrees(const sb_machine *machine, sb_word word, sb_word answer);

/* How many of a word's outputs, from the first, a Mealy or Moore machine gets right. */
size_t sb_outputs_agreement(const sb_machine *machine, sb_word word, sb_word outputs);

/* Appends the rows reachable from the start, breadth first. Gives the depth: the greatest distance
 * of a row from the start. */
uint32_t sb_machine_reach(const sb_machine *machine, sb_ids *rows);
uint32_t sb_machine_depth(const sb_machine *machine);

/* The minimal automaton or the reduced OBDD, numbered canonically: equal behaviour gives equal
 * tables. States are in breadth-first order from 0; nodes come after their children. */
sb_machine sb_machine_minimal(const sb_machine *machine);

/* Whether the tables are the same, row for row. */
bool sb_machine_identical(const sb_machine *a, const sb_machine *b);

/* The `size` that users see, of a minimal machine: a constant OBDD has one node. */
uint32_t sb_machine_count(const sb_machine *minimal);
