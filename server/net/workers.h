/* Runs jobs on libuv's threads: one at a time from each lane, the lanes taking turns. */
#pragma once

#include "server/play/server.h"

#include <sys/queue.h>
#include <uv.h>

typedef struct {
    uv_loop_t *loop;
    sb_map lane_index;
    SB_VEC(struct sb_lane *) lanes;
    STAILQ_HEAD(sb_lanes, sb_lane) ready, ready_to_make; /* with a job to run and no thread */
    size_t running, making;
} sb_workers;

/* Call it before any other thread starts. */
void sb_workers_init(sb_workers *workers, uv_loop_t *loop);
void sb_workers_submit(sb_workers *workers, sb_job *job);

/* No job may be running. */
void sb_workers_free(sb_workers *workers);
