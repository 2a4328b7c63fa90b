/* Passes down the words that its store lacks, continued where the teacher is on its way. */
#include "common/oracle/cache.h"

#include "common/oracle/bit_store.h"

typedef struct {
    sb_oracle oracle;
    sb_answer_store *store;
    sb_symbols learner_word; /* the learner's last, whole */
    sb_symbols teacher_word; /* the last that went below, whole; empty if it cannot be continued */
    sb_words whole, asked, answered;
    sb_ids missing;
} cache;

/* The batch with each continued word spelled out from its reset. */
static const sb_words *spell_out(cache *self, const sb_words *words) {
    if (!words->continues.count) {
        sb_symbols_set(&self->learner_word, sb_words_at(words, sb_words_count(words) - 1));
        return words;
    }
    sb_words_spell_out(words, &self->learner_word, &self->whole);
    return &self->whole;
}

static bool extends(sb_word word, sb_word start) {
    return start.length && start.length <= word.length &&
           sb_word_equal(sb_word_prefix(word, start.length), start);
}

/* The missing words, each continued if the learner continued it and the teacher is on its way. */
static const sb_words *questions(cache *self, const sb_words *words, const sb_words *whole) {
    if (whole == words && self->missing.count == sb_words_count(words))
        return words;
    sb_word previous = sb_word_of(&self->teacher_word);
    sb_words_clear(&self->asked);
    for (size_t i = 0; i < self->missing.count; i++) {
        sb_word word = sb_words_at(whole, self->missing.items[i]);
        bool continued =
            sb_words_continues(words, self->missing.items[i]) && extends(word, previous);
        sb_words_add(&self->asked, sb_word_from(word, continued ? previous.length : 0));
        if (continued)
            sb_words_mark_continued(&self->asked);
        previous = word;
    }
    return &self->asked;
}

/* The symbols of `whole`'s word that come before its last part, `piece`. */
static size_t offset_of(const sb_words *whole, size_t index, sb_word piece) {
    return sb_words_at(whole, index).length - piece.length;
}

static sb_status ask_missing(cache *self, const sb_words *words, const sb_words *whole) {
    const sb_words *asked = questions(self, words, whole);
    sb_status status = sb_oracle_ask(self->oracle.below, asked, &self->answered);
    size_t count = sb_words_count(&self->answered);
    for (size_t i = 0; i < count; i++) {
        size_t index = self->missing.items[i];
        size_t offset = offset_of(whole, index, sb_words_at(asked, i));
        if (!self->store->put(self->store, index, offset, sb_words_at(&self->answered, i)))
            return sb_contradiction(&self->oracle);
    }
    if (count)
        sb_symbols_set(&self->teacher_word, sb_words_at(whole, self->missing.items[count - 1]));
    return status;
}

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    cache *self = (cache *)oracle;
    sb_words_clear(answers);
    if (!sb_words_count(words))
        return SB_OK;
    const sb_words *whole = spell_out(self, words);
    self->missing.count = 0;
    self->store->look_up(self->store, whole, &self->missing);
    sb_status status = self->missing.count ? ask_missing(self, words, whole) : SB_OK;
    for (size_t i = 0; i < sb_words_count(words); i++) {
        size_t offset = whole == words ? 0 : offset_of(whole, i, sb_words_at(words, i));
        if (!self->store->recall(self->store, i, offset, &answers->symbols))
            break;
        sb_words_end(answers);
    }
    return status;
}

static void release(sb_oracle *oracle) {
    cache *self = (cache *)oracle;
    self->store->free(self->store);
    sb_vec_free(&self->learner_word);
    sb_vec_free(&self->teacher_word);
    sb_words_free(&self->whole);
    sb_words_free(&self->asked);
    sb_words_free(&self->answered);
    sb_vec_free(&self->missing);
    free(self);
}

sb_oracle *sb_cache_new(sb_oracle *below) {
    cache *self = sb_alloc(1, sizeof *self);
    self->oracle = sb_oracle_filter(below, membership, sb_oracle_pass_equivalence, release);
    self->store = sb_task_answers_prefixes(below->task)
                      ? sb_trace_store_new(&below->task->signature)
                      : sb_bit_store_new();
    return &self->oracle;
}
