/* Asks a live system, and records each answer as it comes. */
#include "client/system/asker.h"

#include "client/log/log.h"

static sb_status record(void *context, sb_word word, sb_word answer, size_t known) {
    sb_asker *asker = context;
    sb_counts *counts = &asker->tally.counts;
    counts->membership += !known;
    counts->resets += !known;
    counts->symbols += sb_signature_word_cost(&asker->task->signature, word) - known;
    sb_symbols_set(&asker->last_word, word);
    sb_votes_cast(&asker->votes, word, answer, known);
    SB_TRY(sb_answer_file_add(&asker->file, word, answer, known));
    if (!asker->log)
        return SB_OK;
    return sb_log_add(asker->log, sb_word_from(word, known), known, sb_word_from(answer, known));
}

void sb_asker_open(sb_asker *asker, const sb_system_settings *settings, const sb_rules *rules,
                   sb_error *error) {
    *asker = (sb_asker){.settings = settings,
                        .system = sb_system_new(settings, rules, error),
                        .error = error,
                        .votes = sb_votes_new(sb_kinds[settings->signature.kind].answer)};
    asker->task = sb_system_oracle(asker->system)->task;
    asker->file.signature = &asker->task->signature;
    sb_system_listen(asker->system, record, asker);
}

void sb_asker_close(sb_asker *asker) {
    sb_system_free(asker->system);
    sb_answer_file_close(&asker->file);
    sb_votes_free(&asker->votes);
    sb_vec_free(&asker->last_word);
    sb_words_free(&asker->batch);
    sb_words_free(&asker->answers);
}

sb_status sb_asker_keep(sb_asker *asker, const char *path) {
    sb_answer_file_close(&asker->file);
    SB_TRY(sb_answer_file_open(&asker->file, path, &asker->task->signature,
                               sb_system_outputs(asker->system), &asker->votes, asker->error));
    sb_votes_age(&asker->votes);
    return SB_OK;
}

static bool lengthens(sb_word word, sb_word start) {
    return start.length && start.length < word.length &&
           sb_word_equal(sb_word_prefix(word, start.length), start);
}

static void fill_batch(sb_asker *asker, const sb_words *words, bool may_go_on) {
    size_t count = sb_words_count(words);
    sb_words_clear(&asker->batch);
    if (may_go_on && count == 1 && sb_task_answers_prefixes(asker->task) &&
        lengthens(sb_words_at(words, 0), sb_word_of(&asker->last_word))) {
        sb_words_add(&asker->batch, sb_word_from(sb_words_at(words, 0), asker->last_word.count));
        sb_words_mark_continued(&asker->batch);
        return;
    }
    for (size_t i = 0; i < count; i++)
        sb_words_add(&asker->batch, sb_words_at(words, i));
}

/* The system goes on from the batch's last word, and the log and the file from the last that was
 * answered, so a word is continued only where those are one. */
sb_status sb_asker_ask(sb_asker *asker, const sb_words *words, bool may_go_on) {
    size_t count = sb_words_count(words);
    if (!count)
        return SB_OK;
    fill_batch(asker, words, may_go_on);
    size_t afforded = sb_counts_afford(&asker->tally.counts, asker->task, &asker->batch);
    asker->batch.ends.count = afforded;
    asker->tally.round_trips += afforded > 0;
    sb_status status =
        sb_oracle_ask(sb_system_oracle(asker->system), &asker->batch, &asker->answers);
    if (status == SB_OK && afforded < count)
        status = sb_rules_refuse(&asker->task->rules, asker->error);
    if (status != SB_OK ||
        !sb_word_equal(sb_word_of(&asker->last_word), sb_words_at(words, count - 1)))
        asker->last_word.count = 0;
    return status;
}

void sb_asker_restart(sb_asker *asker) {
    sb_system_restart(asker->system);
    asker->last_word.count = 0;
}

sb_status sb_asker_forget(sb_asker *asker, char **kept) {
    sb_answer_shape shape = asker->votes.shape;
    sb_votes_free(&asker->votes);
    asker->votes = sb_votes_new(shape);
    asker->last_word.count = 0;
    return sb_answer_file_set_aside(&asker->file, kept);
}
