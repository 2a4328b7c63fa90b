/* Checks each answer in a query log against a model. */
#include "client/bench/logs/logs.h"
#include "client/bench/logs/reader.h"
#include "common/model/notation.h"

enum {
    LISTED_MISMATCHES = 10 /* enough to show a pattern; all are counted */
};

typedef struct {
    const sb_model *model;
    sb_symbols word, answer;
    json_int_t checked, wrong;
    json_t *mismatches;
} checker;

/* Releases both answers, and says whether they differ. */
static bool note_mismatch(checker *self, const sb_logged *query, json_t *logged, json_t *given) {
    bool differ = !json_equal(logged, given);
    if (differ && self->wrong++ < LISTED_MISMATCHES)
        json_array_append_new(self->mismatches,
                              json_pack("{sI sO sO sO}", "line", (json_int_t)query->line, "word",
                                        query->word, "logged", logged, "model", given));
    json_decref(logged);
    json_decref(given);
    return differ;
}

static json_t *prefix_labels(const sb_machine *dfa, sb_word word) {
    sb_text labels = {0};
    uint32_t state = dfa->start;
    for (size_t i = 0; i <= word.length; i++) {
        sb_vec_push(&labels, *sb_machine_labels(dfa, state) ? '1' : '0');
        if (i < word.length)
            state = sb_machine_next(dfa, state)[word.symbols[i]];
    }
    json_t *json = json_string(sb_text_string(&labels));
    sb_vec_free(&labels);
    return json;
}

static sb_status check_query(void *context, const sb_logged *query, sb_error *error) {
    checker *self = context;
    const sb_signature *signature = &self->model->signature;
    const sb_machine *machine = &self->model->machine;
    if (!query->answer)
        return SB_OK;
    self->word.count = self->answer.count = 0;
    SB_TRY(sb_word_from_json(signature, query->word, &self->word, error));
    sb_word word = sb_word_of(&self->word);
    sb_machine_answer(machine, machine->start, word, false, &self->answer);
    self->checked++;
    bool wrong = note_mismatch(self, query, json_incref((json_t *)query->answer),
                               sb_answer_to_json(signature, sb_word_of(&self->answer)));
    if (!wrong && query->prefixes && sb_kind_is_acceptor(machine->kind))
        note_mismatch(self, query, json_string(query->prefixes), prefix_labels(machine, word));
    return SB_OK;
}

sb_status sb_log_check(const char *path, const sb_model *model, json_t **result, sb_error *error) {
    checker self = {.model = model, .mismatches = json_array()};
    sb_log_rest rest;
    sb_status status = sb_log_read(path, check_query, &self, &rest, error);
    if (status == SB_OK && !self.checked)
        status = sb_fail(error, SB_INVALID, "%s holds no answer to check", path);
    if (status == SB_OK)
        *result = json_pack("{sI sI sI sb sO}", "checked", self.checked, "wrong", self.wrong,
                            "other_lines", rest.other_lines, "cut_short", rest.torn, "mismatches",
                            self.mismatches);
    json_decref(self.mismatches);
    sb_vec_free(&self.word);
    sb_vec_free(&self.answer);
    return status;
}
