/* A tester as a testing method sees it: write a test to `word`, call sb_tester_try, and go on until
 * the search is `over`. */
#pragma once

#include "common/learn/test/dictionary.h"
#include "common/learn/test/guided/guide.h"
#include "common/learn/test/tester.h"

struct sb_tester {
    const sb_machine *hypothesis;
    const sb_tree *tree; /* the learner's, if it has one to show */
    uint32_t bound;      /* on the target's states */
    sb_tester_choice choice;
    double effort;
    sb_watch watch;
    sb_guide *guide; /* `guided` makes it when it first runs */
    sb_random random;
    sb_symbols word;
    bool over; /* a counterexample is found, the tests are spent, or a query has failed */
    sb_words words, answers; /* the tests not yet asked, and the answers to the last batch */
    sb_verdict *verdict;

    /* The rest is tester.c's own. */
    sb_dictionary dictionary;
    uint32_t jobs;
    size_t longest;           /* of the tests not yet asked */
    uint64_t tested, allowed; /* in the search under way */
    sb_status status;
};

/* Appends uniform symbols to the word: `least`, then a geometric number more with mean `more`. */
void sb_tester_add_random(sb_tester *tester, size_t least, size_t more);

/* Tests are asked in batches, so the search may end some tests after the one that fails. */
void sb_tester_try(sb_tester *tester);

/* Asks the tests that wait for their batch to fill. */
void sb_tester_flush(sb_tester *tester);

void sb_test_balle1(sb_tester *tester);
void sb_test_balle2(sb_tester *tester);
void sb_test_guided(sb_tester *tester);
void sb_test_hybrid_ads(sb_tester *tester);
void sb_test_random_words(sb_tester *tester);
void sb_test_random_wp(sb_tester *tester);
void sb_test_w(sb_tester *tester);
void sb_test_wp(sb_tester *tester);
