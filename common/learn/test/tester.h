/* Stand-ins for equivalence queries, made of membership queries, for any automaton learner.
 *
 * A tester is chosen as NAME or NAME:SETTING,SETTING. `tests=N` is the most tests for one
 * hypothesis, which the effort multiplies. By default it is 2,000 and 10 a transition, with no
 * limit for `guided`, `w` and `wp`. `bound=N`, for those last two, is the most states that the
 * target may have. By default it is the hypothesis's and 2 more, or the rules' size bound if that
 * is less. */
#pragma once

#include "common/base/random.h"
#include "common/learn/parts/tree.h"
#include "common/oracle/counter.h"

/* What "wp:bound=12" or "random-wp" asks for. */
typedef struct {
    const struct sb_tester_method *method;
    uint64_t tests; /* at most this many for one hypothesis; 0 for the method's default */
    uint32_t bound; /* the most states that the target may have; 0 for the method's default */
} sb_tester_choice;

/* Errors list the testers and their settings. */
sb_status sb_tester_parse(const char *text, sb_tester_choice *choice, sb_error *error);

typedef struct sb_tester sb_tester;

/* With no `choice`, the default tester. Borrows the oracle. */
sb_tester *sb_tester_new(const sb_tester_choice *choice, sb_oracle *oracle, sb_key key);
void sb_tester_free(sb_tester *tester);

/* Lends the oracle that the learner should ask: Balle's testers look through its answers too. */
sb_oracle *sb_tester_oracle(sb_tester *tester);

/* Whether tests of a hypothesis of this size would now aim at just what the answers so far leave
 * open (guided/hunter.h). A wrong guess is then cheap to find. */
bool sb_tester_hunts(const sb_tester *tester, size_t states);

/* Borrows the learner's tree, whose leaves are the hypothesis's states, for `balle2` to weigh. */
void sb_tester_show_tree(sb_tester *tester, const sb_tree *tree);

/* How long a search goes on before it gives up, as a multiple of the usual or of `tests`. It does
 * not change the bound of `w` and `wp`. */
void sb_tester_set_effort(sb_tester *tester, double effort);

/* A search ends with SB_INTERRUPTED once the watch is stopped. */
void sb_tester_set_watch(sb_tester *tester, const sb_watch *watch);

/* Makes each batch a multiple of this many tests, for a teacher that answers so many at once. */
void sb_tester_set_jobs(sb_tester *tester, uint32_t jobs);

/* Seeks a word on which the hypothesis is wrong; `equal` means that it found none. */
sb_status sb_tester_search(sb_tester *tester, const sb_machine *hypothesis, sb_verdict *verdict);

/* After a search that found none: the most states of a target that cannot differ unnoticed, or 0 if
 * the tests were only a sample. */
uint32_t sb_tester_covered(const sb_tester *tester, const sb_machine *hypothesis);
