/* Keeps the words that an attempt has asked out of its test, and fills in a submission's marks. */
#include "common/record/exam.h"

#include "common/model/zulu_word.h"
#include "common/teacher/scoring.h"

enum {
    FILTER_BITS = 25, /* 4 MiB: of a million words, 6 in 10,000 others are taken for asked */
    PROBES = 3        /* bits a word; more would be surer, at a cache miss each */
};

static const uint32_t empty_word = 1;

static uint64_t mix(uint64_t value) {
    value = (value ^ value >> 32) * 0x9E3779B97F4A7C15U;
    return (value ^ value >> 29) * 0xBF58476D1CE4E5B9U;
}

/* Never SB_NONE, so that a map can hold it. */
static uint32_t lengthen(uint32_t hash, sb_symbol symbol) {
    return (uint32_t)(mix(sb_pair(hash, symbol)) >> 32) % SB_NONE;
}

static size_t probe(uint32_t hash, uint32_t index) {
    return mix(sb_pair(index + 1, hash)) >> (64 - FILTER_BITS);
}

static void mark(sb_asked *asked, uint32_t hash) {
    for (uint32_t i = 0; i < PROBES; i++)
        asked->bits[probe(hash, i) / 64] |= 1ULL << probe(hash, i) % 64;
}

static bool was_asked(const void *context, sb_word word) {
    const sb_asked *asked = context;
    uint32_t hash = empty_word;
    for (size_t i = 0; i < word.length; i++)
        hash = lengthen(hash, word.symbols[i]);
    for (uint32_t i = 0; i < PROBES; i++)
        if (!(asked->bits[probe(hash, i) / 64] >> probe(hash, i) % 64 & 1))
            return false;
    return true;
}

/* Marks the word that goes on from `hash`, and its prefixes if its answer tells theirs. Those too
 * long to be test words stay out, or a few long words could fill the filter. */
static uint32_t add_word(sb_asked *asked, uint32_t hash, sb_word word) {
    size_t prefixes = sb_task_answers_prefixes(asked->task) ? asked->longest + 1 : 0;
    for (size_t i = 0; i < word.length; i++) {
        if (i < prefixes)
            mark(asked, hash);
        hash = lengthen(hash, word.symbols[i]);
    }
    mark(asked, hash);
    return hash;
}

sb_asked sb_asked_new(const sb_target *target) {
    return (sb_asked){.task = &target->task,
                      .longest = sb_machine_depth(&target->machine) + SB_ZULU_MARGIN,
                      .bits = sb_alloc((1U << FILTER_BITS) / 64, sizeof(uint64_t))};
}

static void add_batch(sb_asked *asked, const sb_membership_record *query) {
    uint32_t *last = sb_map_at(&asked->sessions, query->session);
    for (size_t i = 0; i < sb_words_count(&query->words); i++) {
        bool continues = *last != SB_NONE && sb_words_continues(&query->words, i);
        *last = add_word(asked, continues ? *last : empty_word, sb_words_at(&query->words, i));
    }
}

void sb_asked_add(sb_asked *asked, const sb_record *record) {
    if (record->type == SB_RECORD_SESSION)
        *sb_map_at(&asked->sessions, record->session.id) = empty_word;
    else if (record->type == SB_RECORD_MEMBERSHIP)
        add_batch(asked, &record->membership);
    else if (record->type == SB_RECORD_EQUIVALENCE && !record->equivalence.verdict.equal)
        add_word(asked, empty_word, sb_word_of(&record->equivalence.verdict.counterexample));
}

void sb_asked_free(sb_asked *asked) {
    free(asked->bits);
    sb_map_free(&asked->sessions);
    asked->bits = NULL;
}

void sb_exam_set(const sb_target *target, const sb_key *key, const sb_asked *asked,
                 sb_words *test_words) {
    if (target->task.rules.test != SB_TEST_COVERING)
        sb_teacher_test_words(target, key, &(sb_exclusion){was_asked, asked}, SB_TEST_WORDS,
                              test_words);
}

sb_status sb_exam_check_markable(const char *name, const sb_rules *rules, sb_error *error) {
    if (rules->live != SB_LIVE_UNMODELLED)
        return SB_OK;
    return sb_fail(error, SB_DENIED,
                   "`%s` is a live system with no reference model, so nothing can be marked", name);
}

sb_status sb_exam_check_shown(const char *name, const sb_rules *rules, sb_error *error) {
    if (rules->test != SB_TEST_COVERING)
        return SB_OK;
    return sb_fail(error, SB_DENIED,
                   "the test words of `%s` are hidden, since they would give its target away; "
                   "submit a hypothesis in place of labels, as `sibyl submit` does",
                   name);
}

static sb_status mark_labels(const sb_target *target, const sb_words *test_words,
                             sb_submission_record *submission, sb_error *error) {
    if (!sb_words_count(test_words))
        return sb_fail(error, SB_INVALID, "labels were given for test words that are hidden");
    if (sb_words_count(&submission->labels) != submission->total)
        return sb_fail(error, SB_INVALID, "there are %u test words, but %zu labels",
                       submission->total, sb_words_count(&submission->labels));
    return sb_teacher_score_labels(target, test_words, &submission->labels, &submission->right,
                                   error);
}

static sb_status mark_hypothesis(const sb_target *target, const sb_key *key,
                                 const sb_words *test_words, sb_submission_record *submission,
                                 sb_error *error) {
    if (!submission->hypothesis.whole)
        return sb_fail(error, SB_INVALID, "a submitted hypothesis must be whole, not changes");
    sb_machine machine = {0};
    SB_TRY(sb_patch_apply(&submission->hypothesis, &target->task.signature, &machine, error));
    bool hidden = !sb_words_count(test_words);
    submission->right = (uint32_t)(hidden ? sb_teacher_mark(target, key, &machine)
                                          : sb_teacher_score(target, test_words, &machine));
    submission->exact = sb_teacher_is_exact(target, &machine);
    sb_machine_free(&machine);
    return SB_OK;
}

sb_status sb_exam_mark(const sb_target *target, const sb_key *key, const sb_words *test_words,
                       sb_submission_record *submission, sb_error *error) {
    submission->right = 0;
    submission->total = SB_TEST_WORDS;
    submission->exact = false;
    return submission->labelled ? mark_labels(target, test_words, submission, error)
                                : mark_hypothesis(target, key, test_words, submission, error);
}
