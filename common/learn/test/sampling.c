/* Testers that draw whole words: plain random ones, and the two samplers of Balle, "Implementing
 * Kearns-Vazirani algorithm for learning DFA only with membership queries" (2010). */
#include "common/learn/test/characterise.h"
#include "common/learn/test/method.h"

#include <math.h>

enum {
    RANDOM_MARGIN = 12, /* mean symbols past the hypothesis's depth, where unknown states lie */
    BALLE_MARGIN = 6    /* from his Fig. 2 */
};

void sb_tester_add_random(sb_tester *tester, size_t least, size_t more) {
    size_t length = least;
    while (more && sb_random_below(&tester->random, more + 1))
        length++;
    for (uint32_t inputs = tester->hypothesis->inputs; inputs && length; length--)
        sb_vec_push(&tester->word, (sb_symbol)sb_random_below(&tester->random, inputs));
}

void sb_test_random_words(sb_tester *tester) {
    size_t depth = sb_machine_depth(tester->hypothesis);
    while (!tester->over) {
        sb_tester_add_random(tester, 0, depth + RANDOM_MARGIN);
        sb_tester_try(tester);
    }
}

/* Fig. 2: longer words are likelier, up to a little past the hypothesis's depth. */
static size_t balle_length(sb_random *random, double depth) {
    return (size_t)sqrt(sb_random_unit(random) * (depth + BALLE_MARGIN) * (depth + BALLE_MARGIN) +
                        1);
}

/* L1: uniform over the words of the drawn length. */
void sb_test_balle1(sb_tester *tester) {
    uint32_t depth = sb_machine_depth(tester->hypothesis);
    while (!tester->over) {
        sb_tester_add_random(tester, balle_length(&tester->random, depth), 0);
        sb_tester_try(tester);
    }
}

/* Equation (1), for the transitions into each state: 1 / (h - h_min + 1)^2. */
static double *weigh_states(const sb_tree *tree) {
    uint32_t lowest = UINT32_MAX;
    for (size_t state = 0; state < tree->leaves.count; state++)
        lowest = SB_MIN(lowest, sb_tree_at(tree, tree->leaves.items[state])->height);
    double *weights = sb_alloc(tree->leaves.count, sizeof *weights);
    for (size_t state = 0; state < tree->leaves.count; state++) {
        double excess = sb_tree_at(tree, tree->leaves.items[state])->height - lowest + 1;
        weights[state] = 1 / (excess * excess);
    }
    return weights;
}

static sb_symbol draw_step(sb_random *random, const uint32_t *next, uint32_t inputs,
                           const double *weights) {
    double total = 0;
    for (uint32_t symbol = 0; symbol < inputs; symbol++)
        total += weights[next[symbol]];
    double left = sb_random_unit(random) * total;
    sb_symbol symbol = 0;
    while (symbol + 1U < inputs && (left -= weights[next[symbol]]) >= 0)
        symbol++;
    return symbol;
}

static void walk_by_heights(sb_tester *tester, const sb_machine *machine, const sb_tree *tree) {
    double *weights = weigh_states(tree);
    uint32_t depth = sb_machine_depth(machine);
    while (!tester->over) {
        uint32_t state = machine->start;
        for (size_t left = balle_length(&tester->random, depth); left && machine->inputs; left--) {
            const uint32_t *next = sb_machine_next(machine, state);
            sb_vec_push(&tester->word, draw_step(&tester->random, next, machine->inputs, weights));
            state = next[sb_vec_last(&tester->word)];
        }
        sb_tester_try(tester);
    }
    free(weights);
}

/* L2: a random walk that favours transitions into leaves near the root, on which fewer queries
 * were spent. For a learner that shows no tree, the hypothesis's splitting tree stands in. */
void sb_test_balle2(sb_tester *tester) {
    if (tester->tree) {
        walk_by_heights(tester, tester->hypothesis, tester->tree);
        return;
    }
    sb_machine minimal = sb_machine_minimal(tester->hypothesis);
    sb_tree tree = sb_splitting_tree(&minimal);
    walk_by_heights(tester, &minimal, &tree);
    sb_tree_free(&tree);
    sb_machine_free(&minimal);
}
