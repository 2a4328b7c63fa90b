#include "tests/support/dfa_shapes.h"

#include "common/learn/registry.h"
#include "common/oracle/local.h"
#include "common/teacher/scoring.h"

#include <stdio.h>

static uint64_t splitmix(uint64_t *state) {
    uint64_t z = *state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return z ^ z >> 31;
}

static sb_machine blank(uint32_t states, uint32_t inputs) {
    sb_machine dfa = sb_machine_new(SB_DFA, inputs);
    sb_machine_resize(&dfa, states);
    return dfa;
}

sb_machine splitmix_dfa(uint32_t states, uint32_t inputs, uint64_t seed) {
    sb_machine dfa = blank(states, inputs);
    seed += (uint64_t)states * 1000003 + (uint64_t)inputs * 1009;
    for (uint32_t state = 0; state < states; state++) {
        dfa.labels.items[state] = (uint32_t)(splitmix(&seed) >> 63);
        for (uint32_t symbol = 0; symbol < inputs; symbol++)
            sb_machine_next(&dfa, state)[symbol] = (uint32_t)(splitmix(&seed) % states);
    }
    return dfa;
}

/* A wrong symbol starts the combination again. */
static sb_machine lock(uint32_t states, uint32_t inputs, uint64_t seed) {
    sb_machine dfa = blank(states, inputs);
    for (uint32_t state = 0; state + 1 < states; state++)
        sb_machine_next(&dfa, state)[splitmix(&seed) % inputs] = state + 1;
    dfa.labels.items[states - 1] = 1;
    return dfa;
}

/* One word is accepted; state 0 is the sink. */
static sb_machine password(uint32_t states, uint32_t inputs, uint64_t seed) {
    sb_machine dfa = lock(states, inputs, seed);
    memset(sb_machine_next(&dfa, 0), 0, inputs * sizeof(uint32_t));
    dfa.start = 1;
    return dfa;
}

/* Counts one symbol, modulo the states. */
static sb_machine counter(uint32_t states, uint32_t inputs, uint64_t seed) {
    sb_machine dfa = blank(states, inputs);
    for (uint32_t state = 0; state < states; state++)
        for (uint32_t symbol = 0; symbol < inputs; symbol++)
            sb_machine_next(&dfa, state)[symbol] = (state + (symbol == seed % inputs)) % states;
    dfa.labels.items[0] = 1;
    return dfa;
}

/* One symbol counts up and another down, within bounds. */
static sb_machine ladder(uint32_t states, uint32_t inputs, uint64_t seed) {
    sb_machine dfa = counter(states, inputs, seed);
    for (uint32_t state = 1; state < states; state++)
        sb_machine_next(&dfa, state)[(seed + 1) % inputs] = state - 1;
    sb_machine_next(&dfa, states - 1)[seed % inputs] = states - 1;
    return dfa;
}

/* Only a word's length matters; the labels along the chain are random. */
static sb_machine chain(uint32_t states, uint32_t inputs, uint64_t seed) {
    sb_machine dfa = splitmix_dfa(states, inputs, seed);
    for (uint32_t i = 0; i < states * inputs; i++)
        dfa.next.items[i] = SB_MIN(i / inputs + 1, states - 1);
    return dfa;
}

/* Random transitions, and one state in twenty accepting. */
static sb_machine sparse(uint32_t states, uint32_t inputs, uint64_t seed) {
    sb_machine dfa = splitmix_dfa(states, inputs, seed);
    for (uint32_t state = 0; state < states; state++)
        dfa.labels.items[state] = state % 20 == 1;
    return dfa;
}

/* Random, but half of the transitions fall into a sink, as in a protocol or a lexer. */
static sb_machine partial(uint32_t states, uint32_t inputs, uint64_t seed) {
    sb_machine dfa = splitmix_dfa(states, inputs, seed);
    for (uint32_t i = 0; i < states * inputs; i++)
        if (i < inputs || (i % inputs && splitmix(&seed) % 2))
            dfa.next.items[i] = 0;
    dfa.labels.items[0] = 0;
    dfa.start = 1;
    return dfa;
}

/* A number in base `inputs`, accepted if the count of states divides it. */
static sb_machine multiples(uint32_t states, uint32_t inputs, uint64_t seed) {
    sb_machine dfa = blank(states + (uint32_t)(seed % 4), inputs);
    for (uint32_t i = 0; i < dfa.size * inputs; i++)
        dfa.next.items[i] = i % dfa.size;
    dfa.labels.items[0] = 1;
    return dfa;
}

/* Remembers the last few symbols, and accepts by the oldest. */
static sb_machine window(uint32_t states, uint32_t inputs, uint64_t seed) {
    sb_machine dfa = blank(1U << (31 - __builtin_clz(states)), inputs);
    for (uint32_t state = 0; state < dfa.size; state++) {
        dfa.labels.items[state] = state >= dfa.size / 2;
        for (uint32_t symbol = 0; symbol < inputs; symbol++)
            sb_machine_next(&dfa, state)[symbol] =
                (2 * state + (symbol == seed % inputs)) % dfa.size;
    }
    return dfa;
}

const dfa_shape odd_dfa_shapes[] = {
    {"lock", lock},     {"password", password}, {"counter", counter}, {"ladder", ladder},
    {"chain", chain},   {"sparse", sparse},     {"partial", partial}, {"multiples", multiples},
    {"window", window}, {NULL, NULL},
};

sb_target *dfa_target(sb_machine machine, const sb_rules *rules) {
    sb_model model = {{.kind = SB_DFA, .inputs = machine.inputs}, machine};
    return sb_target_new(&model, rules);
}

sb_outcome learn_dfa(const sb_target *target, const char *algorithm, uint64_t seed) {
    sb_error error;
    sb_key key = sb_key_from_seed(seed);
    sb_oracle *teacher = sb_local_oracle_new(target, &key, seed, &error);
    sb_plan plan = {.seed = seed};
    sb_outcome outcome;
    if (sb_learner_choose(algorithm, &target->task, &plan.learner, &error) != SB_OK ||
        sb_learn(&plan, teacher, &outcome) != SB_OK) {
        fprintf(stderr, "%s: %s\n", algorithm, error.message);
        abort();
    }
    teacher->free(teacher);
    return outcome;
}

double dfa_accuracy(const sb_target *target, const sb_machine *hypothesis, bool zulu,
                    size_t count) {
    sb_key key = sb_key_from_seed(0);
    sb_random random = sb_random_from(key);
    sb_words words = {0};
    if (zulu)
        sb_teacher_test_words(target, &key, NULL, count, &words);
    while (sb_words_count(&words) < count) {
        for (uint64_t left = 10 + sb_random_below(&random, 11); left; left--)
            sb_vec_push(&words.symbols, (sb_symbol)sb_random_below(&random, hypothesis->inputs));
        sb_words_end(&words);
    }
    size_t right = sb_teacher_score(target, &words, hypothesis);
    sb_words_free(&words);
    return (double)right / (double)count;
}

static int by_value(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double median_of(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
