/* Which test suits a target of unknown origin. Zulu's words can be handed out, so they are kept
 * wherever they try an automaton as well as they try a random one, such as one saved in a file. */
#include "common/model/zulu_word.h"
#include "common/teacher/covering.h"
#include "common/teacher/teacher.h"

/* Random automata of 50 states or more nearly always pass all four. */
enum {
    MOST_DEPTH = 64,         /* those of a million states are half as deep */
    RARE_FACTOR = 20,        /* a state is rare if words end there this much less than evenly */
    MOST_RARE_PERCENT = 10,  /* of the states */
    LEAST_MISS_PERCENT = 33, /* of a DFA's verdicts or a Mealy machine's outputs, by a constant */
};

/* For each state, the share of Zulu's words that end there. The caller frees the result. */
static double *end_shares(const sb_machine *automaton, uint32_t depth) {
    uint32_t size = automaton->size, span = depth + SB_ZULU_MARGIN;
    double *ends = sb_alloc(size, sizeof *ends), *now = sb_alloc(size, sizeof *now);
    now[automaton->start] = 1;
    for (uint32_t length = 0; length < span; length++) {
        double *next = sb_alloc(size, sizeof *next), share = (2.0 * length + 1) / (span * span);
        for (uint32_t state = 0; state < size; state++) {
            double each = now[state] / automaton->inputs;
            ends[state] += share * now[state];
            for (uint32_t input = 0; input < automaton->inputs; input++)
                next[sb_machine_next(automaton, state)[input]] += each;
        }
        free(now);
        now = next;
    }
    free(now);
    return ends;
}

static bool reaches_all(const sb_machine *automaton, const double *ends) {
    uint64_t rare = 0;
    for (uint32_t state = 0; state < automaton->size; state++)
        rare += ends[state] * automaton->size * RARE_FACTOR < 1;
    return 100 * rare <= (uint64_t)MOST_RARE_PERCENT * automaton->size;
}

static double constant_dfa_misses(const sb_machine *dfa, const double *ends) {
    double accepted = 0;
    for (uint32_t state = 0; state < dfa->size; state++)
        accepted += *sb_machine_labels(dfa, state) ? ends[state] : 0;
    return SB_MIN(accepted, 1 - accepted);
}

static double constant_mealy_misses(const sb_machine *mealy, const double *ends) {
    uint32_t *usual = sb_usual_outputs(mealy, ends);
    double missed = 0;
    for (uint32_t state = 0; state < mealy->size; state++)
        for (uint32_t input = 0; input < mealy->inputs; input++)
            missed += sb_step_label(mealy, state, input) != usual[input] ? ends[state] : 0;
    free(usual);
    return missed / mealy->inputs;
}

/* The share of answers that the best constant gets wrong. */
static double constant_misses(const sb_machine *automaton, const double *ends) {
    switch (automaton->kind) {
    case SB_DFA:
        return constant_dfa_misses(automaton, ends);
    case SB_MEALY:
    case SB_MOORE: /* a constant for each input, as for a Mealy machine */
        return constant_mealy_misses(automaton, ends);
    case SB_OBDD:
        break;
    }
    abort();
}

sb_test sb_test_choose(const sb_machine *minimal) {
    if (!sb_kind_is_automaton(minimal->kind))
        return SB_TEST_COVERING;
    uint32_t depth = sb_machine_depth(minimal);
    if (depth > MOST_DEPTH)
        return SB_TEST_COVERING;
    double *ends = end_shares(minimal, depth);
    double missed = constant_misses(minimal, ends);
    bool fair = reaches_all(minimal, ends) && 100 * missed >= LEAST_MISS_PERCENT;
    free(ends);
    return fair ? SB_TEST_ZULU : SB_TEST_COVERING;
}
