/* Checks a stored record's words and answers against its task. */
#include "common/record/fit.h"

/* A counterexample or a test word may be longer than any query. */
static bool word_fits(const sb_task *task, sb_word word) {
    if (sb_kind_is_automaton(task->signature.kind))
        return sb_word_greatest(word) < task->signature.inputs;
    sb_error unused;
    return sb_signature_check_word(&task->signature, word, &unused) == SB_OK;
}

static bool query_fits(const sb_task *task, sb_word word, sb_word answer) {
    uint32_t values =
        sb_kind_has_outputs(task->signature.kind) ? task->signature.output_names.count : 2;
    if (answer.length && sb_word_greatest(answer) >= values)
        return false;
    return word_fits(task, word) && answer.length == sb_task_answer_length(task, word);
}

static bool batch_fits(const sb_task *task, const sb_words *words, const sb_words *answers) {
    bool fits = sb_words_count(words) == sb_words_count(answers);
    for (size_t i = 0; fits && i < sb_words_count(words); i++)
        fits = query_fits(task, sb_words_at(words, i), sb_words_at(answers, i));
    return fits;
}

static bool test_fits(const sb_task *task, const sb_words *words) {
    for (size_t i = 0; i < sb_words_count(words); i++)
        if (!word_fits(task, sb_words_at(words, i)))
            return false;
    return true;
}

static bool verdict_fits(const sb_task *task, const sb_verdict *verdict) {
    return verdict->equal ||
           query_fits(task, sb_word_of(&verdict->counterexample), sb_word_of(&verdict->answer));
}

bool sb_record_fits(const sb_record *record, uint32_t attempt, const sb_task *task) {
    if (record->type < SB_RECORD_OPENING || record->id != attempt)
        return false;
    if (record->type == SB_RECORD_MEMBERSHIP)
        return batch_fits(task, &record->membership.words, &record->membership.answers);
    if (record->type == SB_RECORD_EQUIVALENCE)
        return verdict_fits(task, &record->equivalence.verdict);
    return record->type != SB_RECORD_LOCK || test_fits(task, &record->test_words);
}
