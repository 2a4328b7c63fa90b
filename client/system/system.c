/* Deals a batch out to the instances, waits on all of them at once, and puts the answers in order.
 */
#include "client/system/system.h"

#include "client/system/instance.h"
#include "common/base/clock.h"

#include <math.h>

enum {
    TICK_MS = 100 /* between looks at the flag that stops a run */
};

/* A word and those that continue it, which one instance takes as a single word. */
typedef struct {
    size_t first, end; /* in the batch; equal if there is none */
    size_t known;      /* symbols that an earlier batch sent */
} chain;

typedef struct {
    size_t start, length; /* in `cells`; a start of SIZE_MAX until the answer has come */
} span;

struct sb_system {
    sb_oracle oracle;
    sb_task task;
    const sb_system_settings *settings;
    sb_instance *instances;
    chain *chains; /* one an instance, as are `wishes` */
    struct pollfd *wishes;
    sb_system_listener *listener;
    void *context;
    sb_symbols last_word; /* that was dealt, from its reset */
    sb_instance *cursor;  /* that took it; NULL if it cannot go on from there */

    const sb_words *words;
    size_t dealt;
    uint32_t busy;
    sb_status status; /* the batch's first failure */
    sb_error instance_error;
    sb_symbols cells;
    SB_VEC(span) spans;
};

static void note_failure(sb_system *self, sb_status status, const sb_error *error) {
    if (status == SB_OK || self->status != SB_OK)
        return;
    self->status = status;
    if (error != self->oracle.error)
        *self->oracle.error = *error;
}

static void keep_answers(sb_system *self, const chain *done, sb_word answer) {
    size_t at = sb_task_answers_prefixes(&self->task) ? done->known : 0;
    for (size_t i = done->first; i < done->end; i++) {
        sb_word word = sb_words_at(self->words, i);
        size_t length = sb_task_answer_length(&self->task, word);
        self->spans.items[i] = (span){self->cells.count, length};
        sb_symbols_add(&self->cells, sb_word_prefix(sb_word_from(answer, at), length));
        at += word.length;
    }
}

/* Follows each call that may have moved an instance on. */
static void collect(sb_system *self, uint32_t index, sb_status status) {
    sb_instance *instance = &self->instances[index];
    chain *done = &self->chains[index];
    note_failure(self, status, &self->instance_error);
    if (instance->is_busy || done->first == done->end)
        return;
    sb_word word = sb_word_of(&instance->word), answer = sb_word_of(&instance->answer);
    if (status == SB_OK)
        keep_answers(self, done, answer);
    if (status == SB_OK && self->listener)
        note_failure(self, self->listener(self->context, word, answer, done->known),
                     self->oracle.error);
    *done = (chain){0};
    self->busy--;
}

/* One that has been reset already, or failing that any that is free. */
static sb_instance *free_instance(sb_system *self) {
    sb_instance *found = NULL;
    for (uint32_t i = 0; i < self->settings->jobs; i++) {
        sb_instance *instance = &self->instances[i];
        if (instance->is_busy)
            continue;
        if (instance->phase == SB_INSTANCE_IDLE && !instance->is_used)
            return instance;
        found = found ? found : instance;
    }
    return found;
}

static void deal_one(sb_system *self) {
    const sb_words *words = self->words;
    bool has_steps = sb_task_answers_prefixes(&self->task);
    if (!sb_words_continues(words, self->dealt))
        self->last_word.count = 0;
    chain next = {self->dealt, self->dealt, has_steps ? self->last_word.count : 0};
    do
        sb_symbols_add(&self->last_word, sb_words_at(words, next.end++));
    while (has_steps && sb_words_continues(words, next.end));
    bool goes_on = next.known && self->cursor;
    self->cursor = goes_on ? self->cursor : free_instance(self);
    self->chains[self->cursor->number] = next;
    self->dealt = next.end;
    self->busy++;
    collect(self, self->cursor->number,
            sb_instance_begin(self->cursor, sb_word_of(&self->last_word), goes_on));
}

static bool has_words_to_deal(const sb_system *self) {
    return self->status == SB_OK && self->dealt < sb_words_count(self->words);
}

/* While one instance works, the idle ones reset, so that even a learner that asks one word at a
 * time waits for no reset. */
static void deal(sb_system *self) {
    while (has_words_to_deal(self) && self->busy < self->settings->jobs)
        deal_one(self);
    for (uint32_t i = 0; i < self->settings->jobs && self->status == SB_OK; i++)
        if (!self->instances[i].is_busy && &self->instances[i] != self->cursor)
            collect(self, i, sb_instance_prepare(&self->instances[i]));
}

static void await_instances(sb_system *self) {
    uint32_t jobs = self->settings->jobs;
    double soonest = INFINITY;
    for (uint32_t i = 0; i < jobs; i++) {
        const sb_instance *instance = &self->instances[i];
        bool waits = sb_instance_waits(instance);
        self->wishes[i] = waits ? sb_channel_wish(&instance->channel) : (struct pollfd){-1};
        soonest = waits ? SB_MIN(soonest, instance->deadline) : soonest;
    }
    double left_ms = ceil((soonest - sb_seconds()) * 1000);
    if (poll(self->wishes, jobs, (int)SB_MAX(0, SB_MIN(left_ms, TICK_MS))) < 0)
        return;
    double now = sb_seconds();
    for (uint32_t i = 0; i < jobs; i++) {
        sb_instance *instance = &self->instances[i];
        bool is_ready = self->wishes[i].revents;
        if (self->wishes[i].fd >= 0 && (is_ready || now >= instance->deadline))
            collect(self, i, sb_instance_attend(instance, is_ready, now));
    }
}

/* After a failure, the words under way are finished, so that their answers are not lost. */
static void run_batch(sb_system *self) {
    const volatile sig_atomic_t *stop = self->settings->stop;
    for (deal(self); self->busy; deal(self)) {
        await_instances(self);
        if (stop && *stop) {
            sb_system_restart(self);
            self->status = sb_fail(self->oracle.error, SB_INTERRUPTED, "interrupted");
        }
    }
}

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_system *self = (sb_system *)oracle;
    size_t count = sb_words_count(words);
    self->words = words;
    self->status = SB_OK;
    self->dealt = self->cells.count = self->spans.count = 0;
    for (size_t i = 0; i < count; i++)
        sb_vec_push(&self->spans, (span){SIZE_MAX});
    run_batch(self);
    sb_words_clear(answers);
    for (size_t i = 0; i < count && self->spans.items[i].start != SIZE_MAX; i++) {
        span kept = self->spans.items[i];
        sb_words_add(answers, sb_word_prefix(sb_word_from(sb_word_of(&self->cells), kept.start),
                                             kept.length));
    }
    if (self->status != SB_OK)
        self->cursor = NULL;
    return self->status;
}

static sb_status equivalence(sb_oracle *oracle, const sb_hypothesis *hypothesis,
                             sb_verdict *verdict) {
    (void)hypothesis;
    (void)verdict;
    return sb_fail(oracle->error, SB_BUDGET, "a live system answers no equivalence queries");
}

sb_system *sb_system_new(const sb_system_settings *settings, const sb_rules *rules,
                         sb_error *error) {
    sb_system *self = sb_alloc(1, sizeof *self);
    self->oracle = (sb_oracle){
        .task = &self->task, .error = error, .membership = membership, .equivalence = equivalence};
    self->task = (sb_task){sb_signature_copy(&settings->signature), *rules};
    self->task.rules.equivalence_budget = 0;
    self->task.rules.prefix_labels = false;
    self->settings = settings;
    self->instances = sb_alloc(settings->jobs, sizeof *self->instances);
    self->chains = sb_alloc(settings->jobs, sizeof *self->chains);
    self->wishes = sb_alloc(settings->jobs, sizeof *self->wishes);
    for (uint32_t i = 0; i < settings->jobs; i++)
        self->instances[i] =
            (sb_instance){settings, &self->task.signature, &self->instance_error, i};
    return self;
}

/* Programs are told all at once, so that they end side by side. */
void sb_system_restart(sb_system *self) {
    for (uint32_t i = 0; i < self->settings->jobs; i++)
        if (self->instances[i].channel.child)
            sb_child_hang_up(self->instances[i].channel.child);
    for (uint32_t i = 0; i < self->settings->jobs; i++) {
        sb_instance_close(&self->instances[i]);
        self->chains[i] = (chain){0};
    }
    self->busy = 0;
    self->cursor = NULL;
}

void sb_system_free(sb_system *self) {
    if (!self)
        return;
    sb_system_restart(self);
    for (uint32_t i = 0; i < self->settings->jobs; i++)
        sb_instance_free(&self->instances[i]);
    free(self->instances);
    free(self->chains);
    free(self->wishes);
    sb_signature_free(&self->task.signature);
    sb_vec_free(&self->last_word);
    sb_vec_free(&self->cells);
    sb_vec_free(&self->spans);
    free(self);
}

sb_oracle *sb_system_oracle(sb_system *self) {
    return &self->oracle;
}

sb_names *sb_system_outputs(sb_system *self) {
    return &self->task.signature.output_names;
}

void sb_system_listen(sb_system *self, sb_system_listener *listener, void *context) {
    self->listener = listener;
    self->context = context;
}
