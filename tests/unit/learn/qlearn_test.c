/* QLearn-pi-OBDD against truth tables: Lemma 4 after every update, and Theorem 5 at the end. */
#include "common/learn/published/obdd/qlearn.h"

#include "common/learn/driver.h"
#include "common/oracle/local.h"
#include "tests/support/test.h"

enum {
    MOST_VARIABLES = 8,
    TARGETS = 3000
};

/* Assignments and strings are numbers here, with variable v as bit v. */
typedef struct {
    uint32_t m;
    bool values[1 << MOST_VARIABLES];
    const sb_qlearn *learner;
} table;

static uint32_t prefix(uint32_t a, uint32_t length) {
    return a & ((1U << length) - 1);
}

static uint32_t number(const table *d, sb_string string) {
    return sb_pool_word(&d->learner->pool, string).symbols[0];
}

static bool value(const table *d, uint32_t a, uint32_t length, uint32_t r) {
    return d->values[prefix(a, length) | (r - prefix(r, length))];
}

static bool equivalent(const table *d, uint32_t a, uint32_t b, uint32_t length) {
    for (uint32_t r = 0; r < 1U << d->m; r += 1U << length)
        if (value(d, a, length, r) != value(d, b, length, r))
            return false;
    return true;
}

static bool is_node(const table *d, uint32_t a, uint32_t length) {
    return length == d->m || !equivalent(d, a, a ^ 1U << length, length + 1);
}

static uint32_t classify(const table *d, uint32_t a, uint32_t length) {
    const sb_trees_node *nodes = d->learner->trees.nodes.items, *at = &nodes[length];
    while (at->kind != SB_LEAF) {
        uint32_t r = number(d, at->label);
        bool side = value(d, a, length, r) &&
                    (at->kind == SB_SINGLE_TEST || !value(d, a, length, r ^ 1U << length));
        at = &nodes[at->sides + side];
    }
    return at->label;
}

static void check_c1(const table *d, const sb_obddas *s) {
    for (uint32_t v = 0; v < s->nodes.count; v++) {
        uint32_t access = number(d, s->nodes.items[v].access), level = sb_obddas_level(s, v);
        assert_true(is_node(d, access, level));
        if (level == d->m)
            assert_int_equal(d->values[access], v);
        for (uint32_t u = 0; u < v; u++)
            if (sb_obddas_level(s, u) == level)
                assert_false(equivalent(d, access, number(d, s->nodes.items[u].access), level));
    }
}

static void check_c2(const table *d, const sb_obddas *s) {
    for (uint32_t v = 0; v < s->nodes.count; v++)
        assert_int_equal(classify(d, number(d, s->nodes.items[v].access), sb_obddas_level(s, v)),
                         v);
    for (uint32_t length = 0; length < d->m; length++)
        for (uint32_t a = 0; a < 1U << length; a++)
            if (!is_node(d, a, length))
                assert_int_equal(classify(d, a, length), SB_MU);
}

static void check_c3(const table *d, const sb_obddas *s) {
    for (uint32_t edge = SB_ROOT_EDGE; edge < s->edges.count; edge++) {
        uint32_t string = number(d, s->edges.items[edge].string), to = s->edges.items[edge].to;
        uint32_t first = sb_obddas_first_skipped(s, edge), end = sb_obddas_level(s, to);
        if (edge != SB_ROOT_EDGE)
            assert_int_equal(prefix(string, first),
                             prefix(number(d, s->nodes.items[edge / 2].access), first - 1) |
                                 (edge % 2) << (first - 1));
        assert_int_equal(classify(d, string, end), to);
        for (uint32_t length = first; length < end; length++)
            assert_int_equal(classify(d, string, length), SB_MU);
    }
}

/* Shown each hypothesis: from the third on, hypothesis k has k nodes. */
static bool check_conditions(void *context, const sb_machine *hypothesis, const sb_tally *tally) {
    const table *d = context;
    if (tally->counts.equivalence < 2)
        return true;
    assert_int_equal(hypothesis->size, tally->counts.equivalence + 1);
    check_c1(d, &d->learner->s);
    check_c2(d, &d->learner->s);
    check_c3(d, &d->learner->s);
    return true;
}

static void *create_in_view(const sb_learner_setup *setup) {
    void *learner = sb_learner_qlearn.create(setup);
    ((table *)setup->settings)->learner = learner;
    return learner;
}

/* Nodes at random levels with random children, so that dense, sparse and constant ones all come. */
static sb_model random_model(uint32_t m, sb_random *random) {
    sb_model model = {{SB_OBDD, m}, sb_machine_new(SB_OBDD, m)};
    sb_machine *obdd = &model.machine;
    obdd->start = (uint32_t)sb_random_below(random, 2);
    uint64_t widest = 2 + sb_random_below(random, 8);
    for (uint32_t variable = m; variable--;) {
        uint32_t below = obdd->size, near = SB_MIN(below, 2 * (uint32_t)widest);
        for (uint64_t count = sb_random_below(random, widest); count; count--) {
            uint32_t low = below - 1 - (uint32_t)sb_random_below(random, near);
            uint32_t high = below - 1 - (uint32_t)sb_random_below(random, near);
            obdd->start = sb_obdd_add(obdd, variable, low, high);
        }
    }
    return model;
}

static void learn_one(uint64_t seed, sb_policy policy) {
    sb_key key = sb_key_from_seed(seed);
    sb_random random = sb_random_from(key);
    table d = {1 + seed % MOST_VARIABLES};
    sb_model model = random_model(d.m, &random);
    for (sb_symbol a = 0; !(a >> d.m); a++)
        d.values[a] = sb_machine_accepts(&model.machine, (sb_word){&a, 1});
    sb_rules rules = sb_rules_default();
    rules.counterexamples = policy;
    sb_target *target = sb_target_new(&model, &rules);
    sb_error error;
    sb_oracle *teacher = sb_local_oracle_new(target, &key, seed, &error);
    sb_learner learner = sb_learner_qlearn;
    learner.create = create_in_view;
    sb_plan plan = {&learner, &d, .no_cache = true, .watch.context = &d, check_conditions};
    sb_outcome outcome;
    assert_int_equal(sb_learn(&plan, teacher, &outcome), SB_OK);

    for (sb_symbol a = 0; !(a >> d.m); a++)
        assert_int_equal(sb_machine_accepts(&outcome.hypothesis, (sb_word){&a, 1}), d.values[a]);
    uint64_t n = sb_machine_count(&target->machine), log_m = 0;
    while (1U << log_m < d.m)
        log_m++;
    /* The constant 0 is the second guess, which Theorem 5 passes over. */
    assert_int_equal(outcome.tally.counts.equivalence, n + (target->machine.start == 0));
    assert_in_range(outcome.tally.counts.membership, 0, 2 * n * (log_m + 3 * n));
    sb_machine_free(&outcome.hypothesis);
    teacher->free(teacher);
    sb_target_free(target);
}

static void keeps_its_conditions_and_bounds(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < TARGETS; seed++)
        for (sb_policy policy = SB_POLICY_RANDOM; policy <= SB_POLICY_LONG; policy++)
            learn_one(seed, policy);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(keeps_its_conditions_and_bounds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
