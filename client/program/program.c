/* The program leads and Sibyl replies, so each step of the driver runs the conversation on until
 * the program next offers a model. */
#include "client/program/program.h"

#include "client/program/batch.h"
#include "client/program/child.h"
#include "common/base/fields.h"
#include "common/model/model_json.h"
#include "common/model/notation.h"
#include "common/model/quoted.h"
#include "common/rules/json.h"

#include <inttypes.h>

enum {
    QUOTED_BYTES = 60 /* of a faulty line: enough to recognise it */
};

typedef enum {
    ASKING,   /* membership queries */
    PROPOSED, /* it awaits the verdict on its model */
    CONCLUDED,
} stage;

typedef struct {
    sb_learner_setup setup;
    const sb_program_settings *settings;
    const sb_signature *signature;
    sb_error *error;
    sb_child *child;
    stage stage;
    bool has_model;
    uint64_t lines;
    int unheeded; /* counterexamples in a row that changed nothing */
    sb_hypothesis hypothesis;
    sb_words words, answers;
    sb_names outputs; /* quoted */
    sb_text reply;
} program;

static void *create(const sb_learner_setup *setup) {
    program *self = sb_alloc(1, sizeof *self);
    self->setup = *setup;
    self->settings = setup->settings;
    self->signature = &setup->oracle->task->signature;
    self->error = setup->oracle->error;
    self->hypothesis = sb_hypothesis_new(self->signature->kind, self->signature->inputs);
    if (sb_kind_is_automaton(self->signature->kind))
        sb_hypothesis_add(&self->hypothesis);
    return self;
}

static void reply(program *self, json_t *message) {
    self->reply.count = 0;
    sb_text_add_json(&self->reply, message);
    sb_text_add(&self->reply, "\n");
}

static json_t *greeting(const program *self) {
    const sb_rules *rules = &self->setup.oracle->task->rules;
    const sb_signature *signature = self->signature;
    json_t *hello = json_pack("{ss}", "kind", sb_kind_name(signature->kind));
    if (sb_kind_reads_assignments(signature->kind))
        json_object_set_new(hello, "variables", json_integer(signature->inputs));
    else
        json_object_set_new(hello, "alphabet", sb_names_to_json(&signature->input_names));
    json_object_set_new(hello, "budget", json_null());
    json_object_set_new(hello, "equivalence", json_boolean(rules->equivalence_budget));
    sb_rules_write(hello, rules, SB_IN_GREETING);
    sb_random random = sb_random_from(self->setup.key);
    sb_json_set_count(hello, "seed", sb_random_below(&random, INT32_MAX));
    return hello;
}

static sb_status read_model(program *self, const json_t *json) {
    sb_model model;
    SB_TRY(sb_model_from_json(json, &model, self->error));
    sb_machine machine;
    sb_status status = sb_model_translate(&model, self->signature, &machine, self->error);
    sb_model_free(&model);
    SB_TRY(status);
    sb_hypothesis_replace(&self->hypothesis, machine);
    self->has_model = true;
    if (self->settings->on_model)
        self->settings->on_model(self->settings->context, &self->hypothesis.machine);
    return SB_OK;
}

static sb_status read_message(program *self, const json_t *message) {
    static const char *const keys[] = {"membership", "equivalence", "final", NULL};
    if (json_object_size(message) != 1)
        return sb_fail(self->error, SB_INVALID,
                       "a message is an object with one key: membership, equivalence or final");
    SB_TRY(sb_fields_check(message, keys, self->error));
    const json_t *value = json_object_iter_value(json_object_iter((json_t *)message));
    self->stage = json_object_get(message, "membership") ? ASKING
                  : json_object_get(message, "final")    ? CONCLUDED
                                                         : PROPOSED;
    return self->stage == ASKING
               ? sb_batch_explain(self->signature, value, &self->words, self->error)
               : read_model(self, value);
}

static sb_status read_line(program *self, const char *line, size_t size) {
    self->lines++;
    if (sb_batch_read(self->signature, line, size, &self->words))
        return SB_OK;
    json_t *message;
    if (sb_json_parse(line, size, &message, self->error) != SB_OK)
        return sb_fail(self->error, SB_INVALID,
                       "line %" PRIu64 " from the program is not valid JSON: `%.*s%s` (%s); "
                       "other output belongs on standard error",
                       self->lines, QUOTED_BYTES, line, size > QUOTED_BYTES ? "..." : "",
                       strchr(self->error->message, ',') + 2);
    sb_status status = read_message(self, message);
    json_decref(message);
    if (status != SB_OK) {
        self->stage = ASKING;
        sb_error_locate(self->error, "line %" PRIu64 " from the program", self->lines);
    }
    return status;
}

static sb_status answer(program *self) {
    sb_words_clear(&self->answers);
    sb_status status = sb_words_count(&self->words)
                           ? sb_oracle_ask(self->setup.oracle, &self->words, &self->answers)
                           : SB_OK;
    self->reply.count = 0;
    sb_names_quote_new(&self->signature->output_names, &self->outputs);
    sb_batch_add_answers(&self->reply, self->signature->kind, &self->outputs, &self->answers,
                         status == SB_BUDGET);
    return status;
}

/* Sends the reply and reads one more line, which may hold a model. The program is free to end. */
static sb_status hear_last_word(program *self, bool hang_up) {
    const char *line;
    size_t size;
    sb_status status = hang_up ? sb_child_part(self->child, &self->reply, &line, &size)
                               : sb_child_exchange(self->child, &self->reply, &line, &size);
    if (status == SB_OK)
        return read_line(self, line, size);
    return hang_up || status == SB_NOT_FOUND ? SB_OK : status;
}

static sb_status take_exit(program *self) {
    if (!self->has_model)
        return sb_fail(self->error, SB_NOT_FOUND,
                       "the program exited before it had proposed a hypothesis");
    self->stage = CONCLUDED;
    return SB_OK;
}

static sb_status converse(program *self) {
    self->stage = ASKING;
    for (;;) {
        const char *line;
        size_t size;
        sb_status status = sb_child_exchange(self->child, &self->reply, &line, &size);
        if (status == SB_NOT_FOUND && self->settings->may_exit &&
            sb_child_exited_cleanly(self->child))
            return take_exit(self);
        SB_TRY(status);
        SB_TRY(read_line(self, line, size));
        if (self->stage != ASKING)
            return SB_OK;
        status = answer(self);
        if (status == SB_BUDGET) {
            SB_TRY(hear_last_word(self, false));
            self->stage = self->stage == PROPOSED ? PROPOSED : CONCLUDED;
        }
        SB_TRY(status);
    }
}

static sb_status start(void *learner) {
    program *self = learner;
    SB_TRY(sb_child_start(self->settings, self->error, &self->child));
    reply(self, greeting(self));
    return converse(self);
}

static sb_status refine(void *learner, sb_word counterexample, sb_word its_answer) {
    program *self = learner;
    uint32_t size = self->hypothesis.machine.size;
    reply(self,
          json_pack("{soso}", "counterexample", sb_word_to_json(self->signature, counterexample),
                    "answer", sb_answer_to_json(self->signature, its_answer)));
    SB_TRY(converse(self));
    bool heeded = self->stage == CONCLUDED ||
                  sb_machine_agrees(&self->hypothesis.machine, counterexample, its_answer) ||
                  self->hypothesis.machine.size != size;
    self->unheeded = heeded ? 0 : self->unheeded + 1;
    if (self->unheeded == SB_MAX_UNHEEDED)
        return sb_fail(self->error, SB_LIMIT,
                       "the program makes no progress: %d times running, its next model had the "
                       "same size and was still wrong on the counterexample",
                       SB_MAX_UNHEEDED);
    return SB_OK;
}

static bool concluded(void *learner) {
    return ((program *)learner)->stage == CONCLUDED;
}

static sb_status finish(void *learner) {
    program *self = learner;
    reply(self, json_pack("{sn}", "counterexample"));
    sb_status status = hear_last_word(self, true);
    self->stage = CONCLUDED;
    return status;
}

static sb_hypothesis *hypothesis(void *learner) {
    return &((program *)learner)->hypothesis;
}

static void release(void *learner) {
    program *self = learner;
    self->reply.count = 0;
    if (self->stage == PROPOSED)
        reply(self, json_pack("{sn sb}", "counterexample", "stopped", true));
    sb_child_free(self->child, &self->reply);
    sb_hypothesis_free(&self->hypothesis);
    sb_words_free(&self->words);
    sb_words_free(&self->answers);
    sb_names_free(&self->outputs);
    sb_vec_free(&self->reply);
    free(self);
}

const sb_learner sb_learner_program = {
    .name = "program",
    .summary = "a learner in another process",
    .kinds = SB_FOR_ANY_KIND,
    .create = create,
    .start = start,
    .refine = refine,
    .concluded = concluded,
    .finish = finish,
    .hypothesis = hypothesis,
    .free = release,
};
