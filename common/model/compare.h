/* Finding a word on which two machines differ, in near-linear time. */
#pragma once

#include "common/base/random.h"
#include "common/model/obdd.h"

typedef enum {
    SB_SAME,
    SB_DIFFERENT,
    SB_UNDECIDED, /* the work ran out */
} sb_comparison;

/* Whether two machines of one kind, with their symbols numbered alike, behave differently. If so,
 * `word` becomes the least difference: in length, then in alphabet order; of OBDDs, the least
 * assignment, with variable 0 the most significant. */
bool sb_machines_differ(const sb_machine *a, const sb_machine *b, sb_symbols *word);

/* Two states that one word reaches: that of pair `from`, then `symbol`. */
struct sb_state_pair {
    uint32_t a, b, from, symbol;
};

/* Appends the word that leads from pair 0 to pair `at`, then `last`. */
void sb_state_pairs_spell(const struct sb_state_pair *pairs, size_t at, uint32_t last,
                          sb_symbols *word);

/* Room for sb_automata_compare, kept between calls so that a call costs only what it explores.
 * Zeroed is empty. */
typedef struct {
    sb_ids parents; /* union-find over both machines' states: 0 for a root, else parent + 1 */
    sb_ids joined;  /* the entries of `parents` to clear */
    SB_VEC(struct sb_state_pair) pairs;
} sb_comparer;

void sb_comparer_free(sb_comparer *comparer);

/* Appends to `word` a shortest word that tells apart the states that `word` leads to. With
 * `random`, each position has its own alphabet order. The result depends on behaviour alone. Each
 * transition followed takes one from `*work`. */
sb_comparison sb_automata_compare(sb_comparer *comparer, const sb_machine *a, const sb_machine *b,
                                  sb_random *random, uint64_t *work, sb_symbols *word);

/* If the functions differ, changes `assignment` into one on which they do: each variable in turn
 * keeps its value unless that would leave no difference. */
bool sb_obdds_compare(const sb_machine *reduced, const sb_machine *other, sb_symbol *assignment);
