/* Workers take runs from a counter in shared memory and write their own rows. The parent only
 * watches: it ends a worker that passes a cap, and replaces one that has gone. */
#include "client/bench/sweep.h"

#include "client/bench/hosted.h"
#include "client/bench/runner.h"
#include "client/program/process_tree.h"
#include "common/base/clock.h"

#include <stdatomic.h>
#include <sys/resource.h>

enum {
    SHARES = 4,      /* a worker takes at most this fraction of its share of what is left */
    CACHE_LINE = 64, /* bytes; workers that shared one would slow each other */
    MEBIBYTE = 1 << 20,
    BLOATED = 8, /* a worker is, once it has held this fraction of the memory cap */
};

typedef struct {
    /* The run in hand, plus 1. Whoever swaps it for 0 writes that run's row. */
    _Alignas(CACHE_LINE) atomic_size_t ticket;
    size_t next, end; /* the runs that it has taken, as places in `pending` */
    size_t died_on;   /* the ticket that its last worker died with */
    sb_run_progress progress;
} worker_slot;

typedef struct {
    atomic_size_t taken, done, failed;
    atomic_bool broken; /* a row could not be written */
    sb_error error;
    atomic_size_t put_off; /* runs that a server kept from being done */
    sb_error hindrance;    /* of the first of them */
    worker_slot slots[];
} shared_state;

typedef struct {
    const sb_sweep *sweep;
    sb_ids pending;
    sb_row_file file;
    sb_process_pool pool;
    shared_state *shared; /* the pool's */
} sweeper;

static sb_suite_run run_at(const sweeper *self, size_t place) {
    return sb_suite_run_at(self->sweep->suite, self->pending.items[place]);
}

/* Runs that share a target go together, so that it is made once, until the work grows short. */
static bool take_runs(const sweeper *self, worker_slot *mine) {
    size_t first = atomic_load(&self->shared->taken), count = self->pending.count, end;
    do {
        if (first == count)
            return false;
        sb_suite_run run = run_at(self, first);
        size_t most =
            run.target->takes_turns ? count : (count - first) / (SHARES * self->pool.size);
        for (end = first + 1;
             end < count && end - first < most && run_at(self, end).group == run.group;)
            end++;
    } while (!atomic_compare_exchange_weak(&self->shared->taken, &first, end));
    mine->next = first;
    mine->end = end;
    return true;
}

static void record(const sweeper *self, worker_slot *slot, json_t *row) {
    shared_state *shared = self->shared;
    bool failed = json_object_get(row, "error");
    sb_error error;
    if (sb_row_file_add(&self->file, row, &error) != SB_OK &&
        !atomic_exchange(&shared->broken, true))
        shared->error = error;
    slot->next++;
    shared->done++;
    shared->failed += failed;
}

/* The runs that a slot holds are all of one target. */
static void put_off(const sweeper *self, worker_slot *slot, const sb_error *why) {
    if (!atomic_fetch_add(&self->shared->put_off, slot->end - slot->next))
        self->shared->hindrance = *why;
    slot->next = slot->end;
}

/* A run that failed, or ran out of time, for want of its server says nothing of its learner. */
static void settle(const sweeper *self, worker_slot *slot, json_t *row) {
    const sb_suite_target *target = run_at(self, slot->next).target;
    sb_error why;
    if (target->origin == SB_HOSTED && json_object_get(row, "error") &&
        sb_hosted_probe(target, sb_remote_options_of(self->sweep->remote), &why) != SB_OK) {
        put_off(self, slot, &why);
        json_decref(row);
    } else {
        record(self, slot, row);
    }
}

/* The row of a run that has passed a cap, or else NULL. */
static json_t *over_cap(const sb_suite_run *run, const worker_slot *slot, uint64_t bytes) {
    sb_error why;
    const sb_experiment *caps = run->experiment;
    if (bytes > caps->memory_limit * MEBIBYTE) {
        sb_error_set(&why, "over the memory limit of %ju MiB", (uintmax_t)caps->memory_limit);
        return sb_runner_failure_row(run, &slot->progress, "memory", why.message);
    }
    if (sb_seconds() - slot->progress.started > caps->time_limit) {
        sb_error_set(&why, "over the time limit of %g s", caps->time_limit);
        return sb_runner_failure_row(run, &slot->progress, "timeout", why.message);
    }
    return NULL;
}

static uint64_t peak_memory(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (uint64_t)usage.ru_maxrss * 1024;
}

/* False if the worker must not go on. It checks the caps too, for a run that ends between two
 * looks of the parent; its peak memory never falls, so after that it makes way for a new one. */
static bool work_once(const sweeper *self, worker_slot *mine, sb_runner *runner) {
    sb_suite_run run = run_at(self, mine->next);
    mine->progress = (sb_run_progress){.started = sb_seconds(), .opened = mine->progress.opened};
    mine->ticket = mine->next + 1;
    sb_error hindrance;
    json_t *row = sb_runner_run(runner, &run, &mine->progress, &hindrance);
    if (!atomic_exchange(&mine->ticket, 0) || sb_stop_is_set(self->sweep->stop))
        return false;
    if (!row) {
        put_off(self, mine, &hindrance);
        return false;
    }
    json_t *refusal = over_cap(&run, mine, peak_memory());
    if (refusal)
        json_decref(row);
    settle(self, mine, refusal ? refusal : row);
    bool bloated = peak_memory() > run.experiment->memory_limit * MEBIBYTE / BLOATED;
    return !refusal && !(bloated && self->sweep->apart);
}

/* A peak reached under one experiment's cap must not count against the next one's. */
static bool cap_falls(const sweeper *self, const worker_slot *mine, uint64_t *cap) {
    uint64_t before = *cap;
    *cap = run_at(self, mine->next).experiment->memory_limit;
    return *cap < before;
}

static void work(void *context, size_t place) {
    const sweeper *self = context;
    worker_slot *mine = &self->shared->slots[place];
    if (self->sweep->apart)
        sb_process_pool_keep_to_own_cores(&self->pool, place);
    sb_runner *runner = sb_runner_new(self->sweep);
    uint64_t cap = 0;
    while ((mine->next < mine->end || take_runs(self, mine)) && !cap_falls(self, mine, &cap) &&
           work_once(self, mine, runner))
        continue;
    sb_runner_free(runner);
}

static void enforce_caps(sweeper *self, size_t place) {
    worker_slot *slot = &self->shared->slots[place];
    size_t ticket = slot->ticket;
    if (!ticket)
        return;
    sb_suite_run run = run_at(self, ticket - 1);
    json_t *row = over_cap(&run, slot, sb_process_tree_memory(self->pool.workers[place]));
    if (row && atomic_compare_exchange_strong(&slot->ticket, &ticket, 0)) {
        sb_process_pool_kill(&self->pool, place);
        settle(self, slot, json_incref(row));
    }
    json_decref(row);
}

/* A worker may have been killed from outside, so a run has crashed only once it has done so twice.
 */
static void note_exit(void *context, size_t place, int wait_status) {
    const sweeper *self = context;
    worker_slot *slot = &self->shared->slots[place];
    size_t ticket = atomic_exchange(&slot->ticket, 0);
    if (!ticket || ticket != slot->died_on) {
        slot->died_on = ticket;
        return;
    }
    sb_suite_run run = run_at(self, ticket - 1);
    char *how = sb_describe_exit(wait_status), *why = sb_format("the run %s", how);
    record(self, slot, sb_runner_failure_row(&run, &slot->progress, "crashed", why));
    free(why);
    free(how);
}

static sb_status watch(sweeper *self, sb_error *error) {
    if (sb_stop_is_set(self->sweep->stop))
        return sb_fail(error, SB_INTERRUPTED, "stopped; the same command goes on from here");
    for (size_t place = 0; place < self->pool.size; place++) {
        const worker_slot *slot = &self->shared->slots[place];
        if (self->pool.workers[place])
            enforce_caps(self, place);
        bool work_left = slot->next < slot->end || self->shared->taken < self->pending.count;
        if (!self->pool.workers[place] && work_left)
            SB_TRY(sb_process_pool_start(&self->pool, place, error));
    }
    return self->shared->broken ? sb_fail(error, SB_IO, "%s", self->shared->error.message) : SB_OK;
}

static sb_status supervise(sweeper *self, sb_sweep_progress *progress,
                           void (*show)(void *, const sb_sweep_progress *), void *context,
                           sb_error *error) {
    size_t size = SB_MIN(self->sweep->workers, self->pending.count);
    self->pool = (sb_process_pool){size, sizeof(shared_state) + size * sizeof(worker_slot), work,
                                   note_exit, self};
    SB_TRY(sb_process_pool_open(&self->pool, error));
    self->shared = self->pool.shared;
    double started = sb_seconds();
    sb_status status;
    do {
        status = watch(self, error);
        progress->done = self->shared->done;
        progress->failed = self->shared->failed;
        progress->seconds = sb_seconds() - started;
        for (size_t i = 0; i < size; i++)
            progress->silent |= self->shared->slots[i].progress.silent;
        show(context, progress);
    } while (status == SB_OK && sb_process_pool_wait(&self->pool));
    if (status == SB_OK && self->shared->put_off)
        status =
            sb_fail(error, SB_UNAVAILABLE, "%s. That leaves %zu runs, which the same command does",
                    self->shared->hindrance.message, atomic_load(&self->shared->put_off));
    sb_process_pool_close(&self->pool);
    return status;
}

static bool is_done(const sb_sweep *sweep, const sb_row *row) {
    return !sweep->fresh && sb_row_is_current(row) && (!sweep->retry || sb_row_succeeded(row));
}

/* Targets are dealt to the parts in turn, since their cost tends to follow their order. */
static sb_status find_pending(sweeper *self, sb_sweep_progress *progress, sb_error *error) {
    const sb_sweep *sweep = self->sweep;
    sb_rows rows;
    sb_status status = sb_rows_read(sweep->folder, sweep->suite, &rows, error);
    for (uint32_t index = 0; index < sweep->suite->runs; index++) {
        if (sb_suite_run_at(sweep->suite, index).group % sweep->parts != sweep->part - 1)
            continue;
        if (is_done(sweep, &rows.items[index]))
            progress->kept++;
        else
            sb_vec_push(&self->pending, index);
    }
    progress->wanted = self->pending.count;
    sb_rows_free(&rows);
    return status;
}

static sb_status check_attempts(const sweeper *self, sb_error *error) {
    for (size_t first = 0, end; self->sweep->remote && first < self->pending.count; first = end) {
        const sb_suite_target *target = run_at(self, first).target;
        for (end = first + 1; end < self->pending.count && run_at(self, end).target == target;)
            end++;
        if (target->origin != SB_HOSTED)
            continue;
        sb_task_report report;
        SB_TRY(sb_hosted_status(target, self->sweep->remote, &report, error));
        sb_signature_free(&report.task.signature);
        SB_TRY(sb_hosted_check_attempts(target->source, &report, end - first,
                                        self->sweep->new_attempt, error));
    }
    return SB_OK;
}

sb_status sb_sweep_run(const sb_sweep *sweep, void (*show)(void *, const sb_sweep_progress *),
                       void *context, sb_error *error) {
    sweeper self = {.sweep = sweep, .file = {-1}};
    sb_sweep_progress progress = {0};
    sb_status status = find_pending(&self, &progress, error);
    if (status == SB_OK)
        status = check_attempts(&self, error);
    if (status == SB_OK && sweep->fresh)
        status = sb_rows_discard(sweep->folder, error);
    if (status == SB_OK)
        status = sb_row_file_open(sweep->folder, sweep->part, sweep->parts, &self.file, error);
    if (status == SB_OK)
        status = supervise(&self, &progress, show, context, error);
    sb_vec_free(&self.pending);
    sb_row_file_close(&self.file);
    return status;
}
