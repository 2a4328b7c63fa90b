#include "client/remote/casebook.h"

#include "common/model/compare.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    GROUP_BYTES = 1 << 20 /* so few pieces that all of them can be sent again */
};

/* One word of a batch. */
typedef struct {
    sb_word_key key;
    uint32_t answer; /* among the notes, or SB_NONE */
} finding;

struct sb_casebook {
    sb_oracle oracle;
    char *path;
    FILE *file;     /* NULL if nothing is kept */
    sb_notes notes; /* as at the start, but for the cursor */
    sb_bytes used;  /* a flag for each of their counterexamples */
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

static sb_status cannot_write(const sb_casebook *book) {
    return sb_fail(book->oracle.error, SB_IO, "cannot write %s: %s", book->path, strerror(errno));
}

static sb_status write_entry(sb_casebook *book) {
    size_t size = book->entry.count;
    book->entry.count = 0;
    sb_arena_reset(&book->arena);
    return !book->file || fwrite(book->entry.items, 1, size, book->file) == size
               ? SB_OK
               : cannot_write(book);
}

static sb_status cut_to(sb_casebook *book, size_t size) {
    return !book->file || ftruncate(fileno(book->file), (off_t)size) == 0 ? SB_OK
                                                                          : cannot_write(book);
}

/* Any failure but a spent budget leaves the words with no reply, to be sent again by a rerun. A
 * reply is written with the next query, since until then a rerun can fetch it again in the same
 * way. */
static sb_status fetch_answers(sb_casebook *book, const sb_words *words, sb_words *answers) {
    sb_status status = sb_oracle_ask(book->oracle.below, words, answers);
    if (status != SB_OK && status != SB_BUDGET)
        return status;
    sb_notes_add_answers(&book->entry,
                         sb_wire_answers(&book->arena, &book->oracle.task->signature, answers));
    return status;
}

static sb_status fetch_verdict(sb_casebook *book, const sb_hypothesis *hypothesis,
                               sb_verdict *verdict) {
    SB_TRY(sb_oracle_compare(book->oracle.below, hypothesis, verdict));
    sb_notes_add_verdict(&book->entry,
                         sb_wire_verdict(&book->arena, &book->oracle.task->signature, verdict));
    return SB_OK;
}

static void append_slice(sb_words *to, sb_slice slice) {
    for (size_t i = slice.first; i < slice.first + slice.count; i++) {
        sb_words_add(to, sb_words_at(slice.words, i));
        if (sb_words_continues(slice.words, i))
            sb_words_mark_continued(to);
    }
}

static sb_status pass_guard(sb_casebook *book) {
    if (book->guard)
        SB_TRY(book->guard(book->guard_context));
    book->guard = NULL;
    return SB_OK;
}

static sb_status fetch_missing(sb_casebook *book) {
    const sb_signature *signature = &book->oracle.task->signature;
    sb_words_clear(&book->fetched);
    while (sb_words_count(&book->fetched) < sb_words_count(&book->missing)) {
        SB_TRY(pass_guard(book));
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

/* Word `index` of the batch, from its reset. */
static sb_word whole_word(sb_casebook *book, const sb_words *words, size_t index) {
    size_t first = index;
    while (first && sb_words_continues(words, first))
        first--;
    book->whole.count = 0;
    if (sb_words_continues(words, first))
        sb_symbols_add(&book->whole, sb_word_of(&book->word));
    for (size_t i = first; i <= index; i++)
        sb_symbols_add(&book->whole, sb_words_at(words, i));
    return sb_word_of(&book->whole);
}

static finding find(const sb_casebook *book, const sb_word_key *previous, sb_word word) {
    sb_word_key key = sb_word_key_of(previous, word);
    return (finding){key, sb_names_find_bytes(&book->notes.keys, &key, sizeof key)};
}

/* A continued word goes whole if the teacher is not at the word that it continues, so an earlier
 * run may have noted it whole too. `cursor` is where the teacher will be. */
static finding look_up(sb_casebook *book, const sb_words *words, size_t index,
                       sb_word_key *cursor) {
    const sb_word_key *previous = index ? &book->found.items[index - 1].key : &book->key;
    bool continued = sb_words_continues(words, index);
    sb_word word = sb_words_at(words, index);
    finding found = find(book, continued ? previous : NULL, word);
    if (found.answer == SB_NONE && continued && !XXH128_isEqual(*previous, *cursor)) {
        word = whole_word(book, words, index);
        found = find(book, NULL, word);
        continued = false;
    }
    if (found.answer != SB_NONE)
        return found;
    sb_words_add(&book->missing, word);
    if (continued)
        sb_words_mark_continued(&book->missing);
    *cursor = found.key;
    return found;
}

/* Only a word that has its answer moves the learner, or the teacher, on. */
static void advance(sb_casebook *book, sb_word word, bool continued, finding found) {
    book->word.count = continued ? book->word.count : 0;
    sb_symbols_add(&book->word, word);
    book->key = found.key;
    if (found.answer == SB_NONE) {
        book->notes.cursor = found.key;
        return;
    }
    book->reused.membership += !continued || !sb_task_answers_prefixes(book->oracle.task);
    book->reused.resets += !continued;
    book->reused.symbols += word.length;
}

static sb_status ask(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_casebook *book = (sb_casebook *)oracle;
    sb_word_key cursor = book->notes.cursor;
    sb_vec_resize(&book->found, sb_words_count(words));
    sb_words_clear(&book->missing);
    for (size_t i = 0; i < sb_words_count(words); i++)
        book->found.items[i] = look_up(book, words, i, &cursor);
    sb_status status = fetch_missing(book);
    sb_words_clear(answers);
    for (size_t i = 0, next = 0; i < sb_words_count(words); i++) {
        uint32_t id = book->found.items[i].answer;
        if (id == SB_NONE && next == sb_words_count(&book->fetched))
            break;
        sb_word answer = id == SB_NONE ? sb_words_at(&book->fetched, next++)
                                       : sb_words_at(&book->notes.answers, id);
        size_t wanted = sb_task_answer_length(oracle->task, sb_words_at(words, i));
        sb_words_add(answers, sb_word_from(answer, answer.length - wanted));
        advance(book, sb_words_at(words, i), sb_words_continues(words, i), book->found.items[i]);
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
    if (book->notes.solved && !sb_machines_differ(&book->notes.hypothesis, &hypothesis->machine,
                                                  &verdict->counterexample)) {
        verdict->equal = true;
        return SB_OK;
    }
    SB_TRY(pass_guard(book));
    sb_notes_add_hypothesis(&book->entry, sb_wire_changes(&book->arena, &view));
    SB_TRY(write_entry(book));
    return fetch_verdict(book, &view, verdict);
}

sb_status sb_casebook_go_on(sb_casebook *book) {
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

sb_status sb_casebook_begin(sb_casebook *book, uint32_t attempt, uint64_t session) {
    if (attempt != book->notes.attempt) {
        sb_notes_free(&book->notes);
        book->entry.count = 0;
        SB_TRY(cut_to(book, 0));
        sb_notes_add_heading(&book->entry);
    }
    book->notes.cursor = (sb_word_key){0};
    sb_notes_add_session(&book->entry, attempt, session);
    return write_entry(book);
}

static off_t size_of(FILE *file) {
    struct stat info;
    return fstat(fileno(file), &info) == 0 ? info.st_size : -1;
}

/* It is mapped, since a long run's is past the limit on a file that is read whole. */
static sb_status load(sb_casebook *book, const sb_task *task) {
    sb_error *error = book->oracle.error;
    size_t size = (size_t)size_of(book->file), whole;
    if (!size)
        return SB_OK;
    uint8_t *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(book->file), 0);
    if (bytes == MAP_FAILED)
        return sb_fail(error, SB_IO, "cannot read %s: %s", book->path, strerror(errno));
    sb_status status = sb_notes_read(bytes, size, task, &book->notes, &whole, error);
    munmap(bytes, size);
    if (status != SB_OK)
        sb_error_locate(error, "%s", book->path);
    return status == SB_OK ? cut_to(book, whole) : status;
}

static sb_status take_file(sb_casebook *book) {
    book->file = fopen(book->path, "a+be");
    if (!book->file)
        return cannot_write(book);
    setvbuf(book->file, NULL, _IONBF, 0);
    if (flock(fileno(book->file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return SB_OK;
    fclose(book->file);
    book->file = NULL;
    return sb_fail(book->oracle.error, SB_CONFLICT,
                   "it is being played by another process on this machine");
}

sb_status sb_casebook_open(const char *path, const sb_task *task, sb_casebook **casebook,
                           sb_error *error) {
    sb_casebook *book = sb_alloc(1, sizeof *book);
    book->oracle.error = error;
    book->path = path ? sb_strdup(path) : NULL;
    sb_status outcome = path ? take_file(book) : SB_OK;
    if (book->file)
        outcome = load(book, task);
    if (outcome == SB_OK)
        *casebook = book;
    else
        sb_casebook_close(book, false);
    return outcome;
}

void sb_casebook_close(sb_casebook *book, bool spent) {
    if (!book)
        return;
    if (book->file && book->entry.count)
        fwrite(book->entry.items, 1, book->entry.count, book->file);
    if (book->path && book->file && (spent || !size_of(book->file)))
        unlink(book->path);
    if (book->file)
        fclose(book->file);
    sb_notes_free(&book->notes);
    sb_vec_free(&book->used);
    sb_vec_free(&book->word);
    sb_vec_free(&book->found);
    sb_vec_free(&book->whole);
    sb_words_free(&book->missing);
    sb_words_free(&book->fetched);
    sb_words_free(&book->group);
    sb_words_free(&book->group_answers);
    sb_arena_free(&book->arena);
    sb_vec_free(&book->entry);
    free(book->path);
    free(book);
}

sb_notes *sb_casebook_notes(sb_casebook *book) {
    return &book->notes;
}

sb_oracle *sb_casebook_over(sb_casebook *book, sb_oracle *below) {
    book->oracle = sb_oracle_filter(below, ask, compare, NULL);
    return &book->oracle;
}

void sb_casebook_guard(sb_casebook *book, sb_status (*check)(void *context), void *context) {
    book->guard = check;
    book->guard_context = context;
}

const sb_counts *sb_casebook_reused(const sb_casebook *book) {
    return &book->reused;
}
