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
    SB_UNANSWERED = 2,
    SB_RECENT = 4096 /* remembered experiments that are kept whole */
};

typedef struct {
    sb_oracle *oracle;
    uint32_t m;    /* variables */
    size_t cells;  /* in one assignment */
    bool remember; /* never repeat an experiment */
    sb_symbols stored;
    sb_map by_hash;
    sb_map values;     /* by a hash of the assignment, so that their size does not grow with m */
    size_t answered;   /* the assignments that have a value */
    sb_symbols recent; /* a ring of the latest of them, each followed by its value */
    sb_bytes results;  /* of the last run, in the order queued */
    SB_VEC(uint64_t) queued, sent; /* keys in `values` */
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

/* Whether the two have the same prefix of this length. */
bool sb_strings_agree(const sb_strings *strings, sb_string a, sb_string b, uint32_t length);

/* Appends the positions in [from, end) where the two differ. */
void sb_strings_list_mismatches(const sb_strings *strings, sb_string a, sb_string b, uint32_t from,
                                uint32_t end, sb_ids *positions);

sb_string sb_strings_keep(sb_strings *strings, sb_word assignment);
sb_string sb_strings_zeros(sb_strings *strings);
sb_string sb_strings_join(sb_strings *strings, sb_splice splice);

/* Keeps a counterexample, and remembers its value. */
sb_status sb_strings_keep_answered(sb_strings *strings, sb_word assignment, bool value,
                                   sb_string *string);

/* The remembered value of a string or of an experiment, or SB_UNANSWERED. */
uint8_t sb_strings_value(const sb_strings *strings, sb_string string);
uint8_t sb_strings_recall(sb_strings *strings, sb_splice splice);

/* Lends one of the latest SB_RECENT assignments to get a value; the newest has age 0. */
static inline sb_word sb_strings_recent(const sb_strings *strings, size_t age, bool *value) {
    const sb_symbol *cells =
        strings->recent.items + (strings->answered - 1 - age) % SB_RECENT * (strings->cells + 1);
    *value = cells[strings->cells];
    return (sb_word){cells, strings->cells};
}

/* Experiments are queued, then run in one round trip, which fills `results`. */
void sb_strings_queue(sb_strings *strings, sb_splice splice);
void sb_strings_queue_word(sb_strings *strings, sb_word assignment);
sb_status sb_strings_run(sb_strings *strings);

/* Runs one experiment. */
sb_status sb_strings_ask(sb_strings *strings, sb_splice splice, bool *value);
