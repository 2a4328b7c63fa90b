/* Conformance tests: an access string, a middle part, then a word that tells states apart.
 *
 * The W method (Vasilevskii 1973, Chow 1978) and the Wp method (Fujiwara et al. 1991) try every
 * middle part of up to bound - n + 1 symbols, and so find a counterexample whenever the target
 * differs and has at most `bound` states. Random Wp samples the same tests, with no bound.
 * Hybrid ADS (Smeenk, Moerman, Vaandrager and Jansen 2015) samples tests that end in an adaptive
 * distinguishing sequence, or in the part of one that exists. */
#include "common/learn/parts/prefixes.h"
#include "common/learn/test/characterise.h"
#include "common/learn/test/method.h"

enum {
    /* Random Wp's middle part: long, since one long word tests many transitions. */
    LEAST_MIDDLE = 4,
    MORE_MIDDLE = 12,
    /* But some faults show only on short words: in a transition that leads to a sink, say. */
    TESTS_A_SHORT_ONE = 4,
    /* Hybrid ADS's middle part, as papers mostly set it. */
    LEAST_HYBRID_MIDDLE = 1,
    MORE_HYBRID_MIDDLE = 3
};

typedef struct {
    sb_machine machine; /* minimal */
    sb_prefixes cover;  /* a shortest access string for each state, under the state's number */
    sb_tree tree;
    sb_words characterising;
} suite;

static suite suite_new(const sb_machine *hypothesis) {
    suite s = {.machine = sb_machine_minimal(hypothesis), .cover = sb_prefixes_new()};
    s.tree = sb_splitting_tree(&s.machine);
    s.characterising = sb_characterising_set(&s.tree);
    /* A minimal machine is numbered breadth first, so this meets the states in order. */
    for (size_t transition = 0; transition < s.machine.next.count; transition++) {
        sb_symbol symbol = (sb_symbol)(transition % s.machine.inputs);
        if (s.machine.next.items[transition] == s.cover.words.count)
            sb_prefixes_extend(&s.cover, (uint32_t)(transition / s.machine.inputs),
                               (sb_word){&symbol, 1});
    }
    return s;
}

static void suite_free(suite *s) {
    sb_machine_free(&s->machine);
    sb_prefixes_free(&s->cover);
    sb_tree_free(&s->tree);
    sb_words_free(&s->characterising);
}

static void test(sb_tester *tester, const suite *s, uint32_t state, sb_word middle,
                 sb_word suffix) {
    sb_prefixes_write(&s->cover, state, &tester->word);
    sb_symbols_add(&tester->word, middle);
    sb_symbols_add(&tester->word, suffix);
    sb_tester_try(tester);
}

static void test_characterising(sb_tester *tester, const suite *s, uint32_t state, sb_word middle) {
    for (size_t i = 0; i < sb_words_count(&s->characterising) && !tester->over; i++)
        test(tester, s, state, middle, sb_words_at(&s->characterising, i));
}

/* Only the words that identify the state which the middle part should reach. */
static void test_identifying(sb_tester *tester, const suite *s, uint32_t state, sb_word middle) {
    uint32_t node = s->tree.leaves.items[sb_machine_run(&s->machine, state, middle)];
    while (node != SB_ROOT && !tester->over) {
        node = sb_tree_at(&s->tree, node)->parent;
        test(tester, s, state, middle, sb_tree_suffix(&s->tree, node));
    }
}

/* Steps to the next word in order of length, then of the alphabet. */
static void advance(sb_symbols *word, uint32_t inputs) {
    for (size_t i = word->count; i--; word->items[i] = 0)
        if (++word->items[i] < inputs)
            return;
    sb_vec_push(word, 0);
}

static void test_exhaustively(sb_tester *tester, bool partial) {
    suite s = suite_new(tester->hypothesis);
    uint32_t size = s.machine.size;
    size_t longest = s.machine.inputs ? SB_MAX(tester->bound, size) - size + 1 : 0;
    sb_symbols middle = {0};
    for (; middle.count <= longest && !tester->over; advance(&middle, s.machine.inputs)) {
        bool identify = partial && middle.count == longest && size > 1;
        for (uint32_t state = 0; state < size; state++)
            (identify ? test_identifying : test_characterising)(tester, &s, state,
                                                                sb_word_of(&middle));
    }
    sb_vec_free(&middle);
    suite_free(&s);
}

void sb_test_w(sb_tester *tester) {
    test_exhaustively(tester, false);
}

void sb_test_wp(sb_tester *tester) {
    test_exhaustively(tester, true);
}

/* With equal chance, any word of the characterising set or one that identifies `state`. */
static sb_word draw_suffix(const suite *s, sb_random *random, uint32_t state) {
    uint32_t leaf = s->tree.leaves.items[state], height = sb_tree_at(&s->tree, leaf)->height;
    if (!height || sb_random_below(random, 2))
        return sb_words_at(&s->characterising,
                           sb_random_below(random, sb_words_count(&s->characterising)));
    return sb_tree_suffix(&s->tree,
                          sb_tree_above(&s->tree, leaf, (uint32_t)sb_random_below(random, height)));
}

void sb_test_random_wp(sb_tester *tester) {
    suite s = suite_new(tester->hypothesis);
    for (size_t drawn = 1; !tester->over; drawn++) {
        sb_prefixes_write(&s.cover, (uint32_t)sb_random_below(&tester->random, s.machine.size),
                          &tester->word);
        bool is_short = drawn % TESTS_A_SHORT_ONE == 0;
        sb_tester_add_random(tester, is_short ? 1 : LEAST_MIDDLE, is_short ? 1 : MORE_MIDDLE);
        uint32_t reached = sb_machine_run(&s.machine, s.machine.start, sb_word_of(&tester->word));
        sb_symbols_add(&tester->word, draw_suffix(&s, &tester->random, reached));
        sb_tester_try(tester);
    }
    suite_free(&s);
}

void sb_test_hybrid_ads(sb_tester *tester) {
    suite s = suite_new(tester->hypothesis);
    /* An adaptive sequence needs the labels on its way, which a verdict does not show. */
    bool adapts = sb_task_answers_prefixes(sb_tester_oracle(tester)->task);
    sb_tree valid = adapts ? sb_valid_splitting_tree(&s.machine) : sb_tree_new();
    sb_words *identifiers = sb_alloc(s.machine.size, sizeof *identifiers);
    while (!tester->over) {
        sb_prefixes_write(&s.cover, (uint32_t)sb_random_below(&tester->random, s.machine.size),
                          &tester->word);
        sb_tester_add_random(tester, LEAST_HYBRID_MIDDLE, MORE_HYBRID_MIDDLE);
        uint32_t reached = sb_machine_run(&s.machine, s.machine.start, sb_word_of(&tester->word));
        sb_words *own = &identifiers[reached];
        if (!sb_words_count(own))
            *own = sb_hybrid_identifiers(&s.machine, &s.tree, adapts ? &valid : NULL, reached);
        sb_symbols_add(&tester->word,
                       sb_words_at(own, sb_random_below(&tester->random, sb_words_count(own))));
        sb_tester_try(tester);
    }
    for (uint32_t state = 0; state < s.machine.size; state++)
        sb_words_free(&identifiers[state]);
    free(identifiers);
    sb_tree_free(&valid);
    suite_free(&s);
}
