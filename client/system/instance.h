/* One instance of a live system, as it goes through a word: a reset, then a line at a time. It
 * never has two lines under way, so an adapter needs no buffering and a reply is known for whose it
 * is. */
#pragma once

#include "client/system/channel.h"

typedef enum {
    SB_INSTANCE_CLOSED,
    SB_INSTANCE_RESETTING,
    SB_INSTANCE_IDLE, /* just after a reset, or at the end of its word */
    SB_INSTANCE_STEPPING,
    SB_INSTANCE_SETTLING, /* listening for a line too many */
    SB_INSTANCE_ENDING,   /* a program that is to be started again */
} sb_instance_phase;

/* Set the first four members, and zero the rest. */
typedef struct {
    const sb_system_settings *settings;
    sb_signature *signature; /* gains the outputs as they come */
    sb_error *error;
    uint32_t number;

    sb_channel channel;
    sb_instance_phase phase;
    double deadline;         /* of a phase that waits */
    sb_symbols word, answer; /* since the reset; the answer is as far as it has come */
    bool is_busy;            /* the word is still to be answered */
    bool is_used;            /* it has had an input since its reset */
    bool has_read;           /* it has taken a line since it started */
    bool is_suspect;         /* a late reply may yet come, so only a new start resets it */
    bool is_stubborn;        /* the end of its input does not end it */
    unsigned failures;       /* of this word */
    uint64_t words;          /* that it has answered */
} sb_instance;

/* Each of these goes as far as it can without waiting. After a failure the instance is closed. */

/* Resets an instance that is not busy, ahead of its next word. */
sb_status sb_instance_prepare(sb_instance *instance);

/* Starts on a word. If `goes_on`, the instance's last word is a prefix of it, and is not repeated.
 */
sb_status sb_instance_begin(sb_instance *instance, sb_word word, bool goes_on);

/* For one that waits: takes in what has come if its descriptor `is_ready`, or else looks at the
 * time. */
sb_status sb_instance_attend(sb_instance *instance, bool is_ready, double now);

static inline bool sb_instance_waits(const sb_instance *instance) {
    return instance->phase != SB_INSTANCE_CLOSED && instance->phase != SB_INSTANCE_IDLE;
}

/* It starts again if it is given another word. */
void sb_instance_close(sb_instance *instance);
void sb_instance_free(sb_instance *instance);
