/* The phases of an instance, and what becomes of a silence, a crash or a bad reply. */
#include "client/system/instance.h"

#include "common/base/clock.h"
#include "common/model/notation.h"

enum {
    TRIES = 3,          /* of a word, each on a new start: a rare crash should not end a long run */
    SETTLE_EVERY = 512, /* words, from the first: seldom enough to cost nothing */
    QUOTED_BYTES = 60,  /* of a faulty line: enough to recognise it */
};

/* A line too many follows its fellow at once, or as late as a reply would come. */
static const double SETTLE_SECONDS = 0.02;
/* For a program to tidy up once its input has ended, before it is killed and started again. */
static const double ENDING_SECONDS = 1;

static sb_answer_shape shape_of(const sb_instance *instance) {
    return sb_kinds[instance->signature->kind].answer;
}

static size_t symbols_answered(const sb_instance *instance) {
    return instance->answer.count - (shape_of(instance) == SB_ANSWER_STATES);
}

static void wait_in(sb_instance *instance, sb_instance_phase phase, double seconds) {
    instance->phase = phase;
    instance->deadline = sb_seconds() + seconds;
}

static void shut(sb_instance *instance, bool gently) {
    sb_channel_close(&instance->channel, gently);
    instance->phase = SB_INSTANCE_CLOSED;
    instance->has_read = instance->is_suspect = false;
}

/* Adds to the error what the system had been sent. */
static sb_status fail(sb_instance *instance, sb_status status) {
    sb_word sent = sb_word_of(&instance->word);
    if (instance->phase == SB_INSTANCE_STEPPING && shape_of(instance) != SB_ANSWER_VERDICT)
        sent.length = symbols_answered(instance) + 1;
    sb_text typed = {0};
    sb_word_format(instance->signature, sent, &typed);
    if (instance->phase == SB_INSTANCE_RESETTING)
        sb_error_locate(instance->error, "on the reset line `%s`", instance->settings->reset);
    else
        sb_error_locate(instance->error, "on the word `%.400s`", sb_text_string(&typed));
    sb_vec_free(&typed);
    shut(instance, false);
    instance->is_busy = false;
    return status;
}

static sb_status fail_or_retry(sb_instance *instance, sb_status status) {
    if (++instance->failures == TRIES)
        return fail(instance, status);
    shut(instance, false);
    return SB_OK;
}

static void send_reset(sb_instance *instance) {
    instance->answer.count = 0;
    instance->is_used = false;
    instance->phase = SB_INSTANCE_IDLE;
    if (!instance->settings->reset)
        return;
    sb_text_add(&instance->channel.unsent, instance->settings->reset);
    sb_channel_send(&instance->channel);
    wait_in(instance, SB_INSTANCE_RESETTING, instance->settings->patience);
}

static sb_status start(sb_instance *instance) {
    sb_status status =
        sb_channel_open(&instance->channel, instance->settings, instance->number, instance->error);
    if (status == SB_OK)
        send_reset(instance);
    else
        instance->is_busy = false;
    return status;
}

/* A system that takes whole words has no state to lose. The old program is gone before the new one
 * starts, since it may hold a port or a file. */
static void reset(sb_instance *instance) {
    if (!instance->is_suspect &&
        (instance->settings->reset || shape_of(instance) == SB_ANSWER_VERDICT)) {
        send_reset(instance);
    } else if (instance->channel.child && !instance->is_stubborn &&
               !instance->channel.unsent.count) {
        sb_child_hang_up(instance->channel.child);
        wait_in(instance, SB_INSTANCE_ENDING, ENDING_SECONDS);
    } else {
        shut(instance, false);
    }
}

static sb_status add_output(sb_instance *instance, const char *name) {
    sb_names *outputs = &instance->signature->output_names;
    if (outputs->count == SB_MAX_SYMBOLS && sb_names_find(outputs, name) == SB_NONE) {
        sb_error_set(instance->error,
                     "the system has given over %u different outputs; its adapter should leave out "
                     "times, counters and the like",
                     SB_MAX_SYMBOLS);
        return fail(instance, SB_LIMIT);
    }
    sb_vec_push(&instance->answer, (sb_symbol)sb_names_add(outputs, name));
    instance->phase = SB_INSTANCE_IDLE;
    return SB_OK;
}

static double step_seconds(const sb_instance *instance) {
    return instance->settings->timeout ? instance->settings->timeout : instance->settings->patience;
}

static void send_input(sb_instance *instance) {
    sb_text *line = &instance->channel.unsent;
    if (shape_of(instance) != SB_ANSWER_VERDICT)
        sb_text_add(line, sb_names_at(&instance->signature->input_names,
                                      instance->word.items[symbols_answered(instance)]));
    else if (instance->word.count)
        sb_word_format(instance->signature, sb_word_of(&instance->word), line);
    sb_channel_send(&instance->channel);
    instance->is_used = true;
    wait_in(instance, SB_INSTANCE_STEPPING, step_seconds(instance));
}

static void end_word(sb_instance *instance) {
    instance->failures = 0;
    if (instance->words++ % SETTLE_EVERY || instance->channel.received.ended)
        instance->is_busy = false;
    else
        wait_in(instance, SB_INSTANCE_SETTLING, SETTLE_SECONDS);
}

static sb_status take_end(sb_instance *instance) {
    if (!instance->has_read && instance->channel.child &&
        sb_child_never_ran(instance->channel.child)) {
        sb_instance_close(instance);
        return sb_fail(instance->error, SB_NOT_FOUND,
                       "the shell cannot find or run the system `%s`", instance->settings->command);
    }
    if (instance->phase == SB_INSTANCE_STEPPING && instance->settings->crash_output) {
        instance->is_suspect = true;
        return add_output(instance, instance->settings->crash_output);
    }
    char *how = sb_channel_describe_end(&instance->channel);
    sb_error_set(instance->error, "the system %s, and gave no reply in %d tries", how, TRIES);
    free(how);
    return fail_or_retry(instance, SB_IO);
}

static sb_status take_reply(sb_instance *instance, const char *line, size_t size) {
    if (instance->phase == SB_INSTANCE_RESETTING && shape_of(instance) != SB_ANSWER_STATES) {
        instance->phase = SB_INSTANCE_IDLE;
        return SB_OK;
    }
    if (!sb_is_text(line, size)) {
        sb_error_set(instance->error, "the system's reply is not UTF-8 text: `%.*s`", QUOTED_BYTES,
                     line);
        return fail_or_retry(instance, SB_INVALID);
    }
    if (shape_of(instance) != SB_ANSWER_VERDICT)
        return add_output(instance, line);
    if (strcmp(line, "0") != 0 && strcmp(line, "1") != 0) {
        sb_error_set(instance->error, "the system's reply must be 1 or 0, not `%.*s`", QUOTED_BYTES,
                     line);
        return fail_or_retry(instance, SB_INVALID);
    }
    sb_vec_push(&instance->answer, (sb_symbol)(*line == '1'));
    instance->phase = SB_INSTANCE_IDLE;
    return SB_OK;
}

static sb_status refuse_surplus(sb_instance *instance) {
    const sb_line_buffer *received = &instance->channel.received;
    const char *rest = received->bytes.items + received->taken;
    size_t size = SB_MIN(sb_line_buffer_waiting(received), QUOTED_BYTES);
    const char *end = memchr(rest, '\n', size);
    sb_error_set(instance->error,
                 "the system wrote more than one line for a line: `%.*s`. A greeting or a log "
                 "belongs on standard error",
                 (int)(end ? (size_t)(end - rest) : size), rest);
    return fail(instance, SB_INVALID);
}

static sb_status refuse_length(sb_instance *instance) {
    sb_error_set(instance->error, "the system wrote a line of over %u bytes", SB_MAX_NAME);
    return fail(instance, SB_LIMIT);
}

/* Of several lines after a time-out, all but the last are replies that came too late. */
static sb_status listen_for_reply(sb_instance *instance) {
    sb_line_buffer *received = &instance->channel.received;
    const char *line;
    size_t size;
    if (!sb_line_buffer_take(received, &line, &size)) {
        if (sb_line_buffer_waiting(received) > SB_MAX_NAME + strlen("\r"))
            return refuse_length(instance);
        return received->ended ? take_end(instance) : SB_OK;
    }
    while (instance->is_suspect && sb_line_buffer_take(received, &line, &size))
        ;
    instance->has_read = true;
    if (size > SB_MAX_NAME)
        return refuse_length(instance);
    if (sb_line_buffer_waiting(received) && !instance->is_suspect)
        return refuse_surplus(instance);
    return take_reply(instance, line, size);
}

static sb_status proceed(sb_instance *instance) {
    for (;;) {
        if (instance->phase == SB_INSTANCE_CLOSED)
            SB_TRY(start(instance));
        if (instance->phase != SB_INSTANCE_IDLE || !instance->is_busy)
            return SB_OK;
        if (instance->answer.count == sb_answer_length(shape_of(instance), instance->word.count)) {
            end_word(instance);
            return SB_OK;
        }
        send_input(instance);
        if (instance->channel.received.ended)
            SB_TRY(take_end(instance));
    }
}

static sb_status take_input(sb_instance *instance) {
    sb_line_buffer *received = &instance->channel.received;
    sb_channel_pump(&instance->channel);
    if (instance->phase == SB_INSTANCE_ENDING) {
        received->bytes.count = received->taken = received->scanned = 0;
        if (received->ended)
            shut(instance, true);
        return SB_OK;
    }
    if (instance->phase != SB_INSTANCE_SETTLING)
        return listen_for_reply(instance);
    if (sb_line_buffer_waiting(received) && !instance->is_suspect)
        return refuse_surplus(instance);
    instance->phase = SB_INSTANCE_IDLE;
    instance->is_busy = false;
    return SB_OK;
}

/* A program's time to start is no part of its first step, so the time-out runs anew from when it is
 * seen to have read its input. */
static bool is_starting(sb_instance *instance, double now) {
    if (instance->has_read || !instance->channel.child)
        return false;
    instance->has_read = !sb_child_has_unread_input(instance->channel.child);
    if (now - instance->channel.opened > instance->settings->patience)
        return false;
    instance->deadline = now + instance->settings->timeout;
    return true;
}

static sb_status take_silence(sb_instance *instance, double now) {
    if (instance->phase == SB_INSTANCE_SETTLING) {
        instance->phase = SB_INSTANCE_IDLE;
        instance->is_busy = false;
        return SB_OK;
    }
    if (instance->phase == SB_INSTANCE_ENDING) {
        instance->is_stubborn = true;
        shut(instance, false);
        return SB_OK;
    }
    bool may_time_out = instance->phase == SB_INSTANCE_STEPPING && instance->settings->timeout;
    if (may_time_out && is_starting(instance, now))
        return SB_OK;
    if (may_time_out && (instance->has_read || !instance->channel.child)) {
        instance->is_suspect = true;
        return add_output(instance, SB_TIMEOUT_OUTPUT);
    }
    bool could_be_output = instance->phase == SB_INSTANCE_STEPPING && !may_time_out &&
                           sb_kind_has_outputs(instance->signature->kind);
    sb_error_set(
        instance->error,
        "the system gave no reply in %g s (--system-timeout). It must end each reply with a "
        "newline and then flush%s",
        instance->settings->patience,
        could_be_output ? ". If silence is an answer, give --timeout SECONDS" : "");
    return fail(instance, SB_LIMIT);
}

sb_status sb_instance_attend(sb_instance *instance, bool is_ready, double now) {
    if (is_ready)
        SB_TRY(take_input(instance));
    bool floods = is_ready && instance->phase == SB_INSTANCE_ENDING;
    if ((!is_ready || floods) && now >= instance->deadline)
        SB_TRY(take_silence(instance, now));
    return proceed(instance);
}

sb_status sb_instance_prepare(sb_instance *instance) {
    if (instance->phase == SB_INSTANCE_IDLE && instance->is_used)
        reset(instance);
    return proceed(instance);
}

sb_status sb_instance_begin(sb_instance *instance, sb_word word, bool goes_on) {
    if (!goes_on && instance->phase == SB_INSTANCE_IDLE && instance->is_used)
        reset(instance);
    sb_symbols_set(&instance->word, word);
    instance->is_busy = true;
    instance->failures = 0;
    return proceed(instance);
}

void sb_instance_close(sb_instance *instance) {
    shut(instance,
         instance->phase == SB_INSTANCE_IDLE && !instance->is_suspect && !instance->is_stubborn);
    instance->is_busy = false;
}

void sb_instance_free(sb_instance *instance) {
    sb_instance_close(instance);
    sb_vec_free(&instance->word);
    sb_vec_free(&instance->answer);
}
