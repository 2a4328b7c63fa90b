/* `sibyl ask`: membership queries by hand. */
#include "client/arguments/attempts.h"
#include "client/cli/output.h"
#include "common/model/notation.h"

typedef struct {
    sb_remote_task task;
    sb_words words, answers;
} asking;

static sb_status parse_words(const sb_args *args, const sb_signature *signature, sb_words *words,
                             sb_error *error) {
    for (size_t i = 1; i < args->count; i++) {
        SB_TRY(sb_word_parse(signature, args->words[i], &words->symbols, error));
        sb_words_end(words);
    }
    return SB_OK;
}

static void print_lines(const sb_signature *signature, const sb_words *answers) {
    sb_text line = {0};
    for (size_t i = 0; i < sb_words_count(answers); i++) {
        line.count = 0;
        sb_answer_format(signature, sb_words_at(answers, i), &line);
        sb_print("%s", sb_text_string(&line));
    }
    sb_vec_free(&line);
}

static void print_json(const sb_task_report *opened, const sb_words *answers) {
    json_t *list = json_array();
    for (size_t i = 0; i < sb_words_count(answers); i++)
        json_array_append_new(list,
                              sb_answer_to_json(&opened->task.signature, sb_words_at(answers, i)));
    sb_print_json(
        json_pack("{sI so}", "attempt", (json_int_t)opened->attempt.number, "answers", list));
}

/* Every word is checked before an attempt is opened, so that a slip costs nothing. */
static sb_status ask(const sb_args *args, asking *job, sb_error *error) {
    SB_TRY(sb_args_remote_task(args, NULL, &job->task, error));
    SB_TRY(parse_words(args, &job->task.status.task.signature, &job->words, error));
    SB_TRY(sb_ask_open(args, &job->task, error));
    sb_status status =
        sb_oracle_ask(sb_remote_session_oracle(job->task.session), &job->words, &job->answers);
    const sb_task_report *opened = sb_remote_session_opened(job->task.session);
    size_t answered = sb_words_count(&job->answers);
    if (!sb_args_flag(args, "json"))
        print_lines(&opened->task.signature, &job->answers);
    else if (answered)
        print_json(opened, &job->answers);
    if (status != SB_OK && answered)
        sb_error_locate(error, "answered %zu of %zu words", answered, sb_words_count(&job->words));
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    asking job = {0};
    sb_status status = ask(args, &job, error);
    sb_words_free(&job.words);
    sb_words_free(&job.answers);
    sb_remote_task_free(&job.task);
    return status;
}

const sb_command sb_command_ask = {
    .name = "ask",
    .arguments = "NAME WORD...",
    .summary = "Ask a server's target some words, one answer a line",
    .details = "Every word is charged to the team's open attempt, which is opened if need be.\n"
               "A WORD is its symbols run together, or with spaces between them if any is longer\n"
               "than one character; '' is the empty word. An OBDD's is a 0 or 1 for each variable.",
    .examples = "sibyl ask lock abba ''\n"
                "sibyl ask tcp 'SYN ACK FIN'\n"
                "sibyl ask adder 01101001 --json",
    .options = {sb_attempt_options, sb_server_options},
    .run = run,
};
