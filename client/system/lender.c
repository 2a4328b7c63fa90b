/* The lender's loop. Every word reaches the system, and the repeats that outvote noise are the
 * lender's own: the server hears one answer a word. */
#include "client/system/lender.h"

#include "client/remote/lending.h"
#include "client/system/vetting.h"
#include "common/base/clock.h"
#include "common/model/assignment.h"
#include "common/model/notation.h"

#include <poll.h>

enum {
    RETRY_MS = 1000,    /* between tries of a system that is down */
    MOST_ROOM = 1 << 16 /* resets and symbols: the server gives no more at once */
};

/* Work is taken for about this long: far more than a round trip, and too short for someone who asks
 * by hand to notice the others. */
static const double round_seconds = 0.05;

/* After a longer pause a word starts again, since a protocol's state may have timed out. */
static const double going_on_seconds = 1;

typedef struct {
    const sb_loan_terms *terms;
    sb_lending lending;
    sb_vetting *vetting;
    sb_error *error;
    sb_words probe; /* one word, which the system has been seen to answer */
    sb_words batch, answers;
    double last_at;
    sb_machine reference; /* with the system's outputs; empty if there is none */
    bool has_differed, has_told_of_noise;
} lender;

static void tell(const lender *self, const sb_error *sentence) {
    const sb_remote_options *options = sb_remote_options_of(self->lending.remote);
    if (options->notice)
        options->notice(sentence->message);
}

static sb_status probe(lender *self) {
    sb_asker_restart(&self->vetting->asker);
    return sb_asker_ask(&self->vetting->asker, &self->probe, false);
}

static void compare_with_reference(lender *self, sb_word word, sb_word answer) {
    if (!self->reference.size || self->has_differed ||
        sb_machine_agrees(&self->reference, word, answer))
        return;
    self->has_differed = true;
    sb_text text = {0};
    sb_error sentence;
    sb_word_format(self->lending.signature, word, &text);
    sb_error_set(&sentence,
                 "warning: teams may be marked wrongly, as the system and the reference model "
                 "differ on `%s`",
                 sb_text_string(&text));
    tell(self, &sentence);
    sb_vec_free(&text);
}

/* Runs up to `most` of the words that have no answer yet. One that a team asks in parts goes on
 * where it can: a learner that chooses each input by the last output would otherwise cost the
 * system the square of what it pays. */
static sb_status run_words(lender *self, size_t most) {
    const sb_words *work = &self->lending.work;
    size_t first = sb_words_count(&self->lending.answers);
    bool may_go_on =
        sb_words_continues(work, first) && sb_seconds() - self->last_at < going_on_seconds;
    sb_words_clear(&self->batch);
    for (size_t i = 0; i < SB_MIN(most, sb_words_count(work) - first); i++)
        sb_words_add(&self->batch, sb_words_at(work, first + i));
    sb_status status = sb_vetting_ask(self->vetting, &self->batch, may_go_on, &self->answers);
    for (size_t i = 0; i < sb_words_count(&self->answers); i++) {
        sb_words_add(&self->lending.answers, sb_words_at(&self->answers, i));
        compare_with_reference(self, sb_words_at(&self->batch, i), sb_words_at(&self->answers, i));
    }
    self->last_at = sb_seconds();
    return status;
}

/* Teams are not told why a system failed, which may be in the words of the lender's machine. */
static void give_up_word(lender *self, bool tells_team) {
    sb_lending *lending = &self->lending;
    size_t index = sb_words_count(&lending->answers);
    size_t length =
        sb_task_answer_length(self->vetting->asker.task, sb_words_at(&lending->work, index));
    sb_vec_push(&lending->failed, (uint32_t)index);
    sb_vec_push(&lending->causes, sb_strdup(tells_team ? self->error->message : ""));
    sb_vec_resize(&lending->answers.symbols, lending->answers.symbols.count + length);
    sb_words_end(&lending->answers);
    sb_error_locate(self->error, "a word is refused");
    tell(self, self->error);
}

/* A word is at fault only if it fails again, alone, on a system that has just passed the probe. */
static sb_status run_work(lender *self) {
    const sb_lending *lending = &self->lending;
    while (sb_words_count(&lending->answers) < sb_words_count(&lending->work)) {
        sb_status status = run_words(self, SIZE_MAX);
        if (status == SB_OK || status == SB_INTERRUPTED)
            return status;
        if (status == SB_CONFLICT) {
            give_up_word(self, true);
            continue;
        }
        SB_TRY(probe(self));
        if (sb_words_count(&lending->answers) == sb_words_count(&lending->work))
            break; /* only an idle instance had failed */
        if ((status = run_words(self, 1)) == SB_INTERRUPTED)
            return status;
        if (status == SB_OK || status == SB_CONFLICT)
            continue;
        sb_error cause = *self->error;
        SB_TRY(probe(self));
        *self->error = cause;
        give_up_word(self, false);
    }
    return SB_OK;
}

static sb_status wait_for_system(lender *self) {
    sb_error_locate(self->error, "the system is away until it answers again");
    tell(self, self->error);
    do {
        sb_words_clear(&self->lending.answers);
        SB_TRY(sb_lending_exchange(&self->lending, 0, self->error));
        poll(NULL, 0, RETRY_MS);
    } while (probe(self) != SB_OK);
    tell(self, &(sb_error){"the system is back"});
    return SB_OK;
}

static void fit_room(sb_lending *lending, double seconds) {
    double cost = (double)sb_words_count(&lending->work);
    for (size_t i = 0; i < sb_words_count(&lending->work); i++)
        cost += (double)sb_signature_word_cost(lending->signature, sb_words_at(&lending->work, i));
    if (cost > 0 && seconds > 0)
        lending->room = (uint32_t)SB_MIN(cost * round_seconds / seconds, MOST_ROOM);
}

static void tell_of_noise(lender *self) {
    if (self->has_told_of_noise || !self->vetting->asker.votes.outvoted)
        return;
    self->has_told_of_noise = true;
    tell(self, &(sb_error){"the system is noisy, so each word is now run several times, at no "
                           "charge to teams"});
}

static sb_status serve(lender *self) {
    for (;;) {
        double began = sb_seconds();
        sb_status status = run_work(self);
        fit_room(&self->lending, sb_seconds() - began);
        tell_of_noise(self);
        sb_vetting_tidy(self->vetting);
        if (status == SB_INTERRUPTED)
            return status;
        if (status != SB_OK)
            SB_TRY(wait_for_system(self));
        SB_TRY(sb_lending_exchange(&self->lending, self->terms->settings->jobs, self->error));
    }
}

/* The reference's outputs come first, so that every run offers the server the same target. */
static sb_status read_reference(lender *self) {
    const sb_model *reference = self->terms->reference;
    if (!reference)
        return SB_OK;
    sb_names_add_all(sb_system_outputs(self->vetting->asker.system),
                     &reference->signature.output_names);
    sb_status status =
        sb_model_translate(reference, self->lending.signature, &self->reference, self->error);
    if (status != SB_OK)
        sb_error_locate(self->error, "the reference model does not fit the system");
    return status;
}

static sb_status try_system(lender *self) {
    const sb_signature *signature = self->lending.signature;
    sb_vec_resize(&self->probe.symbols, sb_kind_is_automaton(signature->kind)
                                            ? 1
                                            : sb_assignment_cells(signature->inputs));
    sb_words_end(&self->probe);
    SB_TRY(sb_vetting_ask(self->vetting, &self->probe, false, &self->answers));
    if (!self->reference.size || sb_machine_agrees(&self->reference, sb_words_at(&self->probe, 0),
                                                   sb_words_at(&self->answers, 0)))
        return SB_OK;
    return sb_fail(self->error, SB_INVALID,
                   "the system and the reference model differ on the very first input");
}

static sb_status add_target(lender *self, json_t **added) {
    sb_task task = {*self->lending.signature, self->terms->rules};
    sb_machine blank = sb_machine_new(task.signature.kind, task.signature.inputs);
    if (!blank.size)
        sb_machine_add(&blank);
    task.rules.live = self->reference.size ? SB_LIVE_MODELLED : SB_LIVE_UNMODELLED;
    if (!self->reference.size)
        task.rules.equivalence_budget = 0;
    sb_status status = sb_remote_add_target(self->lending.remote, self->terms->name, &task,
                                            self->reference.size ? &self->reference : &blank, NULL,
                                            added, self->error);
    sb_machine_free(&blank);
    return status;
}

static sb_status begin(lender *self) {
    json_t *added;
    SB_TRY(read_reference(self));
    SB_TRY(try_system(self));
    SB_TRY(add_target(self, &added));
    sb_status status = sb_lending_begin(&self->lending, self->error);
    if (status == SB_OK)
        status = sb_lending_exchange(&self->lending, self->terms->settings->jobs, self->error);
    json_object_set_new(added, "system", json_string("present"));
    if (status == SB_OK)
        self->terms->on_ready(self->terms->context, added);
    json_decref(added);
    return status;
}

sb_status sb_lend_system(sb_remote *remote, const sb_loan_terms *terms, sb_error *error) {
    sb_vetting vetting;
    sb_vetting_open(&vetting, terms->settings, error);
    lender self = {terms, {remote, terms->name, &vetting.asker.task->signature}, &vetting, error};
    sb_status status = begin(&self);
    if (status == SB_OK && (status = serve(&self)) == SB_INTERRUPTED)
        status = SB_OK;
    sb_lending_free(&self.lending);
    sb_words_free(&self.probe);
    sb_words_free(&self.batch);
    sb_words_free(&self.answers);
    sb_machine_free(&self.reference);
    sb_vetting_close(&vetting);
    return status;
}
