/* One search for a counterexample, as a testing method sees it: write a word to `word`, call
 * sb_trial_test, and go on until the trial is `over`. */
#pragma once

#include "common/learn/parts/tree.h"
#include "common/learn/test/tester.h"

typedef struct {
    const sb_machine *hypothesis;
    const sb_tree *tree; /* the learner's, if it has one to show */
    uint32_t bound;      /* on the target's states */
    sb_random *random;
    sb_symbols *word;
    bool over; /* a counterexample is found, the tests are spent, or a query has failed */

    sb_tester *tester;
} sb_trial;

/* Tests are asked in batches, so the trial may end some tests after the one that fails. */
void sb_trial_test(sb_trial *trial);

void sb_test_balle1(sb_trial *trial);
void sb_test_balle2(sb_trial *trial);
void sb_test_random_words(sb_trial *trial);
void sb_test_random_wp(sb_trial *trial);
void sb_test_w(sb_trial *trial);
void sb_test_wp(sb_trial *trial);

/* Appends uniform symbols: `least`, then a geometric number more with mean `more`. */
void sb_trial_add_random(sb_trial *trial, size_t least, size_t more);
