/* Asks a live system, and records each answer as it comes. */
#include "client/system/asker.h"

#include "client/log/log.h"

static sb_status record(void *context, sb_word word, sb_word answer, size_t known) {
    sb_asker *self = context;
    sb_counts *counts = &self->tally.counts;
    counts->membership += !known;
    counts->resets += !known;
    counts->symbols += sb_signature_word_cost(&self->task->signature, word) - known;
    sb_symbols_set(&self->last_word, word);
    sb_votes_cast(&self->votes, word, answer, known);
    SB_TRY(sb_answer_file_add(&self->file, word, answer, known));
    if (!self->log)
        return SB_OK;
    return sb_log_add(self->log, sb_word_from(word, known), known, sb_word_from(answer, known));
}

void sb_asker_open(sb_asker *self, const sb_system_settings *settings, const sb_rules *rules,
                   sb_error *error) {
    *self = (sb_asker){.settings = settings,
                       .system = sb_system_new(settings, rules, error),
                       .error = error,
                       .votes = sb_votes_new(sb_kinds[settings->signature.kind].answer)};
    self->task = sb_system_oracle(self->system)->task;
    self->file.signature = &self->task->signature;
    sb_system_listen(self->system, record, self);
}

void sb_asker_close(sb_asker *self) {
    sb_system_free(self->system);
    sb_answer_file_close(&self->file);
    sb_votes_free(&self->votes);
    sb_vec_free(&self->last_word);
    sb_words_free(&self->batch);
    sb_words_free(&self->answers);
}

sb_status sb_asker_keep(sb_asker *self, const char *path) {
    sb_answer_file_close(&self->file);
    SB_TRY(sb_answer_file_open(&self->file, path, &self->task->signature,
                               sb_system_outputs(self->system), &self->votes, self->error));
    sb_votes_age(&self->votes);
    return SB_OK;
}

static bool lengthens(sb_word word, sb_word start) {
    return start.length && start.length < word.length &&
           sb_word_equal(sb_word_prefix(word, start.length), start);
}

static void fill_batch(sb_asker *self, const sb_words *words, bool may_go_on) {
    size_t count = sb_words_count(words);
    sb_words_clear(&self->batch);
    if (may_go_on && count == 1 && sb_task_answers_prefixes(self->task) &&
        lengthens(sb_words_at(words, 0), sb_word_of(&self->last_word))) {
        sb_words_add(&self->batch, sb_word_from(sb_words_at(words, 0), self->last_word.count));
        sb_words_mark_continued(&self->batch);
        return;
    }
    for (size_t i = 0; i < count; i++)
        sb_words_add(&self->batch, sb_words_at(words, i));
}

/* The system goes on from the batch's last word, and the log and the file from the last that was
 * answered, so a word is continued only where those are one. */
sb_status sb_asker_ask(sb_asker *self, const sb_words *words, bool may_go_on) {
    size_t count = sb_words_count(words);
    if (!count)
        return SB_OK;
    fill_batch(self, words, may_go_on);
    size_t afforded = sb_counts_afford(&self->tally.counts, self->task, &self->batch);
    self->batch.ends.count = afforded;
    self->tally.round_trips += afforded > 0;
    sb_status status = sb_oracle_ask(sb_system_oracle(self->system), &self->batch, &self->answers);
    if (status == SB_OK && afforded < count)
        status = sb_rules_refuse(&self->task->rules, self->error);
    if (status != SB_OK ||
        !sb_word_equal(sb_word_of(&self->last_word), sb_words_at(words, count - 1)))
        self->last_word.count = 0;
    return status;
}

void sb_asker_restart(sb_asker *self) {
    sb_system_restart(self->system);
    self->last_word.count = 0;
}

sb_status sb_asker_forget(sb_asker *self, char **kept) {
    sb_answer_shape shape = self->votes.shape;
    sb_votes_free(&self->votes);
    self->votes = sb_votes_new(shape);
    self->last_word.count = 0;
    return sb_answer_file_set_aside(&self->file, kept);
}
