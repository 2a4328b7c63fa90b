/* The pacer's queue, and its time in each turn. */
#include "server/net/pacer.h"

#include "common/base/clock.h"

/* A handshake or two, which is as long as connected teams should wait for strangers. */
static const double turn_seconds = 1e-3;

void sb_pacer_init(sb_pacer *pacer, uv_loop_t *loop) {
    uv_idle_init(loop, &pacer->idle);
    pacer->spent = 0;
    TAILQ_INIT(&pacer->queue);
}

void sb_pacer_cancel(sb_pacer *pacer, sb_ticket *ticket) {
    if (ticket->queued)
        TAILQ_REMOVE(&pacer->queue, ticket, link);
    ticket->queued = false;
}

static void spend(sb_pacer *pacer, sb_ticket *ticket) {
    double began = sb_seconds();
    sb_pacer_cancel(pacer, ticket);
    ticket->run(ticket->context);
    pacer->spent += sb_seconds() - began;
}

static void on_turn(uv_idle_t *idle) {
    sb_pacer *pacer = (sb_pacer *)idle;
    pacer->spent = 0;
    if (TAILQ_EMPTY(&pacer->queue))
        uv_idle_stop(idle);
    while (!TAILQ_EMPTY(&pacer->queue) && pacer->spent < turn_seconds)
        spend(pacer, TAILQ_FIRST(&pacer->queue));
}

void sb_pacer_take(sb_pacer *pacer, sb_ticket *ticket) {
    uv_idle_start(&pacer->idle, on_turn);
    ticket->queued = true;
    TAILQ_INSERT_TAIL(&pacer->queue, ticket, link);
    if (TAILQ_FIRST(&pacer->queue) == ticket && pacer->spent < turn_seconds)
        spend(pacer, ticket);
}
