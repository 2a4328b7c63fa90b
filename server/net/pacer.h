/* A port's work for newcomers, such as accepting them and shaking hands. No team can be charged for
 * it, so all of it shares a short part of each turn of the loop, first come first served. */
#pragma once

#include <stdbool.h>
#include <sys/queue.h>
#include <uv.h>

/* One piece of such work. Zero the rest. */
typedef struct sb_ticket {
    void (*run)(void *context);
    void *context;
    bool queued;
    TAILQ_ENTRY(sb_ticket) link;
} sb_ticket;

typedef struct {
    uv_idle_t idle; /* the owner closes it, and may use its `data` */
    double spent;   /* seconds, in this turn */
    TAILQ_HEAD(, sb_ticket) queue;
} sb_pacer;

void sb_pacer_init(sb_pacer *pacer, uv_loop_t *loop);

/* Runs the ticket once, now or in a later turn. It must not be queued already. */
void sb_pacer_take(sb_pacer *pacer, sb_ticket *ticket);
/* Does nothing unless it is queued. */
void sb_pacer_cancel(sb_pacer *pacer, sb_ticket *ticket);
