/* Measures a DFA learner in this process (best_learners.py). */
#include "common/base/text.h"
#include "tests/support/dfa_shapes.h"

#include <stdio.h>
#include <sys/resource.h>

static const char usage[] =
    "usage: dfa_learners queries ALGORITHM FIRST_SEED SEEDS STATES SYMBOLS POLICY [SHAPE]\n"
    "       dfa_learners budget  ALGORITHM FIRST_SEED SEEDS STATES SYMBOLS BUDGET [SHAPE]\n"
    "       dfa_learners shapes  ALGORITHM FIRST_SEED SEEDS STATES SYMBOLS\n"
    "A BUDGET of 0 is none. The SHAPE `labelled` is a random DFA under the prefix-label rule.\n";

typedef struct {
    const char *algorithm;
    uint32_t first_seed, seeds, states, inputs;
    sb_rules rules;
    const dfa_shape *shape; /* NULL for a random DFA */
} trial;

static uint32_t number(const char *text) {
    return (uint32_t)strtoul(text, NULL, 10);
}

static sb_target *target_of(const trial *t, uint32_t seed) {
    return dfa_target((t->shape ? t->shape->make : splitmix_dfa)(t->states, t->inputs, seed),
                      &t->rules);
}

static bool choose_shape(trial *t, const char *name) {
    for (const dfa_shape *shape = odd_dfa_shapes; name && shape->name; shape++)
        if (!strcmp(shape->name, name))
            t->shape = shape;
    t->rules.prefix_labels = name && !strcmp(name, "labelled");
    return !name || t->shape || t->rules.prefix_labels;
}

/* Means over the seeds, with equivalence queries. */
static void measure_queries(const trial *t) {
    double membership = 0, equivalence = 0, trips = 0, learner = 0, whole = 0;
    for (uint32_t seed = t->first_seed; seed < t->first_seed + t->seeds; seed++) {
        sb_target *target = target_of(t, seed);
        sb_outcome outcome = learn_dfa(target, t->algorithm, seed);
        if (!sb_machine_identical(&outcome.hypothesis, &target->machine))
            abort();
        membership += (double)outcome.tally.counts.membership / t->seeds;
        equivalence += (double)outcome.tally.counts.equivalence / t->seeds;
        trips += (double)outcome.tally.round_trips / t->seeds;
        learner += (outcome.seconds - outcome.tally.equivalence_seconds) / t->seeds;
        whole += outcome.seconds / t->seeds;
        sb_machine_free(&outcome.hypothesis);
        sb_target_free(target);
    }
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    printf("(%u, %u) %s: %.0f MQ, %.1f EQ, %.0f trips, learner %.4f s, in all %.4f s, %ld MB\n",
           t->states, t->inputs, sb_policy_name(t->rules.counterexamples), membership, equivalence,
           trips, learner, whole, used.ru_maxrss / 1024);
}

static void print_accuracy(const char *words, double *scores, uint32_t count) {
    double mean = 0;
    for (uint32_t i = 0; i < count; i++)
        mean += scores[i] / count;
    printf("%s median %.2f%% mean %.2f%%, ", words, 100 * median_of(scores, count), 100 * mean);
}

/* Accuracy with no equivalence queries. */
static void measure_budget(const trial *t) {
    double *uniform = sb_alloc(t->seeds, sizeof *uniform), *zulu = sb_alloc(t->seeds, sizeof *zulu);
    double membership = 0, trips = 0, seconds = 0;
    for (uint32_t i = 0; i < t->seeds; i++) {
        sb_target *target = target_of(t, t->first_seed + i);
        sb_outcome outcome = learn_dfa(target, t->algorithm, t->first_seed + i);
        uniform[i] = dfa_accuracy(target, &outcome.hypothesis, false, 1800);
        zulu[i] = dfa_accuracy(target, &outcome.hypothesis, true, 1800);
        membership += (double)outcome.tally.counts.membership / t->seeds;
        trips += (double)outcome.tally.round_trips / t->seeds;
        seconds += outcome.seconds / t->seeds;
        sb_machine_free(&outcome.hypothesis);
        sb_target_free(target);
    }
    printf("(%u, %u) %.0f MQ: ", t->states, t->inputs, membership);
    print_accuracy("uniform", uniform, t->seeds);
    print_accuracy("Zulu", zulu, t->seeds);
    printf("%.0f trips, %.3f s\n", trips, seconds);
    free(uniform);
    free(zulu);
}

static double queries_of(const sb_target *target, const char *algorithm, uint64_t seed) {
    sb_outcome outcome = learn_dfa(target, algorithm, seed);
    sb_machine_free(&outcome.hypothesis);
    return (double)(outcome.tally.counts.membership + outcome.tally.counts.equivalence);
}

/* Queries of both kinds over those of `kv`. */
static void measure_shape(trial *t) {
    printf("%-10s", t->shape->name);
    for (sb_policy policy = 0; policy <= SB_POLICY_LONG; policy++) {
        double mean = 0, worst = 0;
        t->rules.counterexamples = policy;
        for (uint32_t seed = t->first_seed; seed < t->first_seed + t->seeds; seed++) {
            sb_target *target = target_of(t, seed);
            double ratio = queries_of(target, t->algorithm, seed) / queries_of(target, "kv", seed);
            mean += ratio / t->seeds;
            worst = SB_MAX(worst, ratio);
            sb_target_free(target);
        }
        printf("  %s mean %.2f worst %.2f", sb_policy_name(policy), mean, worst);
    }
    printf("\n");
}

static bool measure(trial *t, const char *topic, char **rest) {
    if (*rest && !choose_shape(t, rest[1]))
        return false;
    int policy = *rest ? sb_find_string(sb_policy_names, *rest) : -1;
    if (!strcmp(topic, "queries") && policy >= 0) {
        t->rules.counterexamples = (sb_policy)policy;
        measure_queries(t);
    } else if (!strcmp(topic, "budget") && *rest) {
        t->rules.budget = number(*rest) ? number(*rest) : SB_UNLIMITED;
        t->rules.equivalence_budget = 0;
        measure_budget(t);
    } else if (!strcmp(topic, "shapes")) {
        for (t->shape = odd_dfa_shapes; t->shape->name; t->shape++)
            measure_shape(t);
    } else {
        return false;
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc >= 7) {
        trial t = {argv[2],         number(argv[3]), number(argv[4]),
                   number(argv[5]), number(argv[6]), sb_rules_default()};
        if (t.seeds && t.states > 1 && t.inputs && measure(&t, argv[1], argv + 7))
            return 0;
    }
    fputs(usage, stderr);
    return 2;
}
