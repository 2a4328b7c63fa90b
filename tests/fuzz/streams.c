/* Bytes that come in pieces or were kept on a disk: a program's output, TLS, a disk cache, a
 * checkpoint's rows, a journal at start-up, a backup and a live system's answers. */
#include "client/program/batch.h"
#include "client/program/line_buffer.h"
#include "client/remote/cache_file.h"
#include "client/system/answer_file.h"
#include "common/teacher/teacher.h"
#include "tests/fuzz/folder.h"
#include "tests/fuzz/shapes.h"
#include "tests/fuzz/tls.h"

/* Whatever is read as a batch, the teacher must take. Any other JSON is explained. */
static void check_batch(const sb_signature *signature, const char *line, size_t size) {
    sb_words words = {0};
    json_t *json = NULL;
    sb_error error;
    if (sb_batch_read(signature, line, size, &words))
        sb_fuzz_require(!sb_teacher_check(&(sb_task){*signature}, &(sb_cursor){0}, &words, &error));
    else if (!sb_json_parse(line, size, &json, &error))
        sb_batch_explain(signature, json_object_get(json, "membership"), &words, &error);
    json_decref(json);
    sb_words_free(&words);
}

static sb_text cut_lines(const sb_text *text, size_t step, const sb_signature *signature) {
    sb_line_buffer received = {0};
    sb_text lines = {0};
    for (size_t at = 0, piece; !received.ended; at += piece) {
        piece = SB_MIN(step, text->count - at);
        memcpy(sb_line_buffer_room(&received, piece), text->items + at, piece);
        received.bytes.count += piece;
        received.ended = !piece;
        size_t size;
        for (const char *line; sb_line_buffer_take(&received, &line, &size);) {
            sb_fuzz_require(!line[size] && !memchr(line, '\n', size));
            check_batch(signature, line, size);
            sb_text_add_bytes(&lines, line, size + 1);
        }
    }
    sb_vec_free(&received.bytes);
    return lines;
}

static void read_output(const sb_fuzz_input *input) {
    sb_model automaton = draw(shapes[0]), obdd = draw(shapes[SB_COUNT(shapes) - 1]);
    sb_text whole = cut_lines(&input->text, SIZE_MAX, &automaton.signature);
    sb_text pieces = cut_lines(&input->text, 1 + input->text.count % 7, &obdd.signature);
    sb_fuzz_require(sb_fuzz_same(&whole, &pieces));
    sb_vec_free(&whole);
    sb_vec_free(&pieces);
    sb_model_free(&automaton);
    sb_model_free(&obdd);
}

static void read_notes(const sb_bytes *book, const char *shape, bool prefix_labels) {
    sb_model model = draw(shape);
    sb_task task = {model.signature, sb_rules_default()};
    task.rules.prefix_labels = prefix_labels && model.signature.kind == SB_DFA;
    sb_cache_file notes = {0};
    size_t whole;
    sb_cache_file_read(book->items, book->count, &task, &notes, &whole, &(sb_error){0});
    sb_fuzz_require(whole <= book->count);
    sb_cache_file_free(&notes);
    sb_model_free(&model);
}

/* A byte picks the task. Each entry is a mark, a byte of length and a message, and gets its
 * checksum here; what is left over is the file's tail. */
static void read_disk_cache(const sb_fuzz_input *input) {
    const uint8_t *data = (const uint8_t *)input->text.items;
    size_t at = SB_MIN(1, input->text.count);
    sb_bytes book = {0};
    sb_cache_file_add_heading(&book);
    for (; at + 2 <= input->text.count && at + 2 + data[at + 1] <= input->text.count;
         at += 2 + data[at + 1]) {
        size_t start = book.count;
        const uint8_t header[] = {data[at], 0, 0, 0, data[at + 1]};
        sb_vec_append(&book, header, sizeof header);
        sb_vec_append(&book, data + at + 2, data[at + 1]);
        uint64_t checksum = XXH3_64bits(book.items + start, book.count - start);
        sb_vec_append(&book, &checksum, sizeof checksum);
    }
    sb_vec_append(&book, data + at, input->text.count - at);
    read_notes(&book, shapes[*data % SB_COUNT(shapes)], *data & 4);
    sb_vec_free(&book);
}

/* The same for a live system's answers. */
static void read_answers(const sb_fuzz_input *input) {
    const uint8_t *data = (const uint8_t *)input->text.items;
    sb_model model = draw(shapes[*data % SB_COUNT(shapes)]);
    sb_signature *signature = &model.signature;
    sb_names_free(&signature->output_names);
    sb_bytes bytes = {0};
    sb_answer_file_add_heading(&bytes, signature);
    for (size_t at = 1; at + 2 <= input->text.count && at + 2 + data[at + 1] <= input->text.count;
         at += 2 + data[at + 1])
        sb_answer_file_add_entry(&bytes, data[at], data + at + 2, data[at + 1]);
    sb_fuzz_require(ftruncate(input->file, 0) == 0 &&
                    pwrite(input->file, bytes.items, bytes.count, 0) == (ssize_t)bytes.count);
    sb_votes votes = sb_votes_new(sb_kinds[signature->kind].answer);
    sb_answer_file file;
    sb_error error;
    sb_fuzz_require(!sb_answer_file_open(&file, input->path, signature, &signature->output_names,
                                         &votes, &error));
    sb_answer_file_close(&file);
    sb_votes_free(&votes);
    sb_vec_free(&bytes);
    sb_model_free(&model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static sb_fuzz_reader *const readers[] = {read_output,     read_disk_cache, read_tls,
                                              read_checkpoint, read_journal,    read_backup,
                                              read_answers};
    sb_fuzz_pick(readers, SB_COUNT(readers), data, size);
    return 0;
}
