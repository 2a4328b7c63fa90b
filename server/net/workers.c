/* Lanes of jobs, and which of them gets the next thread. */
#include "server/net/workers.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    /* Enough that a few teams' long jobs leave threads for the rest. The store's lane has one more.
     */
    THREADS = 8,
    MAKERS = 4,  /* of them, that may be making targets */
    NICENESS = 5 /* below the loop, so that long jobs do not delay quick answers */
};

typedef struct sb_lane {
    uv_work_t work;
    sb_workers *workers;
    sb_job *first, *last, *running;
    bool makes;
    STAILQ_ENTRY(sb_lane) link;
} lane;

void sb_workers_init(sb_workers *workers, uv_loop_t *loop) {
    char threads[16];
    snprintf(threads, sizeof threads, "%d", THREADS + 1);
    setenv("UV_THREADPOOL_SIZE", threads, true);
    *workers = (sb_workers){.loop = loop};
    STAILQ_INIT(&workers->ready);
    STAILQ_INIT(&workers->ready_to_make);
}

static void work(uv_work_t *request) {
    sb_job *job = ((lane *)request)->running;
    setpriority(PRIO_PROCESS, (id_t)gettid(),
                SB_MIN(getpriority(PRIO_PROCESS, (id_t)getpid()) + NICENESS, PRIO_MAX - 1));
    job->work(job);
}

static void finish(uv_work_t *request, int status);

static void start(lane *self) {
    self->running = self->first;
    self->first = self->first->next;
    self->workers->running++;
    self->workers->making += self->makes;
    uv_queue_work(self->workers->loop, &self->work, work, finish);
}

static void make_ready(lane *self) {
    if (self->first->lane == SB_LANE_STORE)
        start(self);
    else if (self->makes)
        STAILQ_INSERT_TAIL(&self->workers->ready_to_make, self, link);
    else
        STAILQ_INSERT_TAIL(&self->workers->ready, self, link);
}

static void dispatch(sb_workers *workers) {
    while (workers->running < THREADS) {
        bool may_make = workers->making < MAKERS && !STAILQ_EMPTY(&workers->ready_to_make);
        struct sb_lanes *queue = may_make ? &workers->ready_to_make : &workers->ready;
        lane *next = STAILQ_FIRST(queue);
        if (!next)
            return;
        STAILQ_REMOVE_HEAD(queue, link);
        start(next);
    }
}

static void finish(uv_work_t *request, int status) {
    (void)status; /* nothing is ever cancelled */
    lane *self = (lane *)request;
    self->running->finish(self->running);
    self->running = NULL;
    self->workers->running--;
    self->workers->making -= self->makes;
    if (self->first)
        make_ready(self);
    dispatch(self->workers);
}

static lane *lane_of(sb_workers *workers, uint32_t id) {
    uint32_t *index = sb_map_at(&workers->lane_index, id);
    if (*index == SB_NONE) {
        *index = (uint32_t)workers->lanes.count;
        sb_vec_push(&workers->lanes, sb_alloc(1, sizeof(lane)));
        sb_vec_last(&workers->lanes)->workers = workers;
        sb_vec_last(&workers->lanes)->makes = SB_LANE_IS_MAKING(id);
    }
    return workers->lanes.items[*index];
}

void sb_workers_submit(sb_workers *workers, sb_job *job) {
    lane *self = lane_of(workers, job->lane);
    bool idle = !self->first && !self->running;
    job->next = NULL;
    *(self->first ? &self->last->next : &self->first) = job;
    self->last = job;
    if (idle)
        make_ready(self);
    dispatch(workers);
}

void sb_workers_free(sb_workers *workers) {
    while (workers->lanes.count)
        free(sb_vec_pop(&workers->lanes));
    sb_vec_free(&workers->lanes);
    sb_map_free(&workers->lane_index);
}
