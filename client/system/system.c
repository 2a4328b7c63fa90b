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
    size_t length;     /* of the rest */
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
    sb_symbols last_word; /* of the latest batch, from its reset */
    sb_instance *cursor;  /* that took it; NULL if it cannot go on from there */

    const sb_words *words;
    sb_words whole;
    SB_VEC(chain) queue;
    size_t dealt; /* of the queue */
    sb_symbols word;
    uint32_t busy;
    sb_status status; /* the batch's first failure */
    sb_error instance_error;
    sb_symbols cells;
    SB_VEC(span) spans;
};

static void note_failure(sb_system *system, sb_status status, const sb_error *error) {
    if (status == SB_OK || system->status != SB_OK)
        return;
    system->status = status;
    if (error != system->oracle.error)
        *system->oracle.error = *error;
}

static void keep_answers(sb_system *system, const chain *done, sb_word answer) {
    size_t at = done->known;
    for (size_t i = done->first; i < done->end; i++) {
        sb_word word = sb_words_at(system->words, i);
        size_t length = sb_task_answer_length(&system->task, word);
        system->spans.items[i] = (span){system->cells.count, length};
        sb_symbols_add(&system->cells, sb_word_prefix(sb_word_from(answer, at), length));
        at += word.length;
    }
}

/* Follows each call that may have moved an instance on. */
static void collect(sb_system *system, uint32_t index, sb_status status) {
    sb_instance *instance = &system->instances[index];
    chain *done = &system->chains[index];
    note_failure(system, status, &system->instance_error);
    if (instance->is_busy || done->first == done->end)
        return;
    sb_word word = sb_word_of(&instance->word), answer = sb_word_of(&instance->answer);
    if (status == SB_OK)
        keep_answers(system, done, answer);
    if (status == SB_OK && system->listener)
        note_failure(system, system->listener(system->context, word, answer, done->known),
                     system->oracle.error);
    *done = (chain){0};
    system->busy--;
}

/* One that has been reset already, or failing that any that is free. */
static sb_instance *free_instance(sb_system *system) {
    sb_instance *found = NULL;
    for (uint32_t i = 0; i < system->settings->jobs; i++) {
        sb_instance *instance = &system->instances[i];
        if (instance->is_busy)
            continue;
        if (instance->phase == SB_INSTANCE_IDLE && !instance->is_used)
            return instance;
        found = found ? found : instance;
    }
    return found;
}

static void deal_one(sb_system *system) {
    chain next = system->queue.items[system->dealt++];
    system->word.count = 0;
    if (next.known)
        sb_symbols_add(&system->word, sb_word_of(&system->last_word));
    for (size_t i = next.first; i < next.end; i++)
        sb_symbols_add(&system->word, sb_words_at(system->words, i));
    bool goes_on = next.known && system->cursor;
    sb_instance *instance = goes_on ? system->cursor : free_instance(system);
    if (next.end == sb_words_count(system->words)) {
        system->cursor = instance;
        sb_symbols_set(&system->last_word, sb_word_of(&system->word));
    } else if (instance == system->cursor) {
        system->cursor = NULL;
    }
    system->chains[instance->number] = next;
    system->busy++;
    collect(system, instance->number,
            sb_instance_begin(instance, sb_word_of(&system->word), goes_on));
}

static bool has_words_to_deal(const sb_system *system) {
    return system->status == SB_OK && system->dealt < system->queue.count;
}

/* While one instance works, the idle ones reset, so that even a learner that asks one word at a
 * time waits for no reset. */
static void deal(sb_system *system) {
    while (has_words_to_deal(system) && system->busy < system->settings->jobs)
        deal_one(system);
    for (uint32_t i = 0; i < system->settings->jobs && system->status == SB_OK; i++)
        if (!system->instances[i].is_busy && &system->instances[i] != system->cursor)
            collect(system, i, sb_instance_prepare(&system->instances[i]));
}

static void await_instances(sb_system *system) {
    uint32_t jobs = system->settings->jobs;
    double soonest = INFINITY;
    for (uint32_t i = 0; i < jobs; i++) {
        const sb_instance *instance = &system->instances[i];
        bool waits = sb_instance_waits(instance);
        system->wishes[i] = waits ? sb_channel_wish(&instance->channel) : (struct pollfd){-1};
        soonest = waits ? SB_MIN(soonest, instance->deadline) : soonest;
    }
    double left_ms = ceil((soonest - sb_seconds()) * 1000);
    if (poll(system->wishes, jobs, (int)SB_MAX(0, SB_MIN(left_ms, TICK_MS))) < 0)
        return;
    double now = sb_seconds();
    for (uint32_t i = 0; i < jobs; i++) {
        sb_instance *instance = &system->instances[i];
        bool is_ready = system->wishes[i].revents;
        if (system->wishes[i].fd >= 0 && (is_ready || now >= instance->deadline))
            collect(system, i, sb_instance_attend(instance, is_ready, now));
    }
}

/* After a failure, the words under way are finished, so that their answers are not lost. */
static void run_batch(sb_system *system) {
    for (deal(system); system->busy; deal(system)) {
        await_instances(system);
        if (sb_stop_is_set(system->settings->stop)) {
            sb_system_restart(system);
            system->status = sb_interrupted(system->oracle.error);
        }
    }
}

static int longest_first(const void *a, const void *b) {
    const chain *first = a, *second = b;
    if (first->length != second->length)
        return first->length > second->length ? -1 : 1;
    return first->first < second->first ? -1 : 1;
}

/* A long word that started last would keep the other instances waiting. */
static void fill_queue(sb_system *system) {
    const sb_words *words = system->words;
    system->queue.count = 0;
    for (size_t i = 0; i < sb_words_count(words); i++) {
        bool continues = sb_words_continues(words, i);
        if (!i || !continues)
            sb_vec_push(&system->queue, (chain){i, i, continues ? system->last_word.count : 0});
        sb_vec_last(&system->queue).end++;
        sb_vec_last(&system->queue).length += sb_words_at(words, i).length;
    }
    if (system->settings->jobs > 1 && system->queue.count > 1 && !sb_words_continues(words, 0))
        qsort(system->queue.items, system->queue.count, sizeof(chain), longest_first);
}

/* Where a word has one verdict, a continued one is sent whole. */
static const sb_words *spell_out(sb_system *system, const sb_words *words) {
    if (sb_task_answers_prefixes(&system->task) || !words->continues.count)
        return words;
    sb_words_spell_out(words, &system->last_word, &system->whole);
    return &system->whole;
}

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_system *system = (sb_system *)oracle;
    size_t count = sb_words_count(words);
    system->words = spell_out(system, words);
    fill_queue(system);
    system->status = SB_OK;
    system->dealt = system->cells.count = system->spans.count = 0;
    for (size_t i = 0; i < count; i++)
        sb_vec_push(&system->spans, (span){SIZE_MAX});
    run_batch(system);
    sb_words_clear(answers);
    for (size_t i = 0; i < count && system->spans.items[i].start != SIZE_MAX; i++) {
        span kept = system->spans.items[i];
        sb_words_add(answers, sb_word_prefix(sb_word_from(sb_word_of(&system->cells), kept.start),
                                             kept.length));
    }
    if (system->status != SB_OK)
        system->cursor = NULL;
    return system->status;
}

static sb_status equivalence(sb_oracle *oracle, const sb_hypothesis *hypothesis,
                             sb_verdict *verdict) {
    (void)hypothesis;
    (void)verdict;
    return sb_fail(oracle->error, SB_BUDGET, "a live system answers no equivalence queries");
}

sb_system *sb_system_new(const sb_system_settings *settings, const sb_rules *rules,
                         sb_error *error) {
    sb_system *system = sb_alloc(1, sizeof *system);
    system->oracle = (sb_oracle){.task = &system->task,
                                 .error = error,
                                 .membership = membership,
                                 .equivalence = equivalence};
    system->task = (sb_task){sb_signature_copy(&settings->signature), *rules};
    system->task.rules.equivalence_budget = 0;
    system->task.rules.prefix_labels = false;
    system->settings = settings;
    system->instances = sb_alloc(settings->jobs, sizeof *system->instances);
    system->chains = sb_alloc(settings->jobs, sizeof *system->chains);
    system->wishes = sb_alloc(settings->jobs, sizeof *system->wishes);
    for (uint32_t i = 0; i < settings->jobs; i++)
        system->instances[i] =
            (sb_instance){settings, &system->task.signature, &system->instance_error, i};
    return system;
}

/* Programs are told all at once, so that they end side by side. */
void sb_system_restart(sb_system *system) {
    for (uint32_t i = 0; i < system->settings->jobs; i++)
        if (system->instances[i].channel.child)
            sb_child_hang_up(system->instances[i].channel.child);
    for (uint32_t i = 0; i < system->settings->jobs; i++) {
        sb_instance_close(&system->instances[i]);
        system->chains[i] = (chain){0};
    }
    system->busy = 0;
    system->cursor = NULL;
}

void sb_system_free(sb_system *system) {
    if (!system)
        return;
    sb_system_restart(system);
    for (uint32_t i = 0; i < system->settings->jobs; i++)
        sb_instance_free(&system->instances[i]);
    free(system->instances);
    free(system->chains);
    free(system->wishes);
    sb_signature_free(&system->task.signature);
    sb_vec_free(&system->last_word);
    sb_words_free(&system->whole);
    sb_vec_free(&system->queue);
    sb_vec_free(&system->word);
    sb_vec_free(&system->cells);
    sb_vec_free(&system->spans);
    free(system);
}

sb_oracle *sb_system_oracle(sb_system *system) {
    return &system->oracle;
}

sb_names *sb_system_outputs(sb_system *system) {
    return &system->task.signature.output_names;
}

void sb_system_listen(sb_system *system, sb_system_listener *listener, void *context) {
    system->listener = listener;
    system->context = context;
}
