/* Reads an attempt's record from the server into a disk cache. */
#include "client/remote/recall.h"

#include "client/remote/paging.h"
#include "client/remote/rpc.h"
#include "common/model/notation.h"

typedef struct {
    sb_remote *remote;
    const sb_task *task;
    sb_cache_file *saved; /* NULL to read only the counterexamples */
    sb_counts *counts;
    sb_error *error;
    uint32_t number; /* of the attempt */
    bool found;
    sb_names sessions;
    SB_VEC(sb_word_key) cursors; /* each session's last word */
    sb_words counterexamples, counterexample_answers;
    sb_words word; /* of one line */
    sb_symbols answer;
} reading;

static bool read_answer(reading *in, const json_t *line) {
    const json_t *answer = json_object_get(line, "answer");
    const char *labels = sb_json_text(line, "prefixes");
    in->answer.count = 0;
    if (sb_kind_has_outputs(in->task->signature.kind)) {
        for (size_t i = 0; i < json_array_size(answer); i++) {
            const char *name = json_string_value(json_array_get(answer, i));
            uint32_t output =
                name ? sb_names_find(&in->task->signature.output_names, name) : SB_NONE;
            if (output == SB_NONE)
                return false;
            sb_vec_push(&in->answer, (sb_symbol)output);
        }
    } else if (labels) {
        for (; *labels; labels++)
            sb_vec_push(&in->answer, *labels == '1');
    } else if (json_is_boolean(answer)) {
        sb_vec_push(&in->answer, json_is_true(answer));
    }
    return in->answer.count == sb_task_answer_length(in->task, sb_words_at(&in->word, 0));
}

static sb_status read_pair(reading *in, const json_t *line, const json_t *word) {
    sb_words_clear(&in->word);
    SB_TRY(sb_word_from_json(&in->task->signature, word, &in->word.symbols, in->error));
    sb_words_end(&in->word);
    return read_answer(in, line)
               ? SB_OK
               : sb_fail(in->error, SB_INVALID, "a recorded answer does not fit its word");
}

/* A piece whose beginning was pruned continues the zero key, which no word has. */
static void learn_answer(reading *in, const char *session, bool continues) {
    uint32_t id = sb_names_add(&in->sessions, session);
    sb_vec_resize(&in->cursors, in->sessions.count);
    sb_word_key *cursor = &in->cursors.items[id];
    *cursor = sb_word_key_of(continues ? cursor : NULL, sb_words_at(&in->word, 0));
    sb_cache_file_learn_answer(in->saved, *cursor, sb_word_of(&in->answer));
    if (continues)
        sb_words_mark_continued(&in->word);
    sb_counts_charge(in->counts, in->task, &in->word, 1);
}

static sb_status read_line(reading *in, const json_t *line) {
    const json_t *word = json_object_get(line, "word");
    const json_t *counterexample = json_object_get(line, "counterexample");
    const char *session = sb_json_text(line, "session");
    if (word && session && in->saved) {
        SB_TRY(read_pair(in, line, word));
        learn_answer(in, session, sb_json_flag(line, "continues"));
    } else if (counterexample && !json_is_null(counterexample)) {
        SB_TRY(read_pair(in, line, counterexample));
        sb_words_add(&in->counterexamples, sb_words_at(&in->word, 0));
        sb_words_add(&in->counterexample_answers, sb_word_of(&in->answer));
        in->counts->equivalence++;
    }
    return SB_OK;
}

static sb_status visit_line(void *context, json_t *line, sb_error *error) {
    reading *in = context;
    return sb_remote_check_reply(in->remote, read_line(in, line), error);
}

static sb_status visit_attempt(void *context, json_t *row, sb_error *error) {
    reading *in = context;
    if (sb_json_integer(row, "number") != in->number)
        return SB_OK;
    in->found = true;
    return sb_remote_each_line(in->remote, sb_json_integer(row, "id"), visit_line, in, error);
}

static sb_status read_attempt(reading *in, const char *name, uint32_t number) {
    json_t *filter = json_pack("{ss ss}", "team", sb_remote_team(in->remote), "task", name);
    in->number = number;
    return sb_remote_each_attempt(in->remote, filter, visit_attempt, in, &in->found, in->error);
}

static void free_reading(reading *in) {
    sb_names_free(&in->sessions);
    sb_vec_free(&in->cursors);
    sb_words_free(&in->counterexamples);
    sb_words_free(&in->counterexample_answers);
    sb_words_free(&in->word);
    sb_vec_free(&in->answer);
}

static void swap(sb_words *a, sb_words *b) {
    sb_words held = *a;
    *a = *b;
    *b = held;
}

sb_status sb_recall_attempt(sb_remote *remote, const char *name, const sb_task_report *opened,
                            sb_cache_file *saved, sb_counts *recalled, sb_error *error) {
    reading in = {remote, &opened->task, saved, recalled, error};
    *recalled = (sb_counts){0};
    sb_status status = read_attempt(&in, name, opened->attempt.number);
    /* Their order matters, and a whole record has the file's own among them. */
    if (sb_words_count(&in.counterexamples) > sb_words_count(&saved->counterexamples)) {
        swap(&in.counterexamples, &saved->counterexamples);
        swap(&in.counterexample_answers, &saved->counterexample_answers);
    }
    free_reading(&in);
    return status;
}

sb_status sb_recall_refutation(sb_remote *remote, const char *name, const sb_task_report *opened,
                               const sb_machine *machine, sb_verdict *verdict, bool *refuted,
                               sb_error *error) {
    reading in = {remote, &opened->task, NULL, &(sb_counts){0}, error};
    sb_status status = read_attempt(&in, name, opened->attempt.number);
    *refuted = false;
    for (size_t i = sb_words_count(&in.counterexamples); i-- && !*refuted;) {
        sb_word word = sb_words_at(&in.counterexamples, i);
        sb_word answer = sb_words_at(&in.counterexample_answers, i);
        if ((*refuted = !sb_machine_agrees(machine, word, answer))) {
            sb_symbols_set(&verdict->counterexample, word);
            sb_symbols_set(&verdict->answer, answer);
        }
    }
    free_reading(&in);
    return status;
}
