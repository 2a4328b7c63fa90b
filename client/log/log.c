/* Writes queries and their answers as JSON Lines. */
#include "client/log/log.h"

#include "common/base/file.h"
#include "common/model/notation.h"
#include "common/model/quoted.h"

#include <stdio.h>

enum {
    WRITE_AT = 1 << 20 /* bytes */
};

typedef struct {
    sb_oracle oracle;
    char *path;
    FILE *file;
    sb_text lines;
    sb_names inputs, outputs; /* as JSON strings, so that each name is escaped once */
    sb_symbols word, answer;  /* the latest word, from its reset */
    bool has_word;
    /* Where a continued query only lengthens a word, its line waits until the word has ended. */
    const char *held_type;
} query_log;

#define ADD_LITERAL(text, literal) sb_vec_append(text, literal, sizeof(literal) - 1)

static void add_word(query_log *log, sb_word word) {
    const sb_signature *signature = &log->oracle.task->signature;
    if (sb_kind_is_automaton(signature->kind)) {
        sb_quoted_add_word(&log->lines, &log->inputs, word);
        return;
    }
    ADD_LITERAL(&log->lines, "\"");
    sb_word_format(signature, word, &log->lines);
    ADD_LITERAL(&log->lines, "\"");
}

static void add_answer(query_log *log, sb_word answer) {
    const sb_task *task = log->oracle.task;
    ADD_LITERAL(&log->lines, ", \"answer\": ");
    if (sb_kind_has_outputs(task->signature.kind)) {
        sb_names_quote_new(&task->signature.output_names, &log->outputs);
        sb_quoted_add_word(&log->lines, &log->outputs, answer);
        return;
    }
    if (answer.symbols[answer.length - 1])
        ADD_LITERAL(&log->lines, "true");
    else
        ADD_LITERAL(&log->lines, "false");
    if (sb_task_answers_prefixes(task)) {
        ADD_LITERAL(&log->lines, ", \"prefixes\": \"");
        for (size_t i = 0; i < answer.length; i++)
            sb_vec_push(&log->lines, (char)('0' + answer.symbols[i]));
        ADD_LITERAL(&log->lines, "\"");
    }
}

static void release_held_line(query_log *log) {
    if (!log->held_type)
        return;
    ADD_LITERAL(&log->lines, "{\"type\": \"");
    sb_text_add(&log->lines, log->held_type);
    ADD_LITERAL(&log->lines, "\", \"word\": ");
    add_word(log, sb_word_of(&log->word));
    add_answer(log, sb_word_of(&log->answer));
    ADD_LITERAL(&log->lines, "}\n");
    log->held_type = NULL;
}

static void note_query(query_log *log, sb_word word, bool continued, sb_word answer) {
    const sb_task *task = log->oracle.task;
    bool lengthens = continued && sb_task_answers_prefixes(task);
    if (!lengthens)
        release_held_line(log);
    if (!log->held_type)
        log->held_type = lengthens ? "continuation" : "membership";
    log->word.count = continued ? log->word.count : 0;
    log->answer.count = lengthens ? log->word.count : 0;
    sb_symbols_add(&log->word, word);
    sb_symbols_add(&log->answer, answer);
    if (!sb_task_answers_prefixes(task))
        release_held_line(log);
}

static sb_status write_lines(query_log *log) {
    size_t size = log->lines.count;
    log->lines.count = 0;
    if (size && fwrite(log->lines.items, 1, size, log->file) < size)
        return sb_file_fail(log->oracle.error, "write the log", log->path);
    return SB_OK;
}

sb_status sb_log_add(sb_oracle *oracle, sb_word word, bool continued, sb_word answer) {
    note_query((query_log *)oracle, word, continued, answer);
    return write_lines((query_log *)oracle);
}

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    query_log *log = (query_log *)oracle;
    sb_status status = sb_oracle_ask(oracle->below, words, answers);
    for (size_t i = 0; i < sb_words_count(answers); i++) {
        note_query(log, sb_words_at(words, i), sb_words_continues(words, i) && log->has_word,
                   sb_words_at(answers, i));
        log->has_word = true;
        if (log->lines.count >= WRITE_AT)
            SB_TRY(write_lines(log));
    }
    SB_TRY(write_lines(log));
    return status;
}

static sb_status equivalence(sb_oracle *oracle, const sb_hypothesis *hypothesis,
                             sb_verdict *verdict) {
    query_log *log = (query_log *)oracle;
    SB_TRY(sb_oracle_compare(oracle->below, hypothesis, verdict));
    release_held_line(log);
    ADD_LITERAL(&log->lines, "{\"type\": \"equivalence\", \"size\": ");
    sb_text_add_number(&log->lines, sb_machine_count(&hypothesis->machine));
    ADD_LITERAL(&log->lines, ", \"counterexample\": ");
    if (verdict->equal) {
        ADD_LITERAL(&log->lines, "null");
    } else {
        add_word(log, sb_word_of(&verdict->counterexample));
        add_answer(log, sb_word_of(&verdict->answer));
    }
    ADD_LITERAL(&log->lines, "}\n");
    return write_lines(log);
}

sb_status sb_log_flush(sb_oracle *log) {
    release_held_line((query_log *)log);
    return write_lines((query_log *)log);
}

static void release(sb_oracle *oracle) {
    query_log *log = (query_log *)oracle;
    fclose(log->file);
    free(log->path);
    sb_vec_free(&log->lines);
    sb_names_free(&log->inputs);
    sb_names_free(&log->outputs);
    sb_vec_free(&log->word);
    sb_vec_free(&log->answer);
    free(log);
}

sb_status sb_log_open(const char *path, sb_oracle *below, sb_oracle **log, sb_error *error) {
    free(sb_file_set_aside(path));
    FILE *file = fopen(path, "ae");
    if (!file)
        return sb_file_fail(error, "write the log", path);
    setbuf(file, NULL); /* each round trip's lines go out whole, so a crash loses none */
    query_log *self = sb_alloc(1, sizeof *self);
    *self = (query_log){.oracle = sb_oracle_filter(below, membership, equivalence, release),
                        .path = sb_strdup(path),
                        .file = file,
                        .inputs = sb_names_quoted(&below->task->signature.input_names)};
    *log = &self->oracle;
    return SB_OK;
}
