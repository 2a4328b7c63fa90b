/* Worker processes, and memory that they share with this one. They die with it. */
#pragma once

#include "common/base/status.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    size_t size, shared_bytes;
    void (*work)(void *context, size_t place);                     /* all that a worker does */
    void (*on_exit)(void *context, size_t place, int wait_status); /* optional */
    void *context;
    /* sb_process_pool_open sets these. */
    void *shared;   /* zeroed */
    pid_t *workers; /* by place; 0 where there is none */
} sb_process_pool;

/* Starts no worker yet. On failure there is nothing to close. */
sb_status sb_process_pool_open(sb_process_pool *pool, sb_error *error);

/* The place must be empty. */
sb_status sb_process_pool_start(sb_process_pool *pool, size_t place, sb_error *error);

/* Waits a moment for a worker to exit, and empties the places of those that have. False, at once,
 * if all were empty already. */
bool sb_process_pool_wait(sb_process_pool *pool);

/* Kills a worker and all that it has started, with no call of `on_exit`. */
void sb_process_pool_kill(sb_process_pool *pool, size_t place);

/* Kills any workers that are left. */
void sb_process_pool_close(sb_process_pool *pool);

/* The usual number of workers. */
uint64_t sb_usable_cores(void);

/* For a worker: takes its share of the cores, so that a program with many threads slows no other.
 */
void sb_process_pool_keep_to_own_cores(const sb_process_pool *pool, size_t place);
