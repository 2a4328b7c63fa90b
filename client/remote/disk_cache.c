/* Answers from the saved file where it can, and saves all that it has to ask. */
#include "client/remote/disk_cache.h"

#include "client/remote/append_file.h"
#include "client/remote/session.h"
#include "common/model/compare.h"

enum {
    GROUP_PIECES = 4 /* so few that all of them can be sent again */
};

/* One word of a batch. */
typedef struct {
    sb_word_key key;
    uint32_t answer; /* among the saved answers, or SB_NONE */
} finding;

struct sb_disk_cache {
    sb_oracle oracle;
    sb_append_file file;
    sb_cache_file saved; /* as at the start, but for the cursor */
    sb_bytes used;       /* a flag for each of their counterexamples */
    size_t first_unused;
    bool has_base; /* the file and the session both hold the learner's last hypothesis */
    sb_counts reused;
    sb_status (*guard)(void *context); /* NULL once it has passed */
    void *guard_context;

    sb_symbols word; /* the learner's last, from its reset */
    sb_word_key key; /* of that word */
    SB_VEC(finding) found;
    sb_symbols whole;
    sb_words missing, fetched, group, group_answers;
    sb_arena arena;
    sb_bytes entry;
};

static sb_status write_entry(sb_disk_cache *cache) {
    size_t size = cache->entry.count;
    cache->entry.count = 0;
    sb_arena_reset(&cache->arena);
    return sb_append_file_add(&cache->file, cache->entry.items, size);
}

/* Any failure but a spent budget leaves the words with no reply, to be sent again by a rerun. A
 * reply is written with the next query, since until then a rerun can fetch it again in the same
 * way. */
static sb_status fetch_answers(sb_disk_cache *cache, const sb_words *words, sb_words *answers) {
    sb_status status = sb_oracle_ask(cache->oracle.below, words, answers);
    if (status != SB_OK && status != SB_BUDGET)
        return status;
    sb_cache_file_add_answers(
        &cache->entry, sb_wire_answers(&cache->arena, &cache->oracle.task->signature, answers));
    return status;
}

static sb_status fetch_verdict(sb_disk_cache *cache, const sb_hypothesis *hypothesis,
                               sb_verdict *verdict) {
    SB_TRY(sb_oracle_compare(cache->oracle.below, hypothesis, verdict));
    sb_cache_file_add_verdict(
        &cache->entry, sb_wire_verdict(&cache->arena, &cache->oracle.task->signature, verdict));
    return SB_OK;
}

static void append_slice(sb_words *to, sb_slice slice) {
    for (size_t i = slice.first; i < slice.first + slice.count; i++) {
        sb_words_add(to, sb_words_at(slice.words, i));
        if (sb_words_continues(slice.words, i))
            sb_words_mark_continued(to);
    }
}

static sb_status pass_guard(sb_disk_cache *cache) {
    if (cache->guard)
        SB_TRY(cache->guard(cache->guard_context));
    cache->guard = NULL;
    return SB_OK;
}

static sb_status fetch_missing(sb_disk_cache *cache) {
    const sb_signature *signature = &cache->oracle.task->signature;
    sb_words_clear(&cache->fetched);
    while (sb_words_count(&cache->fetched) < sb_words_count(&cache->missing)) {
        SB_TRY(pass_guard(cache));
        sb_slice slice = sb_wire_slice(signature, &cache->missing, sb_words_count(&cache->fetched),
                                       GROUP_PIECES * sb_piece_bytes(cache->oracle.task));
        sb_cache_file_add_words(&cache->entry, sb_wire_words(&cache->arena, signature, slice));
        SB_TRY(write_entry(cache));
        sb_words_clear(&cache->group);
        append_slice(&cache->group, slice);
        sb_status status = fetch_answers(cache, &cache->group, &cache->group_answers);
        append_slice(&cache->fetched, sb_slice_all(&cache->group_answers));
        SB_TRY(status);
    }
    return SB_OK;
}

/* Word `index` of the batch, from its reset. */
static sb_word whole_word(sb_disk_cache *cache, const sb_words *words, size_t index) {
    size_t first = index;
    while (first && sb_words_continues(words, first))
        first--;
    cache->whole.count = 0;
    if (sb_words_continues(words, first))
        sb_symbols_add(&cache->whole, sb_word_of(&cache->word));
    for (size_t i = first; i <= index; i++)
        sb_symbols_add(&cache->whole, sb_words_at(words, i));
    return sb_word_of(&cache->whole);
}

static finding find(const sb_disk_cache *cache, const sb_word_key *previous, sb_word word) {
    sb_word_key key = sb_word_key_of(previous, word);
    return (finding){key, sb_names_find_bytes(&cache->saved.keys, &key, sizeof key)};
}

/* A continued word goes whole if the teacher is not at the word that it continues, so an earlier
 * run may have noted it whole too. `cursor` is where the teacher will be. */
static finding look_up(sb_disk_cache *cache, const sb_words *words, size_t index,
                       sb_word_key *cursor) {
    const sb_word_key *previous = index ? &cache->found.items[index - 1].key : &cache->key;
    bool continued = sb_words_continues(words, index);
    sb_word word = sb_words_at(words, index);
    finding found = find(cache, continued ? previous : NULL, word);
    if (found.answer == SB_NONE && continued && !XXH128_isEqual(*previous, *cursor)) {
        word = whole_word(cache, words, index);
        found = find(cache, NULL, word);
        continued = false;
    }
    if (found.answer != SB_NONE)
        return found;
    sb_words_add(&cache->missing, word);
    if (continued)
        sb_words_mark_continued(&cache->missing);
    *cursor = found.key;
    return found;
}

/* Only a word that has its answer moves the learner, or the teacher, on. */
static void advance(sb_disk_cache *cache, sb_word word, bool continued, finding found) {
    cache->word.count = continued ? cache->word.count : 0;
    sb_symbols_add(&cache->word, word);
    cache->key = found.key;
    if (found.answer == SB_NONE) {
        cache->saved.cursor = found.key;
        return;
    }
    cache->reused.membership += !continued || !sb_task_answers_prefixes(cache->oracle.task);
    cache->reused.resets += !continued;
    cache->reused.symbols += word.length;
}

static sb_status ask(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_disk_cache *cache = (sb_disk_cache *)oracle;
    sb_word_key cursor = cache->saved.cursor;
    sb_vec_resize(&cache->found, sb_words_count(words));
    sb_words_clear(&cache->missing);
    for (size_t i = 0; i < sb_words_count(words); i++)
        cache->found.items[i] = look_up(cache, words, i, &cursor);
    sb_status status = fetch_missing(cache);
    sb_words_clear(answers);
    for (size_t i = 0, next = 0; i < sb_words_count(words); i++) {
        uint32_t id = cache->found.items[i].answer;
        if (id == SB_NONE && next == sb_words_count(&cache->fetched))
            break;
        sb_word answer = id == SB_NONE ? sb_words_at(&cache->fetched, next++)
                                       : sb_words_at(&cache->saved.answers, id);
        size_t wanted = sb_task_answer_length(oracle->task, sb_words_at(words, i));
        sb_words_add(answers, sb_word_from(answer, answer.length - wanted));
        advance(cache, sb_words_at(words, i), sb_words_continues(words, i), cache->found.items[i]);
    }
    return status;
}

/* The first unused one that refutes the hypothesis: for the same learner, the one that it had. */
static bool recall_counterexample(sb_disk_cache *cache, const sb_machine *hypothesis,
                                  sb_verdict *verdict) {
    sb_vec_resize(&cache->used, sb_words_count(&cache->saved.counterexamples));
    for (size_t i = cache->first_unused; i < cache->used.count; i++) {
        sb_word word = sb_words_at(&cache->saved.counterexamples, i);
        sb_word answer = sb_words_at(&cache->saved.counterexample_answers, i);
        if (cache->used.items[i] || sb_machine_agrees(hypothesis, word, answer))
            continue;
        cache->used.items[i] = true;
        cache->first_unused += i == cache->first_unused;
        verdict->equal = false;
        sb_symbols_set(&verdict->counterexample, word);
        sb_symbols_set(&verdict->answer, answer);
        return true;
    }
    return false;
}

static sb_status compare(sb_oracle *oracle, const sb_hypothesis *hypothesis, sb_verdict *verdict) {
    sb_disk_cache *cache = (sb_disk_cache *)oracle;
    sb_hypothesis view = *hypothesis;
    view.whole |= !cache->has_base;
    cache->has_base = !recall_counterexample(cache, &hypothesis->machine, verdict);
    if (!cache->has_base)
        return SB_OK;
    if (cache->saved.solved && !sb_machines_differ(&cache->saved.hypothesis, &hypothesis->machine,
                                                   &verdict->counterexample)) {
        verdict->equal = true;
        return SB_OK;
    }
    SB_TRY(pass_guard(cache));
    sb_cache_file_add_hypothesis(&cache->entry, sb_wire_changes(&cache->arena, &view));
    SB_TRY(write_entry(cache));
    return fetch_verdict(cache, &view, verdict);
}

sb_status sb_disk_cache_go_on(sb_disk_cache *cache) {
    sb_cache_file *saved = &cache->saved;
    sb_status status = SB_OK;
    if (saved->unanswered == SIBYL__REQUEST__BODY_MEMBERSHIP) {
        status = fetch_answers(cache, &saved->words, &cache->fetched);
        sb_cache_file_learn_answers(saved, cache->oracle.task, &cache->fetched);
    } else if (saved->unanswered == SIBYL__REQUEST__BODY_EQUIVALENCE) {
        sb_verdict verdict = {0};
        status = fetch_verdict(cache, &(sb_hypothesis){saved->hypothesis, .whole = true}, &verdict);
        if (status == SB_OK)
            sb_cache_file_learn_verdict(saved, &verdict);
        sb_verdict_free(&verdict);
    }
    return status == SB_BUDGET ? SB_OK : status;
}

sb_status sb_disk_cache_begin(sb_disk_cache *cache, uint32_t attempt, uint64_t session) {
    if (attempt != cache->saved.attempt) {
        sb_cache_file_free(&cache->saved);
        cache->entry.count = 0;
        SB_TRY(sb_append_file_cut(&cache->file, 0));
        sb_cache_file_add_heading(&cache->entry);
    }
    cache->saved.cursor = (sb_word_key){0};
    sb_cache_file_add_session(&cache->entry, attempt, session);
    return write_entry(cache);
}

static sb_status load(void *context, const uint8_t *bytes, size_t size, size_t *whole) {
    sb_disk_cache *cache = context;
    return sb_cache_file_read(bytes, size, cache->oracle.task, &cache->saved, whole,
                              cache->oracle.error);
}

sb_status sb_disk_cache_open(const char *path, const sb_task *task, sb_disk_cache **opened,
                             sb_error *error) {
    sb_disk_cache *cache = sb_alloc(1, sizeof *cache);
    cache->oracle.task = task;
    cache->oracle.error = error;
    sb_status outcome = sb_append_file_open(&cache->file, path, load, cache, error);
    if (outcome == SB_CONFLICT)
        sb_error_set(error, "it is being played by another process on this machine");
    if (outcome == SB_OK)
        *opened = cache;
    else
        sb_disk_cache_close(cache, false);
    return outcome;
}

void sb_disk_cache_close(sb_disk_cache *cache, bool spent) {
    if (!cache)
        return;
    cache->file.error = &(sb_error){""}; /* a rerun can fetch a last reply again */
    write_entry(cache);
    sb_append_file_close(&cache->file, spent);
    sb_cache_file_free(&cache->saved);
    sb_vec_free(&cache->used);
    sb_vec_free(&cache->word);
    sb_vec_free(&cache->found);
    sb_vec_free(&cache->whole);
    sb_words_free(&cache->missing);
    sb_words_free(&cache->fetched);
    sb_words_free(&cache->group);
    sb_words_free(&cache->group_answers);
    sb_arena_free(&cache->arena);
    sb_vec_free(&cache->entry);
    free(cache);
}

sb_cache_file *sb_disk_cache_saved(sb_disk_cache *cache) {
    return &cache->saved;
}

sb_oracle *sb_disk_cache_over(sb_disk_cache *cache, sb_oracle *below) {
    cache->oracle = sb_oracle_filter(below, ask, compare, NULL);
    return &cache->oracle;
}

void sb_disk_cache_guard(sb_disk_cache *cache, sb_status (*check)(void *context), void *context) {
    cache->guard = check;
    cache->guard_context = context;
}

const sb_counts *sb_disk_cache_reused(const sb_disk_cache *cache) {
    return &cache->reused;
}
