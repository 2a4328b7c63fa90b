/* The table of kinds: what a word, a label and an answer are for each kind of machine.
 *
 * Code asks for the property that it needs, and never compares a kind. What must be written for
 * each kind, such as a file format, goes in a switch with no default, so that the compiler shows
 * where a new kind needs code.
 *
 * A new kind also needs a value of `Kind` in proto/sibyl.proto, a family in generate/generate.c,
 * and a row in the tables of the pages (shared/model.js) and of the Python package (_kinds.py). */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The numbers are stored and sent. */
typedef enum {
    SB_DFA,
    SB_MEALY,
    SB_OBDD,
    SB_MOORE,
} sb_kind;

#define SB_KIND_COUNT (SB_MOORE + 1)

/* Sets of kinds, a bit for each. */
#define SB_FOR(kind) (1U << (kind))
#define SB_FOR_TRANSDUCERS (SB_FOR(SB_MEALY) | SB_FOR(SB_MOORE))
#define SB_FOR_AUTOMATA (SB_FOR(SB_DFA) | SB_FOR_TRANSDUCERS)
#define SB_FOR_ANY_KIND (SB_FOR(SB_KIND_COUNT) - 1)

typedef enum {
    SB_ANSWER_VERDICT,     /* one bit */
    SB_ANSWER_TRANSITIONS, /* the label of each transition taken */
    SB_ANSWER_STATES,      /* the label of each state passed, the first included */
} sb_answer_shape;

typedef struct {
    const char *name;            /* in files and on the command line */
    const char *article, *title; /* in sentences */
    enum {
        SB_WORD_SYMBOLS,    /* a string of any length, read by an automaton */
        SB_WORD_ASSIGNMENT, /* a value for each variable, read by a decision diagram */
    } word;
    enum {
        SB_LABEL_ACCEPTANCE, /* 1 if the state accepts */
        SB_LABEL_OUTPUT,     /* one of the signature's outputs */
        SB_LABEL_VARIABLE,   /* the one that the node tests */
    } label;
    sb_answer_shape answer;
    uint32_t most_inputs;
    const char *input, *row, *start; /* what users call these */
} sb_kind_traits;

extern const sb_kind_traits sb_kinds[SB_KIND_COUNT];

bool sb_kind_parse(const char *name, sb_kind *kind);

static inline const char *sb_kind_name(sb_kind kind) {
    return sb_kinds[kind].name;
}

static inline const char *sb_kind_title(sb_kind kind) {
    return sb_kinds[kind].title;
}

static inline bool sb_kind_is_automaton(sb_kind kind) {
    return sb_kinds[kind].word == SB_WORD_SYMBOLS;
}

static inline bool sb_kind_reads_assignments(sb_kind kind) {
    return sb_kinds[kind].word == SB_WORD_ASSIGNMENT;
}

static inline bool sb_kind_is_acceptor(sb_kind kind) {
    return sb_kinds[kind].label == SB_LABEL_ACCEPTANCE;
}

/* If not, its answers are bits. */
static inline bool sb_kind_has_outputs(sb_kind kind) {
    return sb_kinds[kind].label == SB_LABEL_OUTPUT;
}

/* If not, each state or node has one label. */
static inline bool sb_kind_labels_transitions(sb_kind kind) {
    return sb_kinds[kind].answer == SB_ANSWER_TRANSITIONS;
}

/* As a Moore machine does. */
static inline bool sb_kind_has_state_outputs(sb_kind kind) {
    return sb_kind_has_outputs(kind) && !sb_kind_labels_transitions(kind);
}

/* Under the rule of prefix labels, an acceptor gives its verdict on every prefix. */
static inline sb_answer_shape sb_kind_answer(sb_kind kind, bool prefix_labels) {
    return prefix_labels && sb_kind_is_acceptor(kind) ? SB_ANSWER_STATES : sb_kinds[kind].answer;
}

/* The cells in the answer to a word of `length` cells. */
static inline size_t sb_answer_length(sb_answer_shape shape, size_t length) {
    return shape == SB_ANSWER_VERDICT ? 1 : length + (shape == SB_ANSWER_STATES);
}
