/* libsibyl: membership and equivalence queries, to a server or in this process
 * (docs/reference/library.md).
 *
 * An attempt serves one thread at a time. Getters lend: what they give lasts until sibyl_close, and
 * answers and counterexamples until the next query.
 *
 * Notes go to standard error. Some file formats are read in a child process. Running out of memory
 * aborts. The library stays libsibyl.so.0 for as long as programs built against it go on
 * working. */
#ifndef SIBYL_H
#define SIBYL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    SIBYL_OK,
    SIBYL_INVALID,     /* a malformed word, machine or file; it costs nothing */
    SIBYL_USAGE,       /* wrong arguments to sibyl_open */
    SIBYL_LIMIT,       /* past a stated limit */
    SIBYL_BUDGET,      /* the attempt's queries are spent */
    SIBYL_DENIED,      /* the token or the rules forbid it */
    SIBYL_NOT_FOUND,   /* no such target */
    SIBYL_CONFLICT,    /* at odds with the attempt's state */
    SIBYL_UNAVAILABLE, /* not now; a later try may work */
    SIBYL_IO,          /* the disk or the network failed */
} sibyl_status;

typedef enum {
    SIBYL_DFA,
    SIBYL_MEALY,
    SIBYL_OBDD,
    SIBYL_MOORE,
} sibyl_kind;

#define SIBYL_UNLIMITED UINT64_MAX

typedef struct {
    sibyl_kind kind;
    uint32_t inputs;  /* symbols, or variables */
    uint32_t outputs; /* a Mealy or Moore machine's; a live system may later give more */
    uint64_t budget, equivalence_budget;
    uint32_t size_bound; /* the most states or nodes; 0 where it is not told */
    bool prefix_labels;
    uint64_t cost_budget; /* resets plus symbols */
} sibyl_task;

/* Symbols are indexes into the alphabet; an OBDD's word has a 0 or 1 for each variable.
 *
 * An answer is a word too: one 0 or 1; under prefix_labels, one for each prefix of a DFA's word,
 * the empty one first; a Mealy machine's outputs; or the output of each state that a Moore machine
 * passes, the first included. */
typedef struct {
    const uint16_t *symbols;
    size_t length;
    bool continues; /* it goes on from the previous query, with no reset */
} sibyl_word;

/* A table with a row for each state or node:
 *
 *   kind    `next`, for each row         `labels`, for each row
 *   DFA     a successor for each input   1 if accepting, else 0
 *   Mealy   a successor for each input   an output for each input
 *   Moore   a successor for each input   its output
 *   OBDD    the low child, the high      its variable, less than its children's
 *
 * Rows 0 and 1 of an OBDD are its sinks: they lead to themselves, and their label is `inputs`. */
typedef struct {
    uint32_t size, start;
    const uint32_t *next, *labels;
} sibyl_machine;

typedef struct {
    bool equal;
    sibyl_word counterexample, answer; /* the answer is the target's */
} sibyl_verdict;

/* What has reached the teacher since sibyl_open. */
typedef struct {
    uint64_t membership, resets, symbols, equivalence, round_trips;
} sibyl_counts;

typedef struct sibyl_attempt sibyl_attempt;

/* `arguments` ends with NULL and names a target as for `sibyl learn`, so `argv + 1` will do. Even
 * a failure sets `*opened`, for sibyl_message and sibyl_close alone. It uses getopt_long, so no
 * two threads may be in it at once.
 *
 * It logs only with --log. A repeated word is free unless --no-cache is given, but no answers are
 * kept from an earlier run. SIBYL_UNAVAILABLE: a team-mate is playing the task. */
sibyl_status sibyl_open(char *const *arguments, sibyl_attempt **opened);

/* Frees the attempt, if not NULL. It stays open on a server. SIBYL_IO: the log's end could not be
 * written. */
sibyl_status sibyl_close(sibyl_attempt *attempt);

/* Why the latest failure happened, as a sentence for the user. */
const char *sibyl_message(const sibyl_attempt *attempt);

const sibyl_task *sibyl_get_task(const sibyl_attempt *attempt);
sibyl_counts sibyl_get_counts(const sibyl_attempt *attempt);
/* Their resets plus their symbols. */
uint64_t sibyl_get_cost(const sibyl_attempt *attempt);
/* NULL where there is no such name. */
const char *sibyl_input_name(const sibyl_attempt *attempt, uint32_t input);
const char *sibyl_output_name(const sibyl_attempt *attempt, uint32_t output);

/* One round trip for a batch of any size. After a failure, the first `*answered` words still have
 * their answers; `answered` may be NULL. */
sibyl_status sibyl_ask(sibyl_attempt *attempt, const sibyl_word *words, size_t count,
                       const sibyl_word **answers, size_t *answered);

/* Only the rows that differ from the last hypothesis travel. */
sibyl_status sibyl_equivalence(sibyl_attempt *attempt, const sibyl_machine *hypothesis,
                               sibyl_verdict *verdict);

/* Ends a server's attempt. `*accuracy` is the share of the test words that the hypothesis gets
 * right, or NaN while scores are withheld. */
sibyl_status sibyl_submit(sibyl_attempt *attempt, const sibyl_machine *hypothesis,
                          double *accuracy);

/* The server's signed receipt for a contest's attempt so far, as JSON text, lent until the next
 * call. Like sibyl_close, it also keeps one where `sibyl audit` looks. */
sibyl_status sibyl_receipt(sibyl_attempt *attempt, const char **receipt);

#ifdef __cplusplus
}
#endif

#endif
