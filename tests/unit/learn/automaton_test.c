/* What the automaton learners do beyond their contract, with an odd teacher. */
#include "common/learn/driver.h"
#include "common/learn/parts/prefixes.h"
#include "common/learn/registry.h"
#include "common/oracle/local.h"
#include "tests/support/dfa_shapes.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

static const char *const mealy_learners[] = {"lstar", "rivest-schapire", "kv-classic", "kv",
                                             "ttt",   "lsharp",          "hunch"};

typedef struct {
    sb_oracle oracle;
    const sb_machine *target;
    sb_random random;
} meddler;

static sb_status pass_on(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    return sb_oracle_ask(oracle->below, words, answers);
}

static sb_status run_on(sb_oracle *oracle, const sb_hypothesis *hypothesis, sb_verdict *verdict) {
    meddler *self = (meddler *)oracle;
    SB_TRY(sb_oracle_compare(oracle->below, hypothesis, verdict));
    if (verdict->equal)
        return SB_OK;
    for (int i = 0; i < 9; i++)
        sb_vec_push(&verdict->counterexample,
                    (sb_symbol)sb_random_below(&self->random, self->target->inputs));
    verdict->answer.count = 0;
    sb_machine_answer(self->target, self->target->start, sb_word_of(&verdict->counterexample),
                      false, &verdict->answer);
    return SB_OK;
}

/* Calls the first symbol's output wrong, whatever it is. */
static sb_status deny(sb_oracle *oracle, const sb_hypothesis *hypothesis, sb_verdict *verdict) {
    (void)oracle;
    const sb_machine *machine = &hypothesis->machine;
    *verdict = (sb_verdict){false, verdict->counterexample, verdict->answer};
    verdict->counterexample.count = verdict->answer.count = 0;
    sb_vec_push(&verdict->counterexample, 0);
    sb_vec_push(&verdict->answer, !sb_machine_labels(machine, machine->start)[0]);
    return SB_OK;
}

typedef sb_status examination(sb_oracle *, const sb_hypothesis *, sb_verdict *);

/* Gives the status, and sets `*exact`. */
static sb_status learn_with(const char *name, examination *examine, uint64_t seed, bool *exact,
                            sb_error *error) {
    sb_model model = test_generated("mealy:n=25,k=3,outputs=2", seed);
    sb_rules rules = sb_rules_default();
    sb_key key = sb_key_from_seed(seed);
    sb_target *target = sb_target_new(&model, &rules);
    sb_oracle *teacher = sb_local_oracle_new(target, &key, seed, error);
    meddler top = {sb_oracle_filter(teacher, pass_on, examine, NULL), &target->machine,
                   sb_random_from(key)};
    sb_outcome outcome;
    sb_status status =
        sb_learn(&(sb_plan){.learner = sb_learner_find(name)}, &top.oracle, &outcome);
    *exact = sb_machine_identical(&outcome.hypothesis, &target->machine);
    sb_machine_free(&outcome.hypothesis);
    teacher->free(teacher);
    sb_target_free(target);
    return status;
}

static void learns_from_counterexamples_that_run_past_their_mismatch(void **state) {
    (void)state;
    for (size_t i = 0; i < SB_COUNT(mealy_learners); i++)
        for (uint64_t seed = 0; seed < 10; seed++) {
            sb_error error;
            bool exact;
            assert_ok(learn_with(mealy_learners[i], run_on, seed, &exact, &error), &error);
            assert_true(exact);
        }
}

static void refuses_a_teacher_that_contradicts_itself(void **state) {
    (void)state;
    for (size_t i = 0; i < SB_COUNT(mealy_learners); i++) {
        sb_error error;
        bool exact;
        assert_int_equal(learn_with(mealy_learners[i], deny, 1, &exact, &error), SB_INVALID);
        assert_contains(error.message, "contradict");
    }
}

static void writes_long_prefixes_back(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    sb_prefixes prefixes = sb_prefixes_new();
    sb_words expected = {0};
    sb_words_end(&expected);
    sb_symbols word = {0};
    for (uint32_t id = 1; id < 500; id++) {
        uint32_t base = id - 1 - (uint32_t)sb_random_below(&random, SB_MIN(id, 3));
        sb_symbols_set(&word, sb_words_at(&expected, base));
        size_t start = word.count;
        for (uint64_t left = sb_random_below(&random, id % 50 ? 3 : 200); left; left--)
            sb_vec_push(&word, (sb_symbol)sb_random_bits(&random));
        sb_words_add(&expected, sb_word_of(&word));
        assert_int_equal(
            sb_prefixes_extend(&prefixes, base, sb_word_from(sb_word_of(&word), start)), id);
        word.count = 0;
        sb_prefixes_write(&prefixes, id, &word);
        assert_true(sb_word_equal(sb_word_of(&word), sb_words_at(&expected, id)));
    }
    sb_vec_free(&word);
    sb_words_free(&expected);
    sb_prefixes_free(&prefixes);
}

static sb_status interrupt_at_100(void *context, const sb_tally *tally) {
    (void)context;
    return tally->counts.membership < 100 ? SB_OK : SB_INTERRUPTED;
}

/* A DFA's lock, or one that gives the verdicts as outputs. */
static sb_model lock_of_kind(sb_kind kind, uint32_t states) {
    sb_machine dfa = odd_dfa_shapes[0].make(states, 2, 1), lock = sb_machine_new(kind, 2);
    sb_machine_resize(&lock, states);
    memcpy(lock.next.items, dfa.next.items, dfa.next.count * sizeof *dfa.next.items);
    for (uint32_t i = 0; i < lock.label_width; i++)
        sb_machine_labels(&lock, states - 1)[i] = 1;
    sb_machine_free(&dfa);
    sb_model model = {{.kind = kind, .inputs = 2}, lock};
    for (size_t i = 0; i < 2 && sb_kind_has_outputs(kind); i++)
        sb_names_add(&model.signature.output_names, i ? "open" : "shut");
    return model;
}

static void an_interrupt_on_a_lock_keeps_its_code(void **state) {
    (void)state;
    static const sb_kind kinds[] = {SB_DFA, SB_MEALY, SB_MOORE};
    for (size_t i = 0; i < 2 * SB_COUNT(kinds); i++) {
        sb_error error;
        sb_outcome outcome;
        sb_key key = sb_key_from_seed(1);
        sb_rules rules = sb_rules_default();
        sb_model lock = lock_of_kind(kinds[i / 2], i % 2 ? 200 : 30);
        sb_target *target = sb_target_new(&lock, &rules);
        sb_oracle *teacher = sb_local_oracle_new(target, &key, 1, &error);
        sb_plan plan = {.watch.progress = interrupt_at_100};
        assert_ok(sb_learner_choose("auto", &target->task, &plan.learner, &error), &error);
        assert_int_equal(sb_learn(&plan, teacher, &outcome), SB_INTERRUPTED);
        assert_true(outcome.hypothesis.size >= target->machine.size * 3 / 4);
        sb_machine_free(&outcome.hypothesis);
        teacher->free(teacher);
        sb_target_free(target);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interrupt_on_a_lock_keeps_its_code),
        cmocka_unit_test(learns_from_counterexamples_that_run_past_their_mismatch),
        cmocka_unit_test(refuses_a_teacher_that_contradicts_itself),
        cmocka_unit_test(writes_long_prefixes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
