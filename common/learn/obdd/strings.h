/* Binary strings, and the experiments made of them.
 *
 * Every string lies at its absolute position in a full-width assignment: an access string of length
 * i is variables [0, i) of one, and a suffix of length m - i is variables [i, m) of another. So a
 * prefix or a suffix costs nothing, and concatenation is a splice. */
#pragma once

#include "common/model/assignment.h"
#include "common/oracle/oracle.h"

/* The id of a stored assignment, which never changes. Equal assignments have the same id. */
typedef uint32_t sb_string;

/* pre(head, cut) · r, where r = suf(tail, m - cut). With `flipped`, r^ stands for r: r with its
 * first bit flipped. */
typedef struct {
    sb_string head;
    uint32_t cut;
    sb_string tail;
    bool flipped;
} sb_splice;

enum {
    SB_UNANSWERED = 2
};

typedef struct {
    sb_oracle *oracle;
    uint32_t m;    /* variables */
    size_t cells;  /* in one assignment */
    bool remember; /* keep every experiment as a string, and never repeat one */
    sb_symbols stored;
    sb_map by_hash;
    sb_bytes values;  /* of each string: 0, 1 or SB_UNANSWERED */
    sb_ids answered;  /* the strings that have a value, oldest first */
    sb_bytes results; /* of the last run, in the order queued */
    sb_ids queued, sent;
    sb_words batch, answers;
    sb_symbols scratch;
} sb_strings;

sb_strings sb_strings_new(sb_oracle *oracle, bool remember);
void sb_strings_free(sb_strings *strings);

/* Lends the assignment until another is stored. */
static inline sb_word sb_strings_word(const sb_strings *strings, sb_string string) {
    return (sb_word){strings->stored.items + string * strings->cells, strings->cells};
}

static inline bool sb_strings_bit(const sb_strings *strings, sb_string string, uint32_t position) {
    return sb_assignment_get(sb_strings_word(strings, string).symbols, position);
}

static inline uint8_t sb_strings_value(const sb_strings *strings, sb_string string) {
    return strings->values.items[string];
}

/* The first position in [from, end) where the two differ, or `end`. */
uint32_t sb_strings_mismatch(const sb_strings *strings, sb_string a, sb_string b, uint32_t from,
                             uint32_t end);

sb_string sb_strings_keep(sb_strings *strings, sb_word assignment);
sb_string sb_strings_keep_answered(sb_strings *strings, sb_word assignment, bool value);
sb_string sb_strings_zeros(sb_strings *strings);
sb_string sb_strings_join(sb_strings *strings, sb_splice splice);

/* The remembered value of an experiment, or SB_UNANSWERED. */
uint8_t sb_strings_recall(sb_strings *strings, sb_splice splice);

/* Experiments are queued, then run in one round trip, which fills `results`. */
void sb_strings_queue(sb_strings *strings, sb_splice splice);
sb_status sb_strings_run(sb_strings *strings);

/* Runs one experiment. */
sb_status sb_strings_ask(sb_strings *strings, sb_splice splice, bool *value);
