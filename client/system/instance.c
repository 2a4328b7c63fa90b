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

static sb_answer_shape shape_of(const sb_instance *self) {
    return sb_kinds[self->signature->kind].answer;
}

static size_t symbols_answered(const sb_instance *self) {
    return self->answer.count - (shape_of(self) == SB_ANSWER_STATES);
}

static void wait_in(sb_instance *self, sb_instance_phase phase, double seconds) {
    self->phase = phase;
    self->deadline = sb_seconds() + seconds;
}

static void shut(sb_instance *self, bool gently) {
    sb_channel_close(&self->channel, gently);
    self->phase = SB_INSTANCE_CLOSED;
    self->has_read = self->is_suspect = false;
}

/* Adds to the error what the system had been sent. */
static sb_status fail(sb_instance *self, sb_status status) {
    sb_word sent = sb_word_of(&self->word);
    if (self->phase == SB_INSTANCE_STEPPING && shape_of(self) != SB_ANSWER_VERDICT)
        sent.length = symbols_answered(self) + 1;
    sb_text typed = {0};
    sb_word_format(self->signature, sent, &typed);
    if (self->phase == SB_INSTANCE_RESETTING)
        sb_error_locate(self->error, "on the reset line `%s`", self->settings->reset);
    else
        sb_error_locate(self->error, "on the word `%.400s`", sb_text_string(&typed));
    sb_vec_free(&typed);
    shut(self, false);
    self->is_busy = false;
    return status;
}

static sb_status fail_or_retry(sb_instance *self, sb_status status) {
    if (++self->failures == TRIES)
        return fail(self, status);
    shut(self, false);
    return SB_OK;
}

static void send_reset(sb_instance *self) {
    self->answer.count = 0;
    self->is_used = false;
    self->phase = SB_INSTANCE_IDLE;
    if (!self->settings->reset)
        return;
    sb_text_add(&self->channel.unsent, self->settings->reset);
    sb_channel_send(&self->channel);
    wait_in(self, SB_INSTANCE_RESETTING, self->settings->patience);
}

static sb_status start(sb_instance *self) {
    sb_status status = sb_channel_open(&self->channel, self->settings, self->number, self->error);
    if (status == SB_OK)
        send_reset(self);
    else
        self->is_busy = false;
    return status;
}

/* A system that takes whole words has no state to lose. The old program is gone before the new one
 * starts, since it may hold a port or a file. */
static void reset(sb_instance *self) {
    if (!self->is_suspect && (self->settings->reset || shape_of(self) == SB_ANSWER_VERDICT)) {
        send_reset(self);
    } else if (self->channel.child && !self->is_stubborn && !self->channel.unsent.count) {
        sb_child_hang_up(self->channel.child);
        wait_in(self, SB_INSTANCE_ENDING, ENDING_SECONDS);
    } else {
        shut(self, false);
    }
}

static sb_status add_output(sb_instance *self, const char *name) {
    sb_names *outputs = &self->signature->output_names;
    if (outputs->count == SB_MAX_SYMBOLS && sb_names_find(outputs, name) == SB_NONE) {
        sb_error_set(self->error,
                     "the system has given over %u different outputs; its adapter should leave out "
                     "times, counters and the like",
                     SB_MAX_SYMBOLS);
        return fail(self, SB_LIMIT);
    }
    sb_vec_push(&self->answer, (sb_symbol)sb_names_add(outputs, name));
    self->phase = SB_INSTANCE_IDLE;
    return SB_OK;
}

static double step_seconds(const sb_instance *self) {
    return self->settings->timeout ? self->settings->timeout : self->settings->patience;
}

static void send_input(sb_instance *self) {
    sb_text *line = &self->channel.unsent;
    if (shape_of(self) != SB_ANSWER_VERDICT)
        sb_text_add(line, sb_names_at(&self->signature->input_names,
                                      self->word.items[symbols_answered(self)]));
    else if (self->word.count)
        sb_word_format(self->signature, sb_word_of(&self->word), line);
    sb_channel_send(&self->channel);
    self->is_used = true;
    wait_in(self, SB_INSTANCE_STEPPING, step_seconds(self));
}

static void end_word(sb_instance *self) {
    self->failures = 0;
    if (self->words++ % SETTLE_EVERY || self->channel.received.ended)
        self->is_busy = false;
    else
        wait_in(self, SB_INSTANCE_SETTLING, SETTLE_SECONDS);
}

static sb_status take_end(sb_instance *self) {
    if (!self->has_read && self->channel.child && sb_child_never_ran(self->channel.child)) {
        sb_instance_close(self);
        return sb_fail(self->error, SB_NOT_FOUND, "the shell cannot find or run the system `%s`",
                       self->settings->command);
    }
    if (self->phase == SB_INSTANCE_STEPPING && self->settings->crash_output) {
        self->is_suspect = true;
        return add_output(self, self->settings->crash_output);
    }
    char *how = sb_channel_describe_end(&self->channel);
    sb_error_set(self->error, "the system %s, and gave no reply in %d tries", how, TRIES);
    free(how);
    return fail_or_retry(self, SB_IO);
}

static sb_status take_reply(sb_instance *self, const char *line, size_t size) {
    if (self->phase == SB_INSTANCE_RESETTING && shape_of(self) != SB_ANSWER_STATES) {
        self->phase = SB_INSTANCE_IDLE;
        return SB_OK;
    }
    if (!sb_is_text(line, size)) {
        sb_error_set(self->error, "the system's reply is not UTF-8 text: `%.*s`", QUOTED_BYTES,
                     line);
        return fail_or_retry(self, SB_INVALID);
    }
    if (shape_of(self) != SB_ANSWER_VERDICT)
        return add_output(self, line);
    if (strcmp(line, "0") != 0 && strcmp(line, "1") != 0) {
        sb_error_set(self->error, "the system's reply must be 1 or 0, not `%.*s`", QUOTED_BYTES,
                     line);
        return fail_or_retry(self, SB_INVALID);
    }
    sb_vec_push(&self->answer, (sb_symbol)(*line == '1'));
    self->phase = SB_INSTANCE_IDLE;
    return SB_OK;
}

static sb_status refuse_surplus(sb_instance *self) {
    const sb_line_buffer *received = &self->channel.received;
    const char *rest = received->bytes.items + received->taken;
    size_t size = SB_MIN(sb_line_buffer_waiting(received), QUOTED_BYTES);
    const char *end = memchr(rest, '\n', size);
    sb_error_set(self->error,
                 "the system wrote more than one line for a line: `%.*s`. A greeting or a log "
                 "belongs on standard error",
                 (int)(end ? (size_t)(end - rest) : size), rest);
    return fail(self, SB_INVALID);
}

static sb_status refuse_length(sb_instance *self) {
    sb_error_set(self->error, "the system wrote a line of over %u bytes", SB_MAX_NAME);
    return fail(self, SB_LIMIT);
}

/* Of several lines after a time-out, all but the last are replies that came too late. */
static sb_status listen_for_reply(sb_instance *self) {
    sb_line_buffer *received = &self->channel.received;
    const char *line;
    size_t size;
    if (!sb_line_buffer_take(received, &line, &size)) {
        if (sb_line_buffer_waiting(received) > SB_MAX_NAME + strlen("\r"))
            return refuse_length(self);
        return received->ended ? take_end(self) : SB_OK;
    }
    while (self->is_suspect && sb_line_buffer_take(received, &line, &size))
        ;
    self->has_read = true;
    if (size > SB_MAX_NAME)
        return refuse_length(self);
    if (sb_line_buffer_waiting(received) && !self->is_suspect)
        return refuse_surplus(self);
    return take_reply(self, line, size);
}

static sb_status proceed(sb_instance *self) {
    for (;;) {
        if (self->phase == SB_INSTANCE_CLOSED)
            SB_TRY(start(self));
        if (self->phase != SB_INSTANCE_IDLE || !self->is_busy)
            return SB_OK;
        if (self->answer.count == sb_answer_length(shape_of(self), self->word.count)) {
            end_word(self);
            return SB_OK;
        }
        send_input(self);
        if (self->channel.received.ended)
            SB_TRY(take_end(self));
    }
}

static sb_status take_input(sb_instance *self) {
    sb_line_buffer *received = &self->channel.received;
    sb_channel_pump(&self->channel);
    if (self->phase == SB_INSTANCE_ENDING) {
        received->bytes.count = received->taken = received->scanned = 0;
        if (received->ended)
            shut(self, true);
        return SB_OK;
    }
    if (self->phase != SB_INSTANCE_SETTLING)
        return listen_for_reply(self);
    if (sb_line_buffer_waiting(received) && !self->is_suspect)
        return refuse_surplus(self);
    self->phase = SB_INSTANCE_IDLE;
    self->is_busy = false;
    return SB_OK;
}

/* A program's time to start is no part of its first step, so the time-out runs anew from when it is
 * seen to have read its input. */
static bool is_starting(sb_instance *self, double now) {
    if (self->has_read || !self->channel.child)
        return false;
    self->has_read = !sb_child_has_unread_input(self->channel.child);
    if (now - self->channel.opened > self->settings->patience)
        return false;
    self->deadline = now + self->settings->timeout;
    return true;
}

static sb_status take_silence(sb_instance *self, double now) {
    if (self->phase == SB_INSTANCE_SETTLING) {
        self->phase = SB_INSTANCE_IDLE;
        self->is_busy = false;
        return SB_OK;
    }
    if (self->phase == SB_INSTANCE_ENDING) {
        self->is_stubborn = true;
        shut(self, false);
        return SB_OK;
    }
    bool may_time_out = self->phase == SB_INSTANCE_STEPPING && self->settings->timeout;
    if (may_time_out && is_starting(self, now))
        return SB_OK;
    if (may_time_out && (self->has_read || !self->channel.child)) {
        self->is_suspect = true;
        return add_output(self, SB_TIMEOUT_OUTPUT);
    }
    bool could_be_output = self->phase == SB_INSTANCE_STEPPING && !may_time_out &&
                           sb_kind_has_outputs(self->signature->kind);
    sb_error_set(
        self->error,
        "the system gave no reply in %g s (--system-timeout). It must end each reply with a "
        "newline and then flush%s",
        self->settings->patience,
        could_be_output ? ". If silence is an answer, give --timeout SECONDS" : "");
    return fail(self, SB_LIMIT);
}

sb_status sb_instance_attend(sb_instance *self, bool is_ready, double now) {
    if (is_ready)
        SB_TRY(take_input(self));
    bool floods = is_ready && self->phase == SB_INSTANCE_ENDING;
    if ((!is_ready || floods) && now >= self->deadline)
        SB_TRY(take_silence(self, now));
    return proceed(self);
}

sb_status sb_instance_prepare(sb_instance *self) {
    if (self->phase == SB_INSTANCE_IDLE && self->is_used)
        reset(self);
    return proceed(self);
}

sb_status sb_instance_begin(sb_instance *self, sb_word word, bool goes_on) {
    if (!goes_on && self->phase == SB_INSTANCE_IDLE && self->is_used)
        reset(self);
    sb_symbols_set(&self->word, word);
    self->is_busy = true;
    self->failures = 0;
    return proceed(self);
}

void sb_instance_close(sb_instance *self) {
    shut(self, self->phase == SB_INSTANCE_IDLE && !self->is_suspect && !self->is_stubborn);
    self->is_busy = false;
}

void sb_instance_free(sb_instance *self) {
    sb_instance_close(self);
    sb_vec_free(&self->word);
    sb_vec_free(&self->answer);
}
