/* What `sibyl bench` shows on the terminal. */
#pragma once

#include "client/bench/sweep.h"

typedef struct {
    bool begun;
    double next; /* seconds into the sweep */
    bool hinted;
} sb_sweep_bar;

/* A bar where standard error is a terminal, and otherwise a line now and then. `context` is
 * a zeroed sb_sweep_bar. */
void sb_sweep_bar_show(void *context, const sb_sweep_progress *progress);
void sb_sweep_bar_clear(void);

/* A table for each section of a summary. */
void sb_print_sweep(const json_t *summary);
