/* The published bounds of the learners in published/automata, with their constants. */
#include "tests/contract/bounds.h"

#include "common/base/limits.h"

static uint64_t one_a_state(const run_facts *run) {
    return run->size;
}

/* A table starts with the empty word, or with each symbol, and gains under n columns. */
static uint64_t columns(const run_facts *run) {
    return run->size - 1 + (run->kind == SB_MEALY ? run->inputs : 1);
}

/* The start's label, then at most n tests for each transition. */
static uint64_t sifting(const run_facts *run) {
    return 1 + run->inputs * run->size * run->size;
}

static uint64_t lstar(const run_facts *run) {
    uint64_t prefixes = run->size + run->longest * (run->size - 1);
    return (1 + run->inputs * prefixes) * columns(run);
}

static uint64_t rivest_schapire(const run_facts *run) {
    return (1 + run->inputs * run->size) * columns(run) + (run->size - 1) * ceil_log2(run->longest);
}

static uint64_t kv_classic(const run_facts *run) {
    return sifting(run) + (run->size - 1) * (run->longest * run->size + 2);
}

static uint64_t kv(const run_facts *run) {
    return sifting(run) + (run->size - 1) * (ceil_log2(run->longest) + 2);
}

/* A transition may pass temporary discriminators as well as final ones, and a temporary one after
 * an access string is a counterexample too. */
static uint64_t ttt(const run_facts *run) {
    return 2 * sifting(run) + (run->size - 1) * (ceil_log2(run->longest + run->size) + 2);
}

/* Each query after a transition's first rules out a candidate, or searches a conflict. That may be
 * any word of the tree: a counterexample or a sequence, after an access string. */
static uint64_t lsharp(const run_facts *run) {
    return sifting(run) + (run->size - 1) * ceil_log2(run->longest + run->size * run->size);
}

/* A transition is explored at most twice, and then each of its candidates is ruled out once. */
static uint64_t hunch_corrections(const run_facts *run) {
    return 1 + run->inputs * run->size * (run->size + 1);
}

static uint64_t hunch(const run_facts *run) {
    return 2 * hunch_corrections(run) * (1 + ceil_log2(SB_MAX_WORD));
}

const learner_bounds automaton_bounds[] = {
    {"lstar", lstar, one_a_state},
    {"rivest-schapire", rivest_schapire, one_a_state},
    {"kv-classic", kv_classic, one_a_state},
    {"kv", kv, one_a_state},
    {"ttt", ttt, one_a_state},
    {"lsharp", lsharp, one_a_state},
    {"hunch", hunch, hunch_corrections},
    {"balle1"},
    {"balle2"},
    {"zulu-baseline"},
    {0},
};
