/* What a live system is and how to speak to it, and the options that say so. */
#pragma once

#include "client/arguments/args.h"
#include "common/base/limits.h"
#include "common/base/stop.h"
#include "common/model/signature.h"

enum {
    /* Limit (commands): the seconds that a live system may take to start, to reset or, with no
     * `--timeout`, to answer; `--system-timeout` changes it. */
    SB_SYSTEM_PATIENCE = 10,
    /* Limit (commands): instances of a live system. */
    SB_MAX_INSTANCES = 256,
};

#define SB_TIMEOUT_OUTPUT "timeout"

/* The strings are borrowed. */
typedef struct {
    const char *command;      /* for /bin/sh; NULL for a socket */
    const char *address;      /* HOST:PORT */
    const char *reset;        /* a line; NULL to start again instead */
    const char *crash_output; /* of a system that has ended; NULL if that is a fault */
    double timeout;           /* seconds after which silence is an output; 0 if it is a fault */
    double patience;          /* seconds after which silence is a fault */
    uint32_t jobs;
    sb_signature signature; /* with no outputs */
    sb_stop *stop;          /* optional: once set, waits end with SB_INTERRUPTED */
} sb_system_settings;

/* --system, --alphabet, --reset, --jobs and the rest. */
extern const sb_option sb_system_options[];

/* Free settings->signature whatever the result. */
sb_status sb_args_system(const sb_args *args, sb_system_settings *settings, sb_error *error);

/* The same, where the kind and the inputs are by default those of `usual`, unless that is NULL. */
sb_status sb_args_system_like(const sb_args *args, const sb_signature *usual,
                              sb_system_settings *settings, sb_error *error);
