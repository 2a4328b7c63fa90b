/* Chooses a testing method by name, and asks its tests in batches. */
#include "common/learn/test/tester.h"

#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/learn/parts/counterexample.h"
#include "common/learn/test/method.h"

#include <math.h>

enum {
    /* A batch is this fraction of the tests passed so far, which bounds the share asked in vain. */
    BATCH_DIVISOR = 16,
    BALANCED_BATCH_DIVISOR = 3, /* or up to this, to keep several instances busy */
    LARGEST_BATCH = 4096,       /* by when a round trip is little of its time */
    /* Each further state that `w` and `wp` allow for costs k times the tests. */
    DEFAULT_EXTRA_STATES = 2,
    /* Random tests: enough to take each transition several times, and many for a small machine. */
    DEFAULT_TESTS = 2000,
    DEFAULT_TESTS_A_TRANSITION = 10,
    /* Hunting mutants takes time, and gains little on a larger hypothesis or later in a run. With
     * fewer inputs, it saves only a few dozen steps. */
    LEAST_HUNTED_INPUTS = 4,
    HUNTED_STATES = 16,
    HUNTED_TRANSITIONS = 256,
    HUNTED_SYMBOLS = 10000,
};

struct sb_tester_method {
    const char *name;
    void (*run)(sb_tester *tester);
    bool exhaustive; /* it takes a bound, and ends by itself */
    bool gives_up;   /* when it sees fit */
    bool confronts;  /* it first looks for a counterexample among the known answers */
    bool hunts;      /* mutants, which takes the known words */
};

/* The first is the default. */
static const struct sb_tester_method methods[] = {
    {"guided", sb_test_guided, .gives_up = true, .hunts = true},
    {"hybrid-ads", sb_test_hybrid_ads},
    {"random-wp", sb_test_random_wp},
    {"random-words", sb_test_random_words},
    {"w", sb_test_w, .exhaustive = true},
    {"wp", sb_test_wp, .exhaustive = true},
    {"balle1", sb_test_balle1, .confronts = true},
    {"balle2", sb_test_balle2, .confronts = true},
};

static sb_status parse_method(const char *name, sb_tester_choice *choice, sb_error *error) {
    sb_text names = {0};
    for (size_t i = 0; i < SB_COUNT(methods); i++) {
        if (!strcmp(name, methods[i].name))
            choice->method = &methods[i];
        sb_text_printf(&names, "%s%s", i ? ", " : "", methods[i].name);
    }
    if (!choice->method)
        sb_error_set(error,
                     "there is no tester `%s`; the testers are %s (each takes `:tests=N`; w and wp "
                     "also `bound=STATES`)",
                     name, sb_text_string(&names));
    sb_vec_free(&names);
    return choice->method ? SB_OK : SB_USAGE;
}

static sb_status parse_setting(char *setting, sb_tester_choice *choice, sb_error *error) {
    const char *key = strsep(&setting, "=");
    bool is_bound = choice->method->exhaustive && !strcmp(key, "bound");
    if (!is_bound && strcmp(key, "tests") != 0)
        return sb_fail(error, SB_USAGE, "the tester `%s` has no setting `%s`; it takes tests=N%s",
                       choice->method->name, key,
                       choice->method->exhaustive ? " and bound=STATES" : "");
    uint64_t value;
    if (!setting || !sb_parse_number(setting, &value) || !value)
        return sb_fail(error, SB_USAGE, "`%s` needs a whole number above 0, as in %s=100", key,
                       key);
    if (is_bound && value > SB_MAX_STATES)
        return sb_fail(error, SB_USAGE, "`bound` can be at most %u", SB_MAX_STATES);
    if (is_bound)
        choice->bound = (uint32_t)value;
    else
        choice->tests = value;
    return SB_OK;
}

sb_status sb_tester_parse(const char *text, sb_tester_choice *choice, sb_error *error) {
    *choice = (sb_tester_choice){0};
    char *copy = sb_strdup(text), *rest = copy;
    sb_status status = parse_method(strsep(&rest, ":"), choice, error);
    while (status == SB_OK && rest)
        status = parse_setting(strsep(&rest, ","), choice, error);
    free(copy);
    return status;
}

static size_t dictionary_room(const struct sb_tester_method *method, const sb_task *task) {
    if (method->confronts)
        return SIZE_MAX;
    bool is_worth_hunting =
        sb_kind_has_outputs(task->signature.kind) && task->signature.inputs >= LEAST_HUNTED_INPUTS;
    return method->hunts && is_worth_hunting ? HUNTED_SYMBOLS : 0;
}

sb_tester *sb_tester_new(const sb_tester_choice *choice, sb_oracle *oracle, sb_key key) {
    sb_tester *tester = sb_alloc(1, sizeof *tester);
    tester->choice = choice ? *choice : (sb_tester_choice){.method = methods};
    tester->effort = 1;
    tester->jobs = 1;
    tester->dictionary =
        sb_dictionary_over(oracle, dictionary_room(tester->choice.method, oracle->task));
    tester->random = sb_random_from(key);
    return tester;
}

void sb_tester_free(sb_tester *tester) {
    sb_dictionary_free(&tester->dictionary);
    sb_vec_free(&tester->word);
    sb_words_free(&tester->words);
    sb_words_free(&tester->answers);
    sb_guide_free(tester->guide);
    free(tester);
}

sb_oracle *sb_tester_oracle(sb_tester *tester) {
    sb_oracle *dictionary = &tester->dictionary.oracle;
    return tester->dictionary.room ? dictionary : dictionary->below;
}

bool sb_tester_hunts(const sb_tester *tester, size_t states) {
    size_t transitions = states * tester->dictionary.oracle.task->signature.inputs;
    return tester->choice.method->hunts && states <= HUNTED_STATES &&
           transitions <= HUNTED_TRANSITIONS && !sb_dictionary_is_full(&tester->dictionary);
}

void sb_tester_show_tree(sb_tester *tester, const sb_tree *tree) {
    tester->tree = tree;
}

void sb_tester_set_effort(sb_tester *tester, double effort) {
    tester->effort = effort;
}

void sb_tester_set_watch(sb_tester *tester, const sb_watch *watch) {
    tester->watch = *watch;
}

void sb_tester_set_jobs(sb_tester *tester, uint32_t jobs) {
    tester->jobs = SB_MAX(jobs, 1);
}

static void ask_batch(sb_tester *tester) {
    tester->status = sb_oracle_ask(sb_tester_oracle(tester), &tester->words, &tester->answers);
    bool found = sb_find_counterexample(tester->hypothesis, &tester->words, &tester->answers,
                                        tester->verdict);
    if (found && tester->status == SB_BUDGET)
        tester->status = SB_OK;
    /* Tests that the cache answers never reach the counter, which would notice this. */
    if (!found && tester->status == SB_OK && sb_stop_is_set(tester->watch.stop))
        tester->status = sb_interrupted(sb_tester_oracle(tester)->error);
    tester->tested += sb_words_count(&tester->words);
    sb_words_clear(&tester->words);
    tester->over = found || tester->status != SB_OK || tester->tested == tester->allowed;
}

static bool is_full(const sb_tester *tester) {
    uint64_t count = sb_words_count(&tester->words);
    if (count < SB_MIN(tester->tested / BATCH_DIVISOR, LARGEST_BATCH) || count % tester->jobs)
        return false;
    /* While one instance answers a long test, the others need work. */
    return tester->words.symbols.count >= tester->jobs * tester->longest ||
           count >= tester->tested / BALANCED_BATCH_DIVISOR;
}

void sb_tester_try(sb_tester *tester) {
    size_t length = SB_MIN(tester->word.count, SB_MAX_WORD);
    tester->longest = sb_words_count(&tester->words) ? SB_MAX(tester->longest, length) : length;
    sb_words_add(&tester->words, sb_word_prefix(sb_word_of(&tester->word), length));
    tester->word.count = 0;
    if (is_full(tester) || tester->tested + sb_words_count(&tester->words) == tester->allowed)
        ask_batch(tester);
}

void sb_tester_flush(sb_tester *tester) {
    if (sb_words_count(&tester->words))
        ask_batch(tester);
}

static uint64_t tests_allowed(const sb_tester *tester, const sb_machine *hypothesis) {
    const sb_tester_choice *choice = &tester->choice;
    if (!choice->tests && (choice->method->exhaustive || choice->method->gives_up))
        return SB_UNLIMITED;
    uint64_t usual = DEFAULT_TESTS + DEFAULT_TESTS_A_TRANSITION * hypothesis->next.count;
    double tests = ceil(tester->effort * (double)(choice->tests ? choice->tests : usual));
    return tests < (double)SB_UNLIMITED ? (uint64_t)tests : SB_UNLIMITED;
}

static uint32_t state_bound(const sb_tester *tester, const sb_machine *hypothesis) {
    if (tester->choice.bound)
        return tester->choice.bound;
    uint32_t told = tester->dictionary.oracle.task->rules.size_bound;
    return SB_MIN(hypothesis->size + DEFAULT_EXTRA_STATES, told ? told : UINT32_MAX);
}

sb_status sb_tester_search(sb_tester *tester, const sb_machine *hypothesis, sb_verdict *verdict) {
    const sb_dictionary *known = &tester->dictionary;
    if (tester->choice.method->confronts &&
        sb_find_counterexample(hypothesis, &known->words, &known->answers, verdict))
        return SB_OK;

    verdict->equal = true;
    tester->verdict = verdict;
    tester->status = SB_OK;
    tester->tested = 0;
    tester->allowed = tests_allowed(tester, hypothesis);
    tester->hypothesis = hypothesis;
    tester->bound = state_bound(tester, hypothesis);
    tester->over = false;
    tester->choice.method->run(tester);
    sb_tester_flush(tester);
    return tester->status;
}

uint32_t sb_tester_covered(const sb_tester *tester, const sb_machine *hypothesis) {
    bool whole = tester->choice.method->exhaustive && tester->tested < tester->allowed;
    return whole ? state_bound(tester, hypothesis) : 0;
}
