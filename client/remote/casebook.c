#include "client/remote/casebook.h"

#include "client/remote/notes.h"
#include "common/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    GROUP_BYTES = 1 << 20 /* so few pieces that all of them can be sent again */
};

struct sb_casebook {
    sb_oracle oracle;
    char *path;
    FILE *file;
    sb_session *session;
    sb_notes notes; /* as at the start, but for the cursor */
    sb_bytes used;  /* a flag for each of their counterexamples */
    size_t first_unused;
    bool has_base; /* the file and the session both hold the learner's last hypothesis */

    sb_symbols word; /* the learner's last, from its reset */
    sb_word_key key; /* of that word */
    sb_ids recalled; /* for each word of the batch, its answer among the notes or SB_NONE */
    sb_words missing, fetched, group, group_answers;
    sb_arena arena;
    sb_bytes entry;
};

static sb_status cannot_write(const sb_casebook *book) {
    return sb_fail(book->oracle.error, SB_IO, "cannot write %s: %s", book->path, strerror(errno));
}

static sb_status write_entry(sb_casebook *book) {
    size_t size = book->entry.count;
    book->entry.count = 0;
    sb_arena_reset(&book->arena);
    return fwrite(book->entry.items, 1, size, book->file) == size ? SB_OK : cannot_write(book);
}

static sb_status cut_to(sb_casebook *book, size_t size) {
    return ftruncate(fileno(book->file), (off_t)size) == 0 ? SB_OK : cannot_write(book);
}

/* Any failure but a spent budget leaves the words with no reply, to be sent again by a rerun. */
static sb_status fetch_answers(sb_casebook *book, const sb_words *words, sb_words *answers) {
    sb_status status = sb_oracle_ask(book->oracle.below, words, answers);
    if (status != SB_OK && status != SB_BUDGET)
        return status;
    sb_notes_add_answers(&book->entry,
                         sb_wire_answers(&book->arena, &book->oracle.task->signature, answers));
    SB_TRY(write_entry(book));
    return status;
}

static sb_status fetch_verdict(sb_casebook *book, const sb_hypothesis *hypothesis,
                               sb_verdict *verdict) {
    SB_TRY(sb_oracle_compare(book->oracle.below, hypothesis, verdict));
    sb_notes_add_verdict(&book->entry,
                         sb_wire_verdict(&book->arena, &book->oracle.task->signature, verdict));
    return write_entry(book);
}

static void append_slice(sb_words *to, sb_slice slice) {
    for (size_t i = slice.first; i < slice.first + slice.count; i++) {
        sb_words_add(to, sb_words_at(slice.words, i));
        if (sb_words_continues(slice.words, i))
            sb_words_mark_continued(to);
    }
}

static sb_status fetch_missing(sb_casebook *book) {
    const sb_signature *signature = &book->oracle.task->signature;
    sb_words_clear(&book->fetched);
    while (sb_words_count(&book->fetched) < sb_words_count(&book->missing)) {
        sb_slice slice =
            sb_wire_slice(signature, &book->missing, sb_words_count(&book->fetched), GROUP_BYTES);
        sb_notes_add_words(&book->entry, sb_wire_words(&book->arena, signature, slice));
        SB_TRY(write_entry(book));
        sb_words_clear(&book->group);
        append_slice(&book->group, slice);
        sb_status status = fetch_answers(book, &book->group, &book->group_answers);
        append_slice(&book->fetched, sb_slice_all(&book->group_answers));
        SB_TRY(status);
    }
    return SB_OK;
}

/* A continued word goes whole if the server is not at the word that it continues. */
static void look_up(sb_casebook *book, sb_word word, bool continued) {
    bool in_step = continued && XXH128_isEqual(book->key, book->notes.cursor);
    book->word.count = continued ? book->word.count : 0;
    sb_symbols_add(&book->word, word);
    book->key = sb_word_key_of(continued ? &book->key : NULL, word);
    sb_vec_push(&book->recalled,
                sb_names_find_bytes(&book->notes.keys, &book->key, sizeof book->key));
    if (sb_vec_last(&book->recalled) != SB_NONE)
        return;
    sb_words_add(&book->missing, in_step ? word : sb_word_of(&book->word));
    if (in_step)
        sb_words_mark_continued(&book->missing);
    book->notes.cursor = book->key;
}

static sb_status ask(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_casebook *book = (sb_casebook *)oracle;
    book->recalled.count = 0;
    sb_words_clear(&book->missing);
    for (size_t i = 0; i < sb_words_count(words); i++)
        look_up(book, sb_words_at(words, i), sb_words_continues(words, i));
    sb_status status = fetch_missing(book);
    sb_words_clear(answers);
    for (size_t i = 0, next = 0; i < sb_words_count(words); i++) {
        uint32_t id = book->recalled.items[i];
        if (id == SB_NONE && next == sb_words_count(&book->fetched))
            break;
        sb_word answer = id == SB_NONE ? sb_words_at(&book->fetched, next++)
                                       : sb_words_at(&book->notes.answers, id);
        size_t wanted = sb_task_answer_length(oracle->task, sb_words_at(words, i));
        sb_words_add(answers, sb_word_from(answer, answer.length - wanted));
    }
    return status;
}

/* The first unused one that refutes the hypothesis: for the same learner, the one that it had. */
static bool recall_counterexample(sb_casebook *book, const sb_machine *hypothesis,
                                  sb_verdict *verdict) {
    sb_vec_resize(&book->used, sb_words_count(&book->notes.counterexamples));
    for (size_t i = book->first_unused; i < book->used.count; i++) {
        sb_word word = sb_words_at(&book->notes.counterexamples, i);
        sb_word answer = sb_words_at(&book->notes.counterexample_answers, i);
        if (book->used.items[i] || sb_machine_agrees(hypothesis, word, answer))
            continue;
        book->used.items[i] = true;
        book->first_unused += i == book->first_unused;
        verdict->equal = false;
        sb_symbols_set(&verdict->counterexample, word);
        sb_symbols_set(&verdict->answer, answer);
        return true;
    }
    return false;
}

static sb_status compare(sb_oracle *oracle, const sb_hypothesis *hypothesis, sb_verdict *verdict) {
    sb_casebook *book = (sb_casebook *)oracle;
    sb_hypothesis view = *hypothesis;
    view.whole |= !book->has_base;
    book->has_base = !recall_counterexample(book, &hypothesis->machine, verdict);
    if (!book->has_base)
        return SB_OK;
    sb_notes_add_hypothesis(&book->entry, sb_wire_changes(&book->arena, &view));
    SB_TRY(write_entry(book));
    return fetch_verdict(book, &view, verdict);
}

static sb_status fetch_lost_reply(sb_casebook *book) {
    sb_notes *notes = &book->notes;
    sb_status status = SB_OK;
    if (notes->unanswered == SIBYL__REQUEST__BODY_MEMBERSHIP) {
        status = fetch_answers(book, &notes->words, &book->fetched);
        sb_notes_learn_answers(notes, book->oracle.task, &book->fetched);
    } else if (notes->unanswered == SIBYL__REQUEST__BODY_EQUIVALENCE) {
        sb_verdict verdict = {0};
        status = fetch_verdict(book, &(sb_hypothesis){notes->hypothesis, .whole = true}, &verdict);
        if (status == SB_OK)
            sb_notes_learn_verdict(notes, &verdict);
        sb_verdict_free(&verdict);
    }
    return status == SB_BUDGET ? SB_OK : status;
}

static sb_status open_session(sb_casebook *book, sb_remote *remote, const sb_opening *opening) {
    sb_session_free(book->session);
    book->session = NULL;
    SB_TRY(sb_session_open(remote, opening, &book->session, book->oracle.error));
    book->oracle = sb_oracle_filter(sb_session_oracle(book->session), ask, compare, NULL);
    return SB_OK;
}

static sb_status begin_session(sb_casebook *book, sb_remote *remote, const char *target,
                               uint64_t seed) {
    sb_opening opening = {target, SIBYL__OPEN__MODE__CURRENT, seed, sb_session_fresh_id()};
    SB_TRY(open_session(book, remote, &opening));
    uint32_t attempt = sb_session_opened(book->session)->attempt.number;
    if (attempt != book->notes.attempt) {
        sb_notes_free(&book->notes);
        SB_TRY(cut_to(book, 0));
        sb_notes_add_heading(&book->entry);
    }
    book->notes.cursor = (sb_word_key){0};
    sb_notes_add_session(&book->entry, attempt, opening.id);
    return write_entry(book);
}

/* A session that the server does not know may be of another server at this address, so its answers
 * go too. One that is ahead of the file, as after a power cut, is only left. */
sb_status sb_casebook_start(sb_casebook *book, sb_remote *remote, const char *target,
                            uint64_t seed) {
    sb_notes *notes = &book->notes;
    sb_opening opening = {
        target, SIBYL__OPEN__MODE__RESUME, seed, notes->session, notes->attempt, notes->position};
    sb_status status = notes->attempt ? open_session(book, remote, &opening) : SB_CONFLICT;
    if (status == SB_CONFLICT)
        sb_notes_free(notes);
    if (status == SB_OK)
        status = fetch_lost_reply(book);
    if (status == SB_CONFLICT || (status == SB_OK && sb_session_is_behind(book->session)))
        return begin_session(book, remote, target, seed);
    return status;
}

static sb_status load(sb_casebook *book, const sb_task_report *status) {
    sb_error *error = book->oracle.error;
    sb_text contents = {0};
    size_t whole = 0;
    sb_status outcome = sb_file_read(book->path, &contents, error);
    if (outcome == SB_OK &&
        (outcome = sb_notes_read((const uint8_t *)contents.items, contents.count, &status->task,
                                 &book->notes, &whole, error)) != SB_OK)
        sb_error_locate(error, "%s", book->path);
    sb_vec_free(&contents);
    if (!sb_attempt_live(&status->attempt) || status->attempt.number != book->notes.attempt)
        sb_notes_free(&book->notes);
    return outcome == SB_OK ? cut_to(book, whole) : outcome;
}

static sb_status take_file(sb_casebook *book) {
    book->file = fopen(book->path, "abe");
    if (!book->file)
        return cannot_write(book);
    setvbuf(book->file, NULL, _IONBF, 0);
    if (flock(fileno(book->file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return sb_fail(book->oracle.error, SB_CONFLICT, "another process is playing it");
    return SB_OK;
}

sb_status sb_casebook_open(const char *path, const sb_task_report *status, sb_casebook **casebook,
                           sb_error *error) {
    sb_casebook *book = sb_alloc(1, sizeof *book);
    book->oracle.error = error;
    book->path = sb_strdup(path);
    sb_status outcome = take_file(book);
    if (outcome == SB_OK)
        outcome = load(book, status);
    if (outcome == SB_OK)
        *casebook = book;
    else
        sb_casebook_close(book, false);
    return outcome;
}

void sb_casebook_close(sb_casebook *book, bool spent) {
    if (!book)
        return;
    if (spent)
        unlink(book->path);
    if (book->file)
        fclose(book->file);
    sb_session_free(book->session);
    sb_notes_free(&book->notes);
    sb_vec_free(&book->used);
    sb_vec_free(&book->word);
    sb_vec_free(&book->recalled);
    sb_words_free(&book->missing);
    sb_words_free(&book->fetched);
    sb_words_free(&book->group);
    sb_words_free(&book->group_answers);
    sb_arena_free(&book->arena);
    sb_vec_free(&book->entry);
    free(book->path);
    free(book);
}

sb_session *sb_casebook_session(const sb_casebook *book) {
    return book->session;
}

sb_oracle *sb_casebook_oracle(sb_casebook *book) {
    return &book->oracle;
}

const sb_counts *sb_casebook_recalled(const sb_casebook *book) {
    return &book->notes.counts;
}
