/* A learner in another process, spoken to in JSON Lines (docs/reference/programs.md). */
#pragma once

#include "common/base/stop.h"
#include "common/learn/learner.h"

enum {
    /* Limit (commands): the seconds that a learner's program may send nothing; `--program-timeout`
     * changes it. */
    SB_PROGRAM_TIMEOUT = 60,
    /* Limit (commands): the counterexamples in a row that, if a learner's program ignores them, end
     * its run. */
    SB_MAX_UNHEEDED = 10000,
};

/* A missing flush cannot be told from slow thought, so a silence gets this advice. */
#define SB_SILENCE_HINT                                                                            \
    "If it is waiting for a reply, it must end each message with a newline and then flush"

/* The end of what a program wrote to standard error. It holds no pointer, so processes can share
 * it. */
typedef struct {
    size_t size;
    char bytes[2000]; /* a Python traceback, and a few lines before it */
} sb_tail;

/* Starts a command in its own way, such as in a sandbox. */
typedef struct sb_launcher {
    /* Called in the new process, with its pipes in place. It returns only if it fails. */
    void (*become)(const struct sb_launcher *launcher, const char *command, const char *folder);
} sb_launcher;

/* The plan's `settings` for sb_learner_program. */
typedef struct {
    const char *command;               /* for /bin/sh */
    const char *folder;                /* where it runs; NULL for here */
    uint64_t timeout;                  /* seconds to wait for a line; 0 for SB_PROGRAM_TIMEOUT */
    sb_stop *stop;                     /* optional, as in sb_watch: it ends a wait too */
    bool rehearsal;                    /* end it by SIGTERM: a closed input looks like a crash */
    void (*on_silence)(void *context); /* optional: called once, if a line is slow to come */
    void (*on_model)(void *context, const sb_machine *model); /* optional: shown each one sent */
    void *context;
    bool may_exit;               /* an exit with status 0 makes its last model final */
    const sb_launcher *launcher; /* NULL for the shell */
    sb_tail *errors;             /* optional: takes the place of our standard error */
} sb_program_settings;

/* Not a listed learner: choose it by address. Its `free` ends every process that it started. */
extern const sb_learner sb_learner_program;
